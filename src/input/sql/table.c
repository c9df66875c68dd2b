#include "input/sql/table.h"

#include "base/memory.h"
#include "input/checks/two_meanings.h"
#include "input/columns/first_rows.h"
#include "input/rows/parser.h"
#include "input/sql/time.h"
#include "input/text/paths.h"
#include "input/text/timestamp.h"

/* With nothing to go by, a column that is assumed and absent fails loudly in the warehouse. One
 * that is there and left out would bias the numbers in silence. */
static void assume_columns(RawTable *table, TextList *warnings)
{
    static const Role usual[] = {ROLE_PLAYER,     ROLE_LEVEL,    ROLE_OUTCOME,     ROLE_MOVES_USED,
                                 ROLE_MOVE_LIMIT, ROLE_BOOSTERS, ROLE_EXTRA_MOVES, ROLE_TIME};
    const char *const *stated = table->rules->mapping.stated;
    for (Role role = 0; role < ROLE_NONE; role++)
        if (stated[role] && *stated[role] &&
            columns_find(&table->columns, stated[role]) == NO_COLUMN)
            list_add(&table->columns, "%s", stated[role]);
    const bool other_moves = (stated[ROLE_MOVES_LEFT] && *stated[ROLE_MOVES_LEFT]) ||
                             (stated[ROLE_MOVES_LEFT_SHARE] && *stated[ROLE_MOVES_LEFT_SHARE]);
    Buffer assumed = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const char *name = role_name(usual[i]);
        if (stated[usual[i]] || (usual[i] == ROLE_MOVES_USED && other_moves) ||
            columns_find(&table->columns, name) != NO_COLUMN)
            continue;
        list_add(&table->columns, "%s", name);
        buffer_printf(&assumed, "%s%s", assumed.length ? ", " : "", name);
    }
    if (assumed.length)
        list_add(warnings,
                 "The table is assumed to have %s, and no other role. Give a sample of it as DATA, "
                 "or use --column ROLE=NAME and --column ROLE=.",
                 assumed.bytes);
    buffer_free(&assumed);
}

static JsonRoute *find_routes(const Reader *reader)
{
    JsonRoute *routes = NEW(JsonRoute, reader->columns.count);
    FirstRows rows = first_rows_open(reader, MAX_LINE_BYTES);
    for (const FileCell *cells; (cells = first_rows_next(&rows));)
        for (size_t i = 0; i < reader->columns.count; i++)
            if (!routes[i].count && cells[i].length)
                jsonl_route(&rows.records->json, reader->columns.items[i], &routes[i]);
    first_rows_close(&rows);
    return routes;
}

static const char *find_time_format(const Reader *reader, const Layout *layout)
{
    const int column = layout->roles[ROLE_TIME];
    const char *format = layout->rules->config->time_format;
    FirstRows rows = first_rows_open(reader, MAX_LINE_BYTES);
    for (const FileCell *cells;
         !format && column != NO_COLUMN && (cells = first_rows_next(&rows));) {
        const Label dated = layout_dated_clock(layout, cells);
        format = timestamp_common_format(*dated.text ? cell_of(dated.text) : cells[column]);
    }
    first_rows_close(&rows);
    return format;
}

/* Asks what reading the file would ask, since the queries' output no longer has the names. */
static bool question_sample(const Reader *reader, const Layout *layout, Error *error)
{
    Buffer text = delimited_sample(reader->syntax, &reader->ahead, MAX_LINE_BYTES,
                                   stream_ended(reader->stream));
    RowParser parser;
    parser_init(&parser, layout, reader);
    Game game = {0};
    Error unread; /* a row that stops the reader is one that the queries set aside */
    const bool read =
        parser_read(&parser, &text, &unread) && game_append(&game, &parser.batch, &unread);
    Source source = {
        .path = text_copy(reader->name), .columns = reader->columns, .kept = game.row_count};
    memcpy(source.roles, layout->roles, sizeof source.roles);
    const bool ok = !read || two_meanings_check(&layout->rules->mapping, &game, &source, 1, error);
    free(source.path);
    game_free(&game);
    parser_free(&parser);
    buffer_free(&text);
    return ok;
}

