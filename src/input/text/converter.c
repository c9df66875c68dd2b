#include "input/text/converter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

extern char **environ;

#define FILE_MARK "{}"

struct Converter {
    char *program;
    pid_t process; /* 0 once it has ended */
    int output;
    FILE *messages; /* its standard error */
};

#define TO_OUTPUT(query, options)                                                                  \
    "COPY (" query ") TO '/dev/stdout' (USE_TMP_FILE false, " options ");"
#define ONLY_IF(condition)                                                                         \
    " LIMIT (SELECT CASE WHEN " condition " THEN NULL ELSE 0 END FROM columns)"
#define NESTED "bool_or(regexp_matches(column_type, '^(STRUCT|MAP)'))"

/* CSV is the quicker to read, but only JSON keeps nested values apart. COPY writes a header even
 * for no rows, so that is a query of its own. */
static const char DUCKDB_OUTPUT[] = "CREATE TABLE columns AS FROM (DESCRIBE file);" TO_OUTPUT(
    "FROM file" ONLY_IF(NESTED), "FORMAT json")
    TO_OUTPUT(
        "SELECT string_agg('\"' || replace(column_name, '\"', '\"\"') || '\"', ',' ORDER BY rowid) "
        "FROM columns HAVING NOT " NESTED,
        "FORMAT csv, HEADER false, QUOTE '', ESCAPE ''")
        TO_OUTPUT("FROM file" ONLY_IF("NOT " NESTED), "FORMAT csv, HEADER false");

/* DuckDB takes the name within SQL, and as a pattern: [*] matches a star. */
static void add_duckdb_arguments(TextList *command, const char *file)
{
    Buffer name = {0};
    for (const char *at = file; *at; at++)
        buffer_printf(&name, strchr("*?[", *at) ? "[%c]" : *at == '\'' ? "'%c" : "%c", *at);
    list_split(command, "-init /dev/null -batch -bail -c", " ");
    list_add(command, "CREATE VIEW file AS FROM read_parquet('%s');%s", name.bytes, DUCKDB_OUTPUT);
    buffer_free(&name);
}

/* Left to itself, xlsx2csv rounds numbers as the cells show them, and writes 17:06 as 05:06. */
static void add_xlsx2csv_arguments(TextList *command, const char *file)
{
    list_split(command, "--ignore-formats,float,percentage,--dateformat,%Y-%m-%d %H:%M:%S", ",");
    list_add(command, "%s", file);
}

typedef struct {
    const char *kind, *magic, *program, *source;
    void (*add_arguments)(TextList *command, const char *file);
} Usual;

static const Usual USUAL[] = {
    {"parquet", "PAR1", "duckdb", "DuckDB's command line client (duckdb-cli on conda-forge)",
     add_duckdb_arguments},
    {"xlsx", "PK\3\4", "xlsx2csv", "the package xlsx2csv", add_xlsx2csv_arguments},
};

/* The last command that was stated for a kind of file; NULL if there is none. */
static const char *stated_for(const TextList *stated, const char *kind)
{
    for (size_t i = stated->count; i-- > 0;) {
        const char *term = stated->items[i];
        const int length = (int)strcspn(term, "=");
        if (text_same(text_label("%.*s", length, term).text, kind))
            return term[length] && term[length + 1] ? term + length + 1 : NULL;
    }
    return NULL;
}

static void add_own_command(TextList *command, const char *stated, const char *file)
{
    TextList words = {0};
    list_split(&words, stated, " ");
    for (size_t i = 0; i < words.count; i++)
        list_add(command, "%s", strcmp(words.items[i], FILE_MARK) ? words.items[i] : file);
    list_free(&words);
}

/* A workbook is a zip archive, but so are these. */
static const Usual *usual_for(const char *ending, const char *start, size_t length)
{
    if (text_same(ending, "zip") || text_same(ending, "ods") || text_same(ending, "numbers"))
        return NULL;
    for (const Usual *usual = USUAL; usual < USUAL + COUNT_OF(USUAL); usual++)
        if (length >= strlen(usual->magic) && !memcmp(start, usual->magic, strlen(usual->magic)))
            return usual;
    return NULL;
}

