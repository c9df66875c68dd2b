#include "input/levels/level_rows.h"

#include <stdio.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "input/levels/level_files.h"
#include "input/text/bounds.h"

/* A longer text is a board or a script, and no attribute. */
enum { LONGEST_ATTRIBUTE = 60 };

/* Unity's own fields, which every asset has. */
#define ENGINE_KEYS                                                                                \
    "mobjecthideflags mcorrespondingsourceobject mprefabinstance mprefabasset mprefabinternal "    \
    "mprefabparentobject mgameobject menabled meditorhideflags mscript mname "                     \
    "meditorclassidentifier serializedversion fileid guid"

typedef struct {
    LevelFileVisitor visitor;
    LevelRows *rows;
    const InputConfig *config;
} Collector;

/* JSON Lines may be kept as .json, with a whole object on each of several lines. */
static bool starts_as_json_lines(const char *path)
{
    FILE *stream = fopen(path, "re");
    char *line = NULL;
    size_t room = 0;
    int objects = 0;
    for (int i = 0; stream && i < 2 && getline(&line, &room, stream) > 0; i++) {
        const char *close = strrchr(line, '}');
        objects += strchr(line, '{') && close && !close[1 + strspn(close + 1, " \t\r\n")] &&
                   (i == 0 || line[0] == '{');
    }
    free(line);
    if (stream)
        fclose(stream);
    return objects == 2;
}

bool level_rows_wanted(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    const DocumentSyntax syntax = document_syntax(path);
    return syntax == DOCUMENT_YAML || (syntax == DOCUMENT_JSON && !starts_as_json_lines(path));
}

static void add_cell(LevelRows *rows, const char *column, const char *text)
{
    LevelRow *row = &rows->rows[rows->count - 1];
    if (rows->columns.count >= MAX_COLUMNS && names_find(&rows->columns, column) == NO_ID)
        return;
    RESERVE(row->cells, row->capacity, row->count + 1);
    row->cells[row->count++] =
        (LevelCell){names_add(&rows->columns, column, strlen(column)), text_copy(text)};
}

/* A level that is all in one wrapper, as in Unity's MonoBehaviour, is named from within it. */
static size_t unwrap(const Document *document, size_t level)
{
    const Element *elements = document->elements;
    while (level + 1 < elements[level].end && !elements[level + 1].text &&
           elements[level + 1].end == elements[level].end)
        level++;
    return level;
}

static size_t count_children(const Document *document, size_t parent)
{
    size_t count = 0;
    for (size_t i = parent + 1; i < document->elements[parent].end; i = document->elements[i].end)
        count++;
    return count;
}

static void add_attribute(LevelRows *rows, const Document *document, size_t top, size_t element)
{
    const char *text = document->elements[element].text;
    char *path = element_path(document, top, element);
    const Key key = key_of(path);
    double number = 0;
    /* In a game's own files, a target of 30 is what to collect, and no completion rate. */
    const bool goal = strcmp(key.text, "target") == 0 && !document->separator &&
                      (!text || (text_to_number(text, &number) && number > 1));
    if (*path && key_place(&key, "level movelimit") < 0 &&
        (!text || strlen(text) <= LONGEST_ATTRIBUTE))
        add_cell(rows, goal ? "goal_target" : path,
                 text ? text : text_label("%zu", count_children(document, element)).text);
    free(path);
}

static void add_attributes(LevelRows *rows, const Document *document, const LevelEntry *entry)
{
    const Element *elements = document->elements;
    const size_t top = unwrap(document, entry->level);
    for (size_t i = top + 1; i < elements[top].end;) {
        const Key key = key_of(elements[i].key ? elements[i].key : "");
        const bool wanted = !element_is_item(&elements[i]) && i != entry->limit &&
                            i != entry->key && key_place(&key, ENGINE_KEYS) < 0;
        const bool object = elements[i].end > i + 1 && !element_is_item(&elements[i + 1]);
        if (wanted && !object)
            add_attribute(rows, document, top, i);
        i = wanted && object ? i + 1 : elements[i].end;
    }
}

static Notation notation_of(const Document *document, const InputConfig *config)
{
    return (Notation){.known = document->separator ? config->decimal : DECIMAL_POINT,
                      .customary = document->separator == ';' ? DECIMAL_COMMA : DECIMAL_POINT};
}

static bool collect(LevelFileVisitor *self, const Document *document, const LevelEntries *entries,
                    Error *error)
{
    const Collector *collector = (Collector *)self;
    LevelRows *rows = collector->rows;
    (void)error;
    for (const LevelEntry *entry = entries->items; entry < entries->items + entries->count;
         entry++) {
        const Element *limit = &document->elements[entry->limit];
        RESERVE(rows->rows, rows->capacity, rows->count + 1);
        rows->rows[rows->count++] =
            (LevelRow){.path = text_copy(document->path),
                       .line = entry->limit ? limit->line : document->elements[entry->level].line,
                       .notation = notation_of(document, collector->config),
                       .nameless = entry->by_file && !strpbrk(entry->id, "0123456789")};
        add_cell(rows, role_name(ROLE_LEVEL), entry->id);
        /* Games write -1 for no limit. */
        if (entry->limit && strcmp(limit->text, "-1") != 0)
            add_cell(rows, role_name(entries->limit_role), limit->text);
        add_attributes(rows, document, entry);
    }
    return true;
}

static void row_free(LevelRow *row)
{
    for (size_t i = 0; i < row->count; i++)
        free(row->cells[i].text);
    free(row->cells);
    free(row->path);
}

/* Among levels with ids, boosters.json is no level though it says "moves". */
static void drop_nameless(LevelRows *rows)
{
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++)
        kept += !rows->rows[i].nameless;
    if (!kept)
        return;
    kept = 0;
    for (size_t i = 0; i < rows->count; i++)
        if (rows->rows[i].nameless)
            row_free(&rows->rows[i]);
        else
            rows->rows[kept++] = rows->rows[i];
    rows->count = kept;
}

bool level_rows_read(LevelRows *rows, const char *path, const InputConfig *config,
                     TextList *warnings, Error *error)
{
    TextList paths = {0};
    list_add(&paths, "%s", path);
    Collector collector = {{collect}, rows, config};
    const bool ok = level_files_visit(&paths, config, &collector.visitor, warnings, error);
    list_free(&paths);
    drop_nameless(rows);
    return ok;
}

void level_rows_free(LevelRows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        row_free(&rows->rows[i]);
    free(rows->rows);
    names_free(&rows->columns);
    *rows = (LevelRows){0};
}
