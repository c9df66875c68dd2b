#include "tui/views/level_list.h"

#include <ctype.h>
#include <string.h>

#include "base/stats.h"
#include "data/counts/churn.h"
#include "report/levels/levels.h"
#include "report/tuning/problems.h"
#include "tui/views/planning.h"
#include "tuning/groups.h"

enum { ADDED_LIMIT, ADDED_PROBLEM, ADDED_MARKS, ADDED_GROUP, ADDED_COUNT };

static const Column ADDED[ADDED_COUNT] = {
    {"new_limit", "new", "the limit that is slid to or planned", KIND_COUNT, .optional = true,
     .style = STYLE_PLAN},
    {"problem", "problem", "the level's worst problem", KIND_TEXT, .optional = true,
     .style = STYLE_BAD},
    {"marks", "!", "! a problem, ◆ planned, v or a letter: an A/B version", KIND_TEXT,
     .optional = true, .style = STYLE_WARNING},
    {"group", "group", "the A/B group that plays this version", KIND_TEXT, .optional = true},
};

/* Each group's first letter after what all their names share: "a" and "b" of test_a and test_b. */
static void find_letters(LevelList *list, const Names *groups)
{
    free(list->letters);
    list->letters = memory_new(groups->count, sizeof *list->letters);
    size_t shared = groups->count ? strlen(names_get(groups, 0)) : 0;
    for (uint32_t i = 1; i < groups->count; i++)
        while (strncmp(names_get(groups, i), names_get(groups, 0), shared) != 0)
            shared--;
    for (uint32_t i = 0; i < groups->count; i++) {
        const char letter = names_get(groups, i)[shared];
        list->letters[i][0] = isalnum((unsigned char)letter) ? letter : 'v';
    }
}

/* One mark, the most telling, since the list has no room for more. */
static const char *marks(const LevelList *list, uint32_t version)
{
    const View *view = list->view;
    const Slice *slice = engine_slice(view->engine);
    const char *group = groups_owner(slice, version);
    if (planning_limit(view, version))
        return "◆";
    if (group)
        return list->letters[names_find(&slice->game->groups, group)];
    if (planning_is_split(slice, version))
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
        return value_text(marks(list, version));
    if (added == ADDED_GROUP)
        return value_text(groups_owner(engine_slice(engine), version));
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
    find_letters(list, &engine_game(view->engine)->groups);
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
    if (moves_can_forecast(engine_moves(engine)))
        list_add(&names, "new_limit");
    list_add(&names, "completion_rate");
    if (list->browser.sort)
        list_add(&names, "%s", list->browser.sort);
    list_add(&names, "marks");
    if (engine_targets(engine)->count)
        list_add(&names, "target");
    if (churn_is_known(slice))
        list_add(&names, "churn");
    if (engine_problems(engine)->count)
        list_add(&names, "problem");
    list_add(&names, "attempts");
    if (slice->has.groups && slice->live_count > slice->level_count)
        list_add(&names, "group");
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
    free(list->letters);
    table_free(list->source);
}
