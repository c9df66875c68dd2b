/* The files that are keyed by ids: the levels table, the players table, and pairs to predict.
 * People keep these by hand, so a bad row is an error and is never set aside. */
#include <inttypes.h>
#include <math.h>

#include "base/memory.h"
#include "input/checks/acceptance.h"
#include "input/columns/records.h"
#include "input/input.h"
#include "input/levels/level_rows.h"
#include "input/rows/notation.h"
#include "input/rows/values.h"

typedef struct TableFile {
    Mapping mapping;
    Reader reader;
    int roles[ROLE_NONE];
    Notation notation;
    uint64_t line;
    bool (*take)(struct TableFile *self, const FileCell *cells, Error *error);
} TableFile;

/* --limit-key and --level-key name a sheet's columns, as they do a level file's keys. */
static bool check_key(const char *key, const char *flag, const TextList *columns, Error *error)
{
    return !key || columns_find(columns, key) != NO_COLUMN ||
           columns_lack_name(columns, key, flag, error);
}

static bool lack_role(const TableFile *file, Role role, Error *error)
{
    const FileKind kind = file->mapping.kind;
    columns_lack(&file->reader.columns, role_name(role),
                 kind == FILE_LEVELS    ? "Name it with --level-key NAME."
                 : kind == FILE_PLAYERS ? "Name it with --column player=NAME."
                                        : "Give it that name in the file's header.",
                 error);
    return false;
}

static bool open_table(TableFile *file, const char *path, const InputConfig *config, FileKind kind,
                       Error *error)
{
    const char *level_key = kind == FILE_LEVELS ? config->level_key : NULL;
    const char *limit_key = kind == FILE_LEVELS ? config->limit_key : NULL;
    if (!mapping_parse(&file->mapping, kind, &config->columns, error))
        return false;
    if (level_key)
        file->mapping.stated[ROLE_LEVEL] = level_key;
    if (limit_key)
        file->mapping.stated[config->unit == UNIT_SECONDS ? ROLE_TIME_LIMIT : ROLE_MOVE_LIMIT] =
            limit_key;
    if (!reader_open(&file->reader, path, config, &file->mapping, error))
        return false;
    const TextList *columns = &file->reader.columns;
    const Role key = mapping_key_role(&file->mapping);
    const bool ok = (columns->count || error_set(error, ERROR_DATA, "the file is empty")) &&
                    check_key(level_key, "--level-key", columns, error) &&
                    check_key(limit_key, "--limit-key", columns, error) &&
                    rivals_assign(&(Rivals){.reader = &file->reader, .mapping = &file->mapping},
                                  file->roles, error) &&
                    (file->roles[key] != NO_COLUMN || lack_role(file, key, error)) &&
                    (kind != FILE_PAIRS || file->roles[ROLE_PLAYER] != NO_COLUMN ||
                     lack_role(file, ROLE_PLAYER, error));
    return ok || error_prefix(error, "%s", file->reader.name);
}

static bool read_chunk(TableFile *file, Records *records, uint64_t lines_before, Error *error)
{
    for (RecordStatus status; (status = records_next(records, error)) != RECORD_END;) {
        file->line = lines_before + records->line;
        if (status == RECORD_MALFORMED && strcmp(records->fault, ROW_OF_TOTALS) == 0)
            continue;
        if (status == RECORD_MALFORMED)
            error_format(error, ERROR_DATA, "%s", records->fault);
        if (status == RECORD_MALFORMED || status == RECORD_REFUSED ||
            !file->take(file, records->cells, error))
            return error_prefix(error, "%s:%" PRIu64, file->reader.name, file->line);
    }
    return true;
}

static bool read_table(TableFile *file, const InputConfig *config, Error *error)
{
    bool numeric[MAX_COLUMNS];
    for (int i = 0; i < (int)file->reader.columns.count; i++)
        numeric[i] = i != file->roles[ROLE_LEVEL] && i != file->roles[ROLE_PLAYER];
    file->notation = notation_detect(&file->reader, config, numeric);
    Records *records = records_new(&file->reader);
    Buffer chunk = {0};
    bool ok = true;
    for (uint64_t lines = file->reader.lines_read; ok && !reader_ended(&file->reader);
         lines += records->lines_read) {
        ok = reader_next(&file->reader, &chunk, error);
        if (ok)
            records_start(records, &chunk);
        ok = ok && read_chunk(file, records, lines, error);
    }
    buffer_free(&chunk);
    records_free(records);
    return ok;
}

static bool add_id(const TableFile *file, Role role, const FileCell *cells, TextList *ids,
                   Error *error)
{
    const FileCell cell = cells[file->roles[role]];
    if (cell_is_null(cell) || cell_is_error(cell))
        return error_set(error, ERROR_DATA, "the %s is missing", role_name(role));
    Label room;
    const FileCell id = value_spell_id(role, cell, file->notation, &room);
    list_add(ids, "%.*s", (int)id.length, id.text);
    return value_check_id(cell, error);
}

