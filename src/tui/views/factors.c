/* The factors of levels or of players: a list, a scatter plot, histograms, and what they mean. */
#include <string.h>

#include "render/scatter.h"
#include "report/players/factors.h"
#include "tui/views/meanings.h"
#include "tui/widgets/browser.h"
#include "tui/widgets/pager.h"

enum { PANE_LIST, PANE_SCATTER, PANE_HISTOGRAMS, PANE_FINDINGS };
static const char *const PANES[] = {"List", "Scatter", "Histograms", "Findings", NULL};

enum {
    SHOWN_PARAMETERS = 3, /* w, v1 and v2, unless the user scrolls to others */
    NEIGHBOURS = 6,
    WIDE = 140,         /* cells across, for a scatter plot beside the list */
    STACKED_LINES = 12, /* the least for histograms one above another */
    FAR_STEPS = 8,
};

/* What the view keeps for levels, and again for players. */
typedef struct {
    Browser browser;
    Label x, y; /* the scatter plot's columns; empty for the usual ones */

    /* These are made when they are first shown. */
    Scatter *scatter;
    Chart *histograms[1 + MODEL_MAX_FACTORS];
    Pager findings;
} Sheet;

typedef struct {
    View view;
    uint64_t generation;
    Subject subject;
    int first_parameter;
    Sheet sheets[2]; /* by Subject */
} FactorsView;

static Sheet *sheet_of(View *view)
{
    FactorsView *self = (FactorsView *)view;
    return &self->sheets[self->subject];
}

static void forget_scatter(Sheet *sheet)
{
    scatter_free(sheet->scatter);
    sheet->scatter = NULL;
}

static void set_table(Sheet *sheet, Table *table)
{
    forget_scatter(sheet);
    for (size_t i = 0; i < COUNT_OF(sheet->histograms); i++) {
        chart_free(sheet->histograms[i]);
        sheet->histograms[i] = NULL;
    }
    pager_set(&sheet->findings, NULL);
    browser_set(&sheet->browser, table);
}

static void refresh(View *view)
{
    FactorsView *self = (FactorsView *)view;
    const Insights *insights = engine_insights(view->engine);
    if (!view_changed(view, TASK_INSIGHTS, &self->generation))
        return;
    self->first_parameter = 0;
    set_table(&self->sheets[OF_LEVELS], insights ? factors_level_table(insights, false) : NULL);
    set_table(&self->sheets[OF_PLAYERS], insights ? factors_player_table(insights) : NULL);
}

static size_t find_column(const Table *table, const char *name, size_t otherwise)
{
    size_t column;
    Error absent;
    return table_find(table, name, &column, &absent) ? column : otherwise;
}

/* At first it shows w and the next column, v1. Players differ more in v1 and the next, v2. */
static Scatter *scatter_of(Sheet *sheet)
{
    const Table *table = sheet->browser.table;
    if (!sheet->scatter) {
        const size_t w = find_column(table, "w", 0);
        const size_t first =
            strcmp(table->columns[0].name, "player") == 0 ? find_column(table, "v1", w) : w;
        sheet->scatter =
            scatter_new(&sheet->browser.listing, find_column(table, sheet->x.text, first),
                        find_column(table, sheet->y.text, first + 1),
                        find_column(table, "label", LISTING_NONE));
    }
    scatter_point_at(sheet->scatter, browser_row(&sheet->browser));
    return sheet->scatter;
}

static int parameter_count(const View *view)
{
    return engine_factors(view->engine)->factors + 1;
}

static Chart *histogram_of(FactorsView *self, int parameter)
{
    Chart **chart = &sheet_of(&self->view)->histograms[parameter];
    if (!*chart)
        *chart = factors_histogram(engine_insights(self->view.engine), self->subject, parameter);
    return *chart;
}

static Pager *findings_of(FactorsView *self)
{
    Pager *pager = &sheet_of(&self->view)->findings;
    if (!pager->page)
        pager_set(pager, factors_page(engine_insights(self->view.engine), self->subject));
    return pager;
}

static void draw_meanings(FactorsView *self, Grid *grid, int first)
{
    meanings_cut_foot(grid, engine_insights(self->view.engine), self->subject, first,
                      MIN(SHOWN_PARAMETERS, parameter_count(&self->view) - first));
}