/* Leaves the table without columns if the first file is itself the queries' output. */
static bool read_sample(RawTable *table, const char *path, Error *error)
{
    Reader reader;
    Layout layout = {0};
    bool ok = reader_open(&reader, path, table->rules->config, &table->rules->mapping, error);
    if (ok && columns_find(&reader.columns, REDUCED_MARK) == NO_COLUMN) {
        ok = layout_build(&layout, table->rules, &reader, error) &&
             question_sample(&reader, &layout, error);
        memcpy(table->roles, layout.roles, sizeof table->roles);
        table->join = reader.join;
        table->date = layout.date;
        table->whole_share = layout.whole_share;
        table->time_format = find_time_format(&reader, &layout);
        table->decimal = layout.notation.known ? layout.notation.known : layout.notation.customary;
        table->routes = reader.syntax.separator ? NULL : find_routes(&reader);
        table->columns = reader.columns;
        reader.columns = (TextList){0};
    }
    layout_free(&layout);
    reader_close(&reader);
    return ok;
}

static bool find_columns(RawTable *table, TextList *warnings, Error *error)
{
    const InputConfig *config = table->rules->config;
    FileList list = {0};
    table->decimal = config->decimal;
    table->time_format = config->time_format;
    table->date = NO_COLUMN;
    table->whole_share = 1;
    const bool ok =
        !config->data.count || (paths_expand(&config->data, config, &list, warnings, error) &&
                                read_sample(table, list.files.items[0], error));
    list_free(&list.files);
    if (!ok || table->columns.count)
        return ok;
    for (size_t i = 0; i < config->header.count; i++)
        list_add(&table->columns, "%s", config->header.items[i]);
    if (!config->header.count)
        assume_columns(table, warnings);
    table->join = join_find(&table->columns, &table->rules->mapping);
    return mapping_assign(&table->rules->mapping, &table->columns, table->roles, error);
}

static bool check_columns(RawTable *table, TextList *warnings, Error *error)
{
    const InputConfig *config = table->rules->config;
    for (Role role = 0; role < ROLE_NONE; role++) {
        const char *name = table->rules->mapping.stated[role];
        if (!name || !*name || columns_find(&table->columns, name) != NO_COLUMN)
            continue;
        if (!config->levels && !config->players && !config->bots.count)
            return columns_lack_name(&table->columns, name, "--column", error);
        list_add(warnings, "The table has no column '%s', so that is taken to be another file's.",
                 name);
    }
    Shape shape;
    if (!layout_shape(&table->columns, table->roles, &shape, error))
        return false;
    if (shape != SHAPE_ATTEMPTS)
        return error_set(error, ERROR_USAGE,
                         "the queries reduce single attempts, and this table is reduced already");
    if (raw_has(table, ROLE_PLAYER) && !raw_has(table, ROLE_TIME) && !raw_has(table, ROLE_ATTEMPT))
        list_add(warnings, "Without a time or an attempt column, attempts are taken in the table's "
                           "own order, which a warehouse may not keep.");
    if (raw_has(table, ROLE_TIME) && !sql_knows_time_format(table->rules->config->time_format))
        list_add(warnings,
                 "The warehouse cannot follow this --time-format: its time column must be "
                 "a timestamp, ISO text or an epoch.");
    return true;
}

bool raw_find_columns(RawTable *table, TextList *warnings, Error *error)
{
    return find_columns(table, warnings, error) && check_columns(table, warnings, error);
}

/* The steps below work on JSON in DuckDB and PostgreSQL, which a struct, a map and a JSON column
 * all cast to. Spark reads structs and maps alike through get_json_object. */