bool converter_choose(const char *path, const char *start, size_t length, const TextList *stated,
                      TextList *command, Error *error)
{
    const char *dot = strrchr(path, '.'), *ending = dot ? dot + 1 : "";
    const Usual *usual = usual_for(ending, start, length);
    const char *own = stated_for(stated, usual ? usual->kind : ending);
    /* So that no name is taken for an option or an address. */
    char *file = text_format("%s%s", *path == '/' ? "" : "./", path);
    if (own && strstr(own, " " FILE_MARK)) {
        add_own_command(command, own, file);
    } else if (usual) {
        list_add(command, "%s", own ? own : usual->program);
        usual->add_arguments(command, file);
    }
    free(file);
    return !own || command->count ||
           error_set(error, ERROR_USAGE,
                     "--converter %s=%s: write " FILE_MARK " where the file's name goes", ending,
                     own);
}

static char **with_null(char *first, char *const *items, size_t count)
{
    char **all = NEW(char *, count + 2);
    all[0] = first;
    memcpy(all + (first != NULL), items, count * sizeof *all);
    return all;
}

/* Returns an errno. Our threads block signals, and Python writes in the locale's encoding. */
static int spawn(Converter *converter, const TextList *command, int output)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(converter->messages), STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    size_t variables = 0;
    while (environ[variables])
        variables++;
    char encoding[] = "PYTHONIOENCODING=utf-8";
    char **environment = with_null(encoding, environ, variables);
    char **arguments = with_null(NULL, command->items, command->count);
    const int failure = posix_spawnp(&converter->process, arguments[0], &files, &attributes,
                                     arguments, environment);
    free(arguments);
    free(environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static bool refuse_to_start(const char *program, int failure, Error *error)
{
    for (const Usual *usual = USUAL; usual < USUAL + COUNT_OF(USUAL); usual++)
        if (failure == ENOENT && strcmp(program, usual->program) == 0)
            return error_set(error, ERROR_DATA,
                             "reading this needs %s, which is not on PATH. Install %s, say where "
                             "it is with --converter %s=PROGRAM, or save the table as CSV",
                             program, usual->source, usual->kind);
    errno = failure;
    return error_system(error, program) || error_prefix(error, "cannot run the converter");
}

static bool launch(Converter *converter, const TextList *command, Error *error)
{
    int ends[2];
    if (!(converter->messages = tmpfile()) || pipe(ends) != 0)
        return error_system(error, "cannot run the converter");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    converter->output = ends[0];
    const int failure = spawn(converter, command, ends[1]);
    close(ends[1]);
    if (failure)
        converter->process = 0;
    return !failure || refuse_to_start(converter->program, failure, error);
}

Converter *converter_start(const TextList *command, Error *error)
{
    Converter *converter = NEW(Converter, 1);
    *converter = (Converter){.program = text_copy(command->items[0]), .output = -1};
    if (launch(converter, command, error))
        return converter;
    converter_free(converter);
    return NULL;
}

int converter_output(const Converter *converter)
{
    return converter->output;
}

static bool ends_well(Converter *converter)
{
    int status = -1;
    while (waitpid(converter->process, &status, 0) < 0 && errno == EINTR)
        continue;
    converter->process = 0;
    return status == 0;
}

bool converter_finish(Converter *converter, Error *error)
{
    enum { LAST_WORDS = 600 }; /* a Python traceback ends with its cause */
    if (!converter->process || ends_well(converter))
        return true;
    char words[LAST_WORDS + 1] = "";
    if (fseek(converter->messages, -LAST_WORDS, SEEK_END) != 0)
        rewind(converter->messages);
    size_t length = fread(words, 1, LAST_WORDS, converter->messages);
    while (length && words[length - 1] == '\n')
        words[--length] = '\0';
    return error_set(error, ERROR_DATA, "%s failed to convert it%s%s", converter->program,
                     length ? ":\n" : "", words);
}

void converter_free(Converter *converter)
{
    if (!converter)
        return;
    if (converter->output >= 0)
        close(converter->output);
    if (converter->process) {
        kill(converter->process, SIGKILL);
        ends_well(converter);
    }
    if (converter->messages)
        fclose(converter->messages);
    free(converter->program);
    free(converter);
}
