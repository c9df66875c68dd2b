/* The two views that are only a page to read: the help, and the notes on the data. */
#include "report/tuning/problems.h"
#include "tui/views/views.h"
#include "tui/widgets/pager.h"

typedef struct {
    View view;
    Pager pager;
} Notes;

static const Column KEY_COLUMNS[] = {
    {"keys", "key", NULL, .kind = KIND_TEXT},
    {"help", "what it does", NULL, .kind = KIND_TEXT},
};

static void add_keys(Table *table, const Bindings *bindings, Action action)
{
    Buffer names = {0};
    for (size_t i = 0; bindings->keys[action][i] && (action != ACTION_VIEW || i < VIEW_TABS); i++)
        buffer_printf(&names, "%s%s", i ? " " : "", key_label(bindings->keys[action][i]).text);
    if (names.length)
        TABLE_ADD(table, value_text(names.bytes), value_text(ACTIONS[action].help));
    buffer_free(&names);
}

static void add_glossary(Page *page, const Glossary *glossary)
{
    if (glossary->terms.count)
        page_section(page, "terms", "What the columns and marks mean");
    for (size_t i = 0; i < glossary->terms.count; i++)
        page_item(page, (Anchor){0}, glossary->terms.items[i], STYLE_PLAIN, "%s",
                  glossary->meanings.items[i]);
}

/* It starts with the view that the user came from. */
static void refresh_help(View *view)
{
    const Screen *screen = view->screen;
    const View *from = view_refresh(screen->came_from ? screen->came_from : screen->views[0]);
    Page *page = page_new(NULL);
    page_section(page, "view", from->type->name);
    page_text(page, STYLE_PLAIN, "%s", from->type->about);
    add_glossary(page, &screen->glossary);
    page_section(page, "keys", "Keys here");
    Table *table = table_new(KEY_COLUMNS, COUNT_OF(KEY_COLUMNS));
    for (const Hint *hint = from->type->hints(from); hint->action != ACTION_NONE; hint++)
        if (hint->action >= ACTION_NEXT_PANE) /* moving about needs no telling */
            add_keys(table, &screen->bindings, hint->action);
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        if (ACTIONS[action].heading) {
            page_table(page, table);
            page_section(page, ACTIONS[action].name, ACTIONS[action].heading);
            table = table_new(KEY_COLUMNS, COUNT_OF(KEY_COLUMNS));
        }
        add_keys(table, &screen->bindings, action);
    }
    page_table(page, table);
    page_section(page, "more", NULL);
    page_text(page, STYLE_DIM,
              "Ctrl-Z suspends. Ctrl-C closes a prompt, or else quits. 'man levelscope-keys' tells "
              "more, and how to change the keys and the colours.");
    pager_set(&((Notes *)view)->pager, page);
}

static void add_text(Page *page, const char *name, const char *title, const char *text)
{
    page_fact(page, (Column){name, title, .kind = KIND_TEXT}, value_text(text));
}

static void add_source(Page *page, const View *view)
{
    const Slice *slice = engine_slice(view->engine);
    char *terms = filter_describe(&slice->filter);
    page_section(page, "source", "The data");
    if (slice->game->simulated)
        page_text(page, STYLE_WARNING,
                  "This game is simulated: no real player made these numbers.");
    add_text(page, "source", "Source", engine_source_name(view->engine));
    if (slice->has.times)
        add_text(page, "dates", "Dates",
                 text_label("%s to %s", calendar_format_date(slice->first_time).text,
                            calendar_format_date(slice->last_time).text)
                     .text);
    add_text(page, "levels", "Levels", text_count(slice->level_count).text);
    add_text(page, "attempts", "Attempts", text_count((int64_t)slice->attempt_count).text);
    if (slice->has.players)
        add_text(page, "players", "Players", text_count(slice->player_count).text);
    add_text(page, "counted", "Counted",
             *terms ? terms : "all but quits and attempts with boosters");
    if (view->screen->plan)
        add_text(page, "plan", "Plan file", view->screen->plan->path);
    free(terms);
}

static void add_sentences(Page *page, const char *name, const char *title, const TextList *list)
{
    if (list->count)
        page_section(page, name, title);
    for (size_t i = 0; i < list->count; i++)
        page_text(page, STYLE_PLAIN, "• %s", list->items[i]);
}

static void refresh_data(View *view)
{
    Page *page = page_new(NULL);
    add_source(page, view);
    add_sentences(page, "warnings", "Warnings", &view->screen->warnings);
    TextList notes = problems_notes(engine_problems(view->engine), engine_slice(view->engine));
    add_sentences(page, "notes", "The game as a whole", &notes);
    list_free(&notes);
    pager_set(&((Notes *)view)->pager, page);
}

static void draw(View *view, Grid grid)
{
    grid_cut_left(&grid, 1);
    pager_draw(&((Notes *)view)->pager, grid);
}

static const Hint *hints(const View *view)
{
    static const Hint all[] = {{ACTION_UP, "scroll"},
                               {ACTION_PAGE_DOWN, "page"},
                               {ACTION_QUIT, ""},
                               {ACTION_BACK, "back"},
                               {0}};
    (void)view;
    return all;
}

static bool act(View *view, Action action)
{
    Pager *pager = &((Notes *)view)->pager;
    if (action == ACTION_BACK || action == ACTION_QUIT)
        pager->first = 0;
    return pager_act(pager, action);
}

static bool write_notes(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    return pager_write(&((Notes *)view)->pager, config, stream, error);
}

static void close_notes(View *view)
{
    pager_set(&((Notes *)view)->pager, NULL);
}

const ViewType view_help = {
    .name = "Help",
    .size = sizeof(Notes),
    .refresh = refresh_help,
    .draw = draw,
    .hints = hints,
    .act = act,
    .write = write_notes,
    .close = close_notes,
};

const ViewType view_data = {
    .name = "Data",
    .size = sizeof(Notes),
    .refresh = refresh_data,
    .draw = draw,
    .hints = hints,
    .act = act,
    .write = write_notes,
    .close = close_notes,
};
