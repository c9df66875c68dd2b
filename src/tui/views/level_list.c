#include "tui/views/level_list.h"

#include "base/stats.h"
#include "report/levels/levels.h"
#include "report/tuning/problems.h"
#include "tui/views/planning.h"

enum { ADDED_LIMIT, ADDED_PROBLEM, ADDED_MARKS, ADDED_COUNT };

static const Column ADDED[ADDED_COUNT] = {
    {"new_limit", "new", "the limit that is slid to or planned", KIND_COUNT, .optional = true},
    {"problem", "problem", "the level's worst problem", KIND_TEXT, .optional = true},
    {"marks", "!", "! has a problem, ◆ has a planned change, v has several versions live",
     KIND_TEXT, .optional = true},
};

/* One mark, the most telling, since the list has no room for more. */
static const char *marks(const View *view, uint32_t version)
{
    if (planning_limit(view, version))
        return "◆";
    if (planning_is_split(engine_slice(view->engine), version))
        return "v";
    return problems_of(engine_problems(view->engine), version, NULL) ? "!" : " ";
}

static Value read_cell(const void *source, size_t row, size_t column)
{
    const LevelList *list = source;
    if (column < list->source->column_count)
        return table_get(list->source, row, column);
    const Engine *engine = list->view->engine;
    const uint32_t version = engine_slice(engine)->live[row];
    const size_t added = column - list->source->column_count;
    if (added == ADDED_MARKS)
        return value_text(marks(list->view, version));
    if (added == ADDED_PROBLEM) {
        const Problem *problem = problems_of(engine_problems(engine), version, NULL);
        return value_text(problem ? problem_kind_name(problem->kind) : NULL);
    }
    const int limit = sliders_get(&list->sliders, list->view, version);
    return limit != moves_limit(engine_moves(engine), version) ? value_number(limit) : VALUE_NONE;
}

static void take_up_config(Browser *browser, View *view)
{
    const OutputConfig *output = &view->config->output;
    const TextList *columns = &view->config->screen.level_columns;
    Error error;
    browser->leading = "churn completion_rate attempts_per_win target_gap problem";
    browser->trailing = "status randomness fitted_rate scale nb_n nb_p nb_shift ks bot_ks";
    if (!browser_query(browser, columns, output->filter, output->sort, &error))
        view_say(view, STYLE_WARNING, "%s", error.message);
}

void level_list_refresh(LevelList *list, View *view)
{
    const bool first = !list->source;
    table_free(list->source);
    list->view = view;
    const MoveModel *model = engine_moves(view->engine);
    list->source = levels_table(model, engine_targets(view->engine), model->slice->live,
                                model->slice->live_count);
    Table *table = table_over(list->source->columns, list->source->column_count,
                              list->source->row_count, read_cell, list);
    for (size_t i = 0; i < ADDED_COUNT; i++)
        table_add_column(table, ADDED[i]);
    browser_set(&list->browser, table);
    if (first)
        take_up_config(&list->browser, view);
    const Problems *problems = engine_problems(view->engine);
    if (!view->screen->touched && problems->count && !list->browser.sort && !list->browser.filter)
        level_list_go(list, problems_most_urgent(problems, model->slice)->version);
}

uint32_t level_list_version(const LevelList *list)
{
    const size_t row = browser_row(&list->browser);
    return row == LISTING_NONE ? NO_ID : engine_slice(list->view->engine)->live[row];
}

void level_list_go(LevelList *list, uint32_t version)
{
    const Slice *slice = engine_slice(list->view->engine);
    if (!slice->versions[version].live)
        version = slice_find(slice, slice_level_id(slice, version), NULL);
    for (uint32_t row = 0; row < slice->live_count; row++)
        if (slice->live[row] == version)
            browser_go(&list->browser, row);
}

/* The columns to show, the most wanted first. The one that sorts the list is among them. */
static TextList wanted_columns(const LevelList *list)
{
    const Engine *engine = list->view->engine;
    const Slice *slice = engine_slice(engine);
    TextList names = {0};
    list_split(&names, slice->has.limits ? "level move_limit" : "level", " ");
    if (slice->has.moves || engine_moves(engine)->shipped.reaction.checked)
        list_add(&names, "new_limit");
    list_add(&names, "completion_rate");
    if (list->browser.sort)
        list_add(&names, "%s", list->browser.sort);
    list_add(&names, "marks");
    if (engine_targets(engine)->count)
        list_add(&names, "target");
    list_add(&names, "attempts");
    if (engine_problems(engine)->count)
        list_add(&names, "problem");
    return names;
}

int level_list_fit(LevelList *list, int room)
{
    Listing *listing = &list->browser.listing;
    if (list->browser.columns.count)
        return listing_width(listing);
    Error absent;
    TextList names = wanted_columns(list);
    const bool chosen = listing_select(listing, &names, &absent);
    list_free(&names);
    const size_t marks_column =
        list->source->column_count + ADDED_MARKS; /* the last that must stay */
    while (chosen && listing->column_count > 1 &&
           listing->columns[listing->column_count - 1] != marks_column &&
           listing_width(listing) > room)
        listing->column_count--;
    return listing_width(listing);
}

/* Columns that were chosen only to fit the screen are no reason to export less. */
bool level_list_write(LevelList *list, const OutputConfig *config, FILE *stream, Error *error)
{
    return listing_select(&list->browser.listing, &list->browser.columns, error) &&
           browser_write(&list->browser, config, stream, error);
}

void level_list_free(LevelList *list)
{
    browser_free(&list->browser);
    sliders_free(&list->sliders);
    table_free(list->source);
}