/* The version under the cursor; NO_ID among players, or in an empty list. */
static uint32_t current_version(FactorsView *self)
{
    const size_t row = browser_row(&sheet_of(&self->view)->browser);
    const bool level = self->subject == OF_LEVELS && row != LISTING_NONE;
    return level ? engine_slice(self->view.engine)->live[row] : NO_ID;
}

static void draw_neighbours(FactorsView *self, Grid *grid)
{
    const Insights *insights = engine_insights(self->view.engine);
    const uint32_t version = current_version(self);
    if (version == NO_ID)
        return;
    const Grid line = grid_cut_bottom(grid, 1);
    Neighbour nearest[NEIGHBOURS];
    const size_t count = insights_can_judge(insights, OF_LEVELS, version)
                             ? insights_neighbours(insights, version, nearest, NEIGHBOURS)
                             : 0;
    int x =
        grid_printf(line, 1, 0, STYLE_DIM, "Level %s %s", slice_level_id(insights->slice, version),
                    count ? "plays most like" : "has too little data to compare with others");
    for (size_t i = 0; i < count; i++)
        x = grid_printf(line, x, 0, STYLE_STRONG, "%s %s", i ? "," : "",
                        slice_level_id(insights->slice, nearest[i].version));
}

static void draw_notes(const FactorsView *self, Grid *grid)
{
    static const double NOTABLE_SHARE = 0.05;
    const Insights *insights = engine_insights(self->view.engine);
    const double unwon =
        stats_ratio(insights->slice->unwon_pair_count, insights->slice->pair_count);
    if (!factors_counts_all(insights) && unwon > NOTABLE_SHARE)
        grid_printf(grid_cut_bottom(grid, 1), 1, 0, STYLE_WARNING,
                    "Of winners only: %.0f%% of the time, a player never won the level they tried.",
                    100 * unwon);
    grid_text(grid_cut_bottom(grid, 1), 1, 0, STYLE_DIM,
              self->subject == OF_LEVELS
                  ? "attempts: of winners, boosted too · weak, strong: a fifth of the players each"
                  : "attempts: on the levels won · whole game: predicted attempts over all levels");
}

static void draw_list(FactorsView *self, Grid grid)
{
    Sheet *sheet = sheet_of(&self->view);
    draw_meanings(self, &grid, 0);
    draw_notes(self, &grid);
    draw_neighbours(self, &grid);
    const int spare = grid.width - listing_width(&sheet->browser.listing);
    if (grid.width >= WIDE) {
        Grid right = grid_cut_right(&grid, MAX(spare, grid.width * 2 / 5));
        grid_fill(grid_cut_left(&right, 1), GLYPH_UPRIGHT, STYLE_FRAME);
        chart_draw(scatter_of(sheet)->chart, grid_part(right, 1, 0, right.width - 2, right.height));
    }
    browser_draw(&sheet->browser, &self->view, grid, true);
}

/* Names the point under the cursor, with its values on the two axes and any words on it. */
static void draw_point(const Scatter *scatter, size_t row, Grid line)
{
    const Table *table = scatter->table;
    int x = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        const Value value = table_get(table, row, i);
        const bool named = i == 0 || i == scatter->x_column || i == scatter->y_column;
        Label room;
        if (named)
            x = grid_text(line, x, 0, STYLE_DIM, column_title(column)) + 1;
        if (named || (column->kind == KIND_TEXT && value.text))
            x = grid_text(line, x, 0, STYLE_STRONG, value_format(value, column, &room)) + 3;
    }
}

/* Help that is too long ends at its first clause. */
static void draw_axis_help(Grid line, const char *arrow, const Column *column)
{
    if (grid_measure(line, column->help) + 3 <= line.width)
        grid_printf(line, 0, 0, STYLE_DIM, "%s %s", arrow, column->help);
    else
        grid_printf(line, 0, 0, STYLE_DIM, "%s %.*s", arrow, meanings_clause(column->help),
                    column->help);
}