static const char *member_text(Sql *sql, const char *parent, const char *key)
{
    if (sql->dialect == DIALECT_POSTGRES)
        return sql_piece(sql, "(to_jsonb(%s) ->> %s)", parent, sql_string(sql, key));
    if (sql->dialect == DIALECT_DUCKDB)
        return sql_piece(sql, "(CAST(%s AS JSON) ->> %s)", parent, sql_string(sql, key));
    return sql_piece(sql, "get_json_object(to_json(%s), %s)", parent,
                     sql_string(sql, sql_piece(sql, "$['%s']", key)));
}

static const char *member(Sql *sql, const char *parent, const char *key)
{
    if (sql->dialect == DIALECT_POSTGRES)
        return sql_piece(sql, "(to_jsonb(%s) -> %s)", parent, sql_string(sql, key));
    if (sql->dialect == DIALECT_DUCKDB)
        return sql_piece(sql, "(CAST(%s AS JSON) -> %s)", parent, sql_string(sql, key));
    return sql_piece(sql, "%s[%s]", parent, sql_string(sql, key));
}

/* The item of an array that has the key; NULL if none has. */
static const char *listed_item(Sql *sql, const char *parent, const char *key)
{
    const char *name = sql_string(sql, key);
    if (sql->dialect == DIALECT_POSTGRES)
        return sql_piece(sql,
                         "jsonb_path_query_first(to_jsonb(%s), '$[*] ? (@.key == $name)', "
                         "jsonb_build_object('name', CAST(%s AS TEXT)))",
                         parent, name);
    if (sql->dialect == DIALECT_DUCKDB)
        return sql_piece(sql,
                         "([item FOR item IN json_extract(CAST(%s AS JSON), '$[*]') "
                         "IF json_extract_string(item, 'key') = %s][1])",
                         parent, name);
    return sql_piece(sql, "try_element_at(filter(%s, item -> item.key = %s), 1)", parent, name);
}

/* As typed_value in input/text/jsonl.c. */
static const char *listed_text(Sql *sql, const char *item)
{
    const char *value = member(sql, item, "value"), *filled = "", *zero = "";
    for (const char *const *name = TYPED_MEMBERS; *name; name++) {
        const char *text = member_text(sql, value, *name);
        filled =
            sql_piece(sql, "%snullif(nullif(nullif(%s, ''), '0'), '0.0')," NEXT_LINE, filled, text);
        zero = sql_piece(sql, "%s%snullif(%s, '')", zero, *zero ? "," NEXT_LINE : "", text);
    }
    return sql_piece(sql, "coalesce(%s%s)", filled, zero);
}

static const char *nested_text(Sql *sql, const char *path, const JsonRoute *route)
{
    const char *value = sql_name(sql, sql_piece(sql, "%.*s", route->steps[0].length, path));
    for (const JsonStep *step = route->steps + 1; step < route->steps + route->count; step++) {
        path += step[-1].length + 1;
        const char *key = sql_piece(sql, "%.*s", step->length, path);
        const bool last = step == route->steps + route->count - 1;
        if (step->listed) {
            value = listed_item(sql, value, key);
            key = "value";
        }
        value = !last         ? member(sql, value, key)
                : step->typed ? listed_text(sql, value)
                              : member_text(sql, value, key);
    }
    return value;
}

const char *raw_text(Sql *sql, const RawTable *table, const char *name, bool may_be_time)
{
    const int column = columns_find(&table->columns, name);
    name = column == NO_COLUMN ? name : table->columns.items[column];
    if (table->routes && column != NO_COLUMN && table->routes[column].count > 1)
        return sql_as_text(sql, nested_text(sql, name, &table->routes[column]));
    name = sql_name(sql, name);
    const bool styled = may_be_time && sql->dialect == DIALECT_POSTGRES;
    return sql_as_text(sql, styled ? sql_piece(sql, "to_json(%s) #>> '{}'", name) : name);
}

void raw_free(RawTable *table)
{
    list_free(&table->columns);
    free(table->routes);
}