typedef struct {
    TableFile file;
    Attributes *table;
    size_t *attributes; /* for each of the file's columns */
    Rejection presumed;
} AttributeFile;

static const size_t NO_ATTRIBUTE = SIZE_MAX;

/* A column whose role is switched off must not take it up again by its name. */
static bool shadows_role(const char *name)
{
    static const Role roles[] = {ROLE_MOVE_LIMIT, ROLE_TIME_LIMIT, ROLE_ORDER, ROLE_TARGET,
                                 ROLE_LABEL};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (strcmp(name, role_name(roles[i])) == 0)
            return true;
    return false;
}

static bool add_attributes(AttributeFile *self, Error *error)
{
    const TableFile *file = &self->file;
    const TextList *columns = &file->reader.columns;
    self->attributes = NEW(size_t, columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        const Role role = role_in(file->roles, (int)i);
        const char *name = role == ROLE_NONE ? columns->items[i] : role_name(role);
        self->attributes[i] = NO_ATTRIBUTE;
        if (!*name || role == mapping_key_role(&file->mapping) ||
            (role == ROLE_NONE && file->mapping.kind == FILE_LEVELS && shadows_role(name)))
            continue;
        if (attributes_find(self->table, name))
            return error_set(error, ERROR_DATA, "%s: two columns are named '%s': rename one",
                             file->reader.name, name);
        self->attributes[i] = attributes_add_column(self->table, name);
    }
    return true;
}

/* A target is a number with or without a unit, or a range: only its decimal mark is changed. */
static char *spell_target(FileCell cell)
{
    char *text = text_copy(cell.text);
    for (char *comma = text; (comma = strchr(comma, ','));)
        *comma = '.';
    return text;
}

/* The cell as the table keeps it, with plain numbers; NULL on failure. The caller frees it. */
static char *spell_value(AttributeFile *self, Role role, FileCell cell, Error *error)
{
    if (role == ROLE_TARGET)
        return spell_target(cell);
    const bool limit = role == ROLE_MOVE_LIMIT || role == ROLE_TIME_LIMIT;
    const bool counts = limit || role == ROLE_ORDER;
    if (role == ROLE_LABEL || (!counts && number_small(cell) >= 0))
        return text_copy(cell.text);
    double value;
    NumberStatus status = number_parse(cell, self->file.notation, limit, &value);
    if (status == NUMBER_AMBIGUOUS && !limit) /* an attribute may be of either kind */
        status = number_parse(cell, self->file.notation, true, &value);
    if (status == NUMBER_PRESUMED)
        rejection_note(&self->presumed, self->file.line, cell.text);

    if (status == NUMBER_AMBIGUOUS)
        number_refuse(cell, error);
    else if (counts && status == NUMBER_INVALID)
        error_format(error, ERROR_DATA, "%s is not a number: %.60s", role_name(role), cell.text);
    else if (limit && (value < 0 || value > MAX_MOVES || value != floor(value)))
        error_format(error, ERROR_DATA, "%s is not a whole number from 0 to %d: %.60s",
                     role_name(role), MAX_MOVES, cell.text);
    else if (status == NUMBER_INVALID || strspn(cell.text, "0123456789") == cell.length)
        return text_copy(cell.text);
    else
        return text_format("%.15g", value);
    return NULL;
}

static bool set_attribute(AttributeFile *self, const char *id, size_t column, FileCell cell,
                          Error *error)
{
    if (!cell_is_utf8(cell))
        return value_check_id(cell, error);
    char *value = spell_value(self, role_in(self->file.roles, (int)column), cell, error);
    if (!value)
        return false;
    Attributes *table = self->table;
    const Attribute *attribute = &table->columns[self->attributes[column]];
    const char *earlier = attribute_text(attribute, names_find(&table->ids, id));
    const bool ok =
        !earlier || strcmp(earlier, value) == 0 ||
        error_set(error, ERROR_DATA, "'%s' is listed twice, with %s %.60s and %.60s: keep one row",
                  id, attribute->name, earlier, value);
    if (ok)
        attributes_set(table, id, self->attributes[column], value);
    free(value);
    return ok;
}

static bool take_attributes(TableFile *file, const FileCell *cells, Error *error)
{
    AttributeFile *self = (AttributeFile *)file;
    const Role key = mapping_key_role(&file->mapping);
    TextList id = {0};
    bool ok = add_id(file, key, cells, &id, error);
    if (ok)
        attributes_add_row(self->table, id.items[0]);
    if (key == ROLE_LEVEL && self->table->ids.count > MAX_LEVELS)
        ok = error_set(error, ERROR_DATA, "more than %d levels", MAX_LEVELS);
    for (size_t i = 0; ok && i < file->reader.columns.count; i++)
        if (self->attributes[i] != NO_ATTRIBUTE && !cell_is_null(cells[i]))
            ok = set_attribute(self, id.items[0], i, cells[i], error);
    list_free(&id);
    return ok;
}