static void draw_scatter(FactorsView *self, Grid grid)
{
    Sheet *sheet = sheet_of(&self->view);
    const Scatter *scatter = scatter_of(sheet);
    const size_t row = browser_row(&sheet->browser);
    grid = grid_part(grid, 1, 0, grid.width - 2, grid.height);

    draw_axis_help(grid_cut_bottom(&grid, 1), "↑", &scatter->table->columns[scatter->y_column]);
    draw_axis_help(grid_cut_bottom(&grid, 1), "→", &scatter->table->columns[scatter->x_column]);
    const Grid line = grid_cut_bottom(&grid, 1);
    if (row != LISTING_NONE)
        draw_point(scatter, row, line);
    chart_draw(scatter->chart, grid);
    if (scatter->sampled || sheet->browser.filter)
        grid_text_right(grid, 0, STYLE_DIM,
                        text_label("%s of %s drawn", text_count((int64_t)scatter->count).text,
                                   text_count((int64_t)scatter->table->row_count).text)
                            .text);
}

static void draw_histograms(FactorsView *self, Grid grid)
{
    const int count = MIN(SHOWN_PARAMETERS, parameter_count(&self->view));
    draw_meanings(self, &grid, self->first_parameter);
    const int lines = grid.height / count;
    const bool stacked = lines >= STACKED_LINES;
    for (int i = 0; i < count; i++) {
        const Grid part =
            stacked ? grid_cut_top(&grid, lines) : grid_cut_left(&grid, grid.width / (count - i));
        chart_draw(histogram_of(self, self->first_parameter + i),
                   grid_part(part, 1, 0, part.width - 2, part.height));
    }
}

static void draw(View *view, Grid grid)
{
    FactorsView *self = (FactorsView *)view;
    const Grid line = grid_cut_top(&grid, 1);
    view_draw_panes(view, grid_part(line, 1, 0, line.width, 1));
    grid_text_right(line, 0, STYLE_TITLE,
                    self->subject == OF_LEVELS ? "of levels " : "of players ");
    if (!engine_slice(view->engine)->has.players)
        view_draw_notice(grid,
                         "This view shows where skill matters, and which levels play alike. The "
                         "data has no player column: name one with --column player=NAME.");
    else if (factors_futility(engine_slice(view->engine)))
        view_draw_notice(grid, factors_futility(engine_slice(view->engine)));
    else if (!view_await(view, grid, TASK_INSIGHTS))
        return;
    else if (view->pane == PANE_LIST)
        draw_list(self, grid);
    else if (view->pane == PANE_SCATTER)
        draw_scatter(self, grid);
    else if (view->pane == PANE_HISTOGRAMS)
        draw_histograms(self, grid);
    else
        pager_draw(findings_of(self), grid_part(grid, 1, 0, grid.width, grid.height));
}

static const Hint *hints(const View *view)
{
    static const Hint HINTS[][8] = {
        [PANE_LIST] = {{ACTION_UP, "move"},
                       {ACTION_SUBJECT, "levels/players"},
                       {ACTION_SORT, "sort"},
                       {ACTION_SEARCH, "search"},
                       {ACTION_FILTER, "filter"},
                       {ACTION_COLUMNS, "columns"},
                       {ACTION_EXPORT, "export"}},
        [PANE_SCATTER] = {{ACTION_UP, ""},
                          {ACTION_LEFT, "point"},
                          {ACTION_X_AXIS, "across"},
                          {ACTION_Y_AXIS, "up"},
                          {ACTION_SUBJECT, "levels/players"},
                          {ACTION_SEARCH, "search"},
                          {ACTION_FILTER, "filter"}},
        [PANE_HISTOGRAMS] = {{ACTION_SUBJECT, "levels/players"},
                             {ACTION_LEFT, "more factors"},
                             {ACTION_EXPORT, "export"}},
        [PANE_FINDINGS] = {{ACTION_UP, "scroll"},
                           {ACTION_PAGE_DOWN, "page"},
                           {ACTION_SUBJECT, "levels/players"},
                           {ACTION_EXPORT, "export"}},
    };
    return HINTS[view->pane];
}

static void offer_axes(View *view, Action action)
{
    const Scatter *scatter = scatter_of(sheet_of(view));
    const bool across = action == ACTION_X_AXIS;
    Menu *menu = view_menu(view, action, across ? "Across" : "Up");
    for (size_t i = 0; i < scatter->table->column_count; i++) {
        const Column *column = &scatter->table->columns[i];
        if (!kind_is_text(column->kind))
            menu_add(menu, column->name, column->help,
                     i == (across ? scatter->x_column : scatter->y_column));
    }
}

static int steps_right(Action action)
{
    return (action == ACTION_RIGHT) - (action == ACTION_LEFT) +
           FAR_STEPS * ((action == ACTION_FAR_RIGHT) - (action == ACTION_FAR_LEFT));
}

static bool move_point(Sheet *sheet, Action action)
{
    const int right = steps_right(action);
    const int up = (action == ACTION_UP) - (action == ACTION_DOWN) +
                   FAR_STEPS / 2 * ((action == ACTION_PAGE_UP) - (action == ACTION_PAGE_DOWN));
    const size_t row = browser_row(&sheet->browser);
    if ((right || up) && row != LISTING_NONE)
        browser_go(&sheet->browser, scatter_step(scatter_of(sheet), row, right, up));
    return right || up;
}

static bool act_on_rows(FactorsView *self, Action action)
{
    View *view = &self->view;
    Sheet *sheet = sheet_of(view);
    if (action == ACTION_X_AXIS || action == ACTION_Y_AXIS)
        offer_axes(view, action);
    else if (action == ACTION_OPEN && current_version(self) != NO_ID)
        view_open_level(view, current_version(self));
    else if (view->pane == PANE_SCATTER && (action == ACTION_CLICK || move_point(sheet, action)))
        return true;
    else if (!browser_act(&sheet->browser, view, action))
        return false;
    else if (action == ACTION_BACK)
        forget_scatter(sheet);
    return true;
}

static bool act(View *view, Action action)
{
    FactorsView *self = (FactorsView *)view;
    if (action == ACTION_SUBJECT) {
        self->subject = self->subject == OF_LEVELS ? OF_PLAYERS : OF_LEVELS;
        return true;
    }
    if (!self->generation)
        return false;
    if (view->pane == PANE_FINDINGS)
        return pager_act(findings_of(self), action);
    if (view->pane != PANE_HISTOGRAMS)
        return act_on_rows(self, action);
    const int last = MAX(parameter_count(view) - SHOWN_PARAMETERS, 0);
    self->first_parameter = CLAMP(self->first_parameter + steps_right(action), 0, last);
    return steps_right(action) != 0;
}

static bool answer(View *view, Answer given, Error *error)
{
    Sheet *sheet = sheet_of(view);
    forget_scatter(sheet);
    if (given.action != ACTION_X_AXIS && given.action != ACTION_Y_AXIS)
        return browser_answer(&sheet->browser, given, error);
    *(given.action == ACTION_X_AXIS ? &sheet->x : &sheet->y) = text_label("%s", given.text);
    view->pane = PANE_SCATTER;
    return true;
}

/* The scatter plot and the histograms are drawn from the list, which is what they export. */
static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    FactorsView *self = (FactorsView *)view;
    if (view->pane == PANE_FINDINGS && self->generation)
        return pager_write(findings_of(self), config, stream, error);
    return browser_write(&sheet_of(view)->browser, config, stream, error);
}

static void close_view(View *view)
{
    FactorsView *self = (FactorsView *)view;
    for (size_t i = 0; i < COUNT_OF(self->sheets); i++) {
        set_table(&self->sheets[i], NULL);
        browser_free(&self->sheets[i].browser);
    }
}

const ViewType view_factors = {
    .name = "Factors",
    .about =
        "What the player model has learned. Every level and every player has a w, for how many "
        "attempts they take in general, and factors v1, v2 and so on, for how a level treats "
        "one kind of player unlike another. A line under the list says what each stands for "
        "in this game. In the scatter plot the arrows step from point to point, and the "
        "list's filter applies. Findings names the levels where skill matters most and least.",
    .panes = PANES,
    .size = sizeof(FactorsView),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .answer = answer,
    .write = write_view,
    .close = close_view,
};