/* One stray word turns a column of numbers into as many categories. */
static void warn_of_stray_words(const char *path, const Attributes *table, TextList *warnings)
{
    enum { NUMBERS_PER_WORD = 4 };
    for (size_t i = 0; i < table->column_count; i++) {
        const Attribute *column = &table->columns[i];
        const char *word = NULL;
        uint32_t numbers = 0, words = 0;
        for (uint32_t row = 0; !column->numeric && row < table->ids.count; row++) {
            const char *text = attribute_text(column, row);
            const bool is_word = text && isnan(attribute_number(column, row));
            word = is_word ? text : word;
            words += is_word;
            numbers += text && !is_word;
        }
        if (word && numbers >= NUMBERS_PER_WORD * words && !shadows_role(column->name))
            list_add(warnings, "%s: '%s' counts as a category, since '%s' is not a number.", path,
                     column->name, word);
    }
}

static bool take_level_row(AttributeFile *self, const LevelRow *row, FileCell *cells, Error *error)
{
    TableFile *file = &self->file;
    for (size_t i = 0; i < file->reader.columns.count; i++)
        cells[i] = cell_of("");
    for (size_t i = 0; i < row->count; i++)
        cells[row->cells[i].column] = cell_of(row->cells[i].text);
    file->notation = row->notation;
    file->line = row->line;
    return take_attributes(file, cells, error) ||
           error_prefix(error, "%s:%zu", row->path, row->line);
}

/* The rows have found the level and its limit already, under the roles' own names. */
static bool read_level_files(AttributeFile *self, const char *path, const InputConfig *config,
                             TextList *warnings, Error *error)
{
    TableFile *file = &self->file;
    TextList *columns = &file->reader.columns;
    LevelRows rows = {0};
    file->reader.name = path;
    bool ok = level_rows_read(&rows, path, config, warnings, error) &&
              mapping_parse(&file->mapping, FILE_LEVELS, &config->columns, error);
    for (uint32_t i = 0; i < rows.columns.count; i++)
        list_add(columns, "%s", names_get(&rows.columns, i));
    file->mapping.stated[ROLE_LEVEL] = NULL;
    file->mapping.stated[ROLE_MOVE_LIMIT] = list_has(columns, "move_limit") ? NULL : "";
    ok = ok &&
         (mapping_assign(&file->mapping, columns, file->roles, error) ||
          error_prefix(error, "%s", path)) &&
         add_attributes(self, error);
    FileCell *cells = NEW(FileCell, columns->count);
    for (size_t i = 0; ok && i < rows.count; i++)
        ok = take_level_row(self, &rows.rows[i], cells, error);
    free(cells);
    level_rows_free(&rows);
    return ok;
}

static bool read_attributes(const char *path, const InputConfig *config, FileKind kind,
                            Attributes *table, InputReport *report, Error *error)
{
    if (!path)
        return true;
    attributes_free(table);
    AttributeFile self = {.file.take = take_attributes, .table = table};
    const Reader *reader = &self.file.reader;
    bool ok = kind == FILE_LEVELS && level_rows_wanted(path)
                  ? read_level_files(&self, path, config, &report->warnings, error)
                  : open_table(&self.file, path, config, kind, error) &&
                        add_attributes(&self, error) && read_table(&self.file, config, error);
    if (ok && table->ids.count == 0)
        ok = error_set(error, ERROR_DATA, "%s: there is a header but no rows", reader->name);
    for (size_t i = 0; i < reader->columns.count; i++)
        list_add(&report->table_columns, "%s", reader->columns.items[i]);
    warn_of_stray_words(reader->name, table, &report->warnings);
    warn_of_thousands(reader->name, &self.presumed, &report->warnings);
    free(self.attributes);
    reader_close(&self.file.reader);
    return ok;
}

bool input_read_tables(const InputConfig *config, Game *game, InputReport *report, Error *error)
{
    if (!read_attributes(config->levels, config, FILE_LEVELS, &game->level_table, report, error))
        return false;
    attributes_respell(&game->level_table, &game->levels);
    return read_attributes(config->players, config, FILE_PLAYERS, &game->player_table, report,
                           error);
}

typedef struct {
    TableFile file;
    IdPairs *pairs;
} PairsFile;

static bool take_pair(TableFile *file, const FileCell *cells, Error *error)
{
    IdPairs *pairs = ((PairsFile *)file)->pairs;
    return add_id(file, ROLE_PLAYER, cells, &pairs->players, error) &&
           add_id(file, ROLE_LEVEL, cells, &pairs->levels, error);
}

bool input_read_pairs(const char *path, const InputConfig *config, IdPairs *pairs, Error *error)
{
    PairsFile self = {.file.take = take_pair, .pairs = pairs};
    const bool ok = open_table(&self.file, path, config, FILE_PAIRS, error) &&
                    read_table(&self.file, config, error);
    reader_close(&self.file.reader);
    return ok;
}

void id_pairs_free(IdPairs *pairs)
{
    list_free(&pairs->players);
    list_free(&pairs->levels);
}
