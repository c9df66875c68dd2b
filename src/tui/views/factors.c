/* What the factors find, then those of levels or of players as a list and as charts. */
#include "report/players/factors.h"
#include "render/write.h"
#include "report/players/findings.h"
#include "report/players/meanings.h"
#include "tui/views/factor_findings.h"
#include "tui/views/factor_notes.h"
#include "tui/views/factor_sheet.h"
#include "tui/views/views.h"
#include "tui/widgets/scroll.h"

enum { PANE_FINDINGS, PANE_LIST, PANE_SCATTER, PANE_HISTOGRAMS, PANE_DETAILS };
static const char *const PANES[] = {"Findings", "List", "Scatter", "Histograms", "Details", NULL};

enum {
    SHOWN_PARAMETERS = 3, /* w, v1 and v2, unless the user scrolls to others */
    WIDE = 140,           /* cells across, for a scatter plot beside the list */
    STACKED_LINES = 12,   /* the least for histograms one above another */
};

typedef struct {
    View view;
    uint64_t generation;
    Subject subject;
    int first_parameter;
    bool own_columns; /* the user has chosen the levels' */
    FindingList findings;
    const FactorFinding *opened; /* whose levels and players are listed; NULL for all */
    Sheet sheets[2];             /* by Subject */
} FactorsView;

static Sheet *sheet_of(View *view)
{
    FactorsView *self = (FactorsView *)view;
    return &self->sheets[self->subject];
}

/* What a designer reads comes first, and the factors behind it last. */
static void choose_columns(TextList *columns, const Insights *insights)
{
    const Slice *slice = insights->slice;
    list_free(columns);
    list_add(columns, "level");
    if (slice->live_count > slice->level_count)
        list_add(columns, "version");
    if (attributes_find(&slice->game->level_table, "label"))
        list_add(columns, "label");
    list_split(columns, "observed attempts weak strong sure", " ");
    for (int parameter = 0; parameter <= insights->factors->factors; parameter++)
        list_add(columns, "%s", parameter_name(parameter).text);
}

/* Lists a finding's levels and players, or all of either where it has none. */
static void list_finding(FactorsView *self, const FactorFinding *finding)
{
    const Insights *insights = engine_insights(self->view.engine);
    Sheet *levels = &self->sheets[OF_LEVELS], *players = &self->sheets[OF_PLAYERS];
    const bool some_levels = finding && finding->level_count,
               some_players = finding && finding->player_count;
    self->opened = finding;
    if (!insights) {
        sheet_set_table(levels, NULL);
        sheet_set_table(players, NULL);
        return;
    }
    levels->listed = some_levels ? finding->levels : insights->slice->live;
    players->listed = some_players ? finding->players : insights->players;
    if (!self->own_columns)
        choose_columns(&levels->browser.columns, insights);
    sheet_set_table(levels, factors_level_table(insights, levels->listed,
                                                some_levels ? finding->level_count
                                                            : insights->slice->live_count));
    sheet_set_table(players, factors_player_table(insights, NULL, players->listed,
                                                  some_players ? finding->player_count
                                                               : insights->player_count));
}

static void refresh(View *view)
{
    FactorsView *self = (FactorsView *)view;
    if (view_changed(view, TASK_INSIGHTS, &self->generation)) {
        self->first_parameter = 0;
        self->findings = (FindingList){0};
        list_finding(self, NULL);
    } else if (self->opened && view->pane == PANE_FINDINGS) {
        list_finding(self, NULL);
    }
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

static Pager *details_of(FactorsView *self)
{
    Pager *pager = &sheet_of(&self->view)->details;
    if (!pager->page)
        pager_set(pager, factors_page(engine_insights(self->view.engine), self->subject));
    return pager;
}

/* One line on what the parameters in sight stand for. */
static void draw_meanings(const FactorsView *self, Grid line, int first)
{
    int x = 1;
    for (int i = first; i < MIN(first + SHOWN_PARAMETERS, parameter_count(&self->view)); i++) {
        char *brief = meaning_brief(engine_insights(self->view.engine), self->subject, i);
        x = grid_printf(line, x, 0, STYLE_DIM, "%s%s", i > first ? " · " : "", brief);
        free(brief);
    }
}

/* The version under the cursor; NO_ID among players, or in an empty list. */
static uint32_t current_version(FactorsView *self)
{
    const size_t row = browser_row(&sheet_of(&self->view)->browser);
    const bool level = self->subject == OF_LEVELS && row != LISTING_NONE;
    return level ? self->sheets[OF_LEVELS].listed[row] : NO_ID;
}

static void draw_list(FactorsView *self, Grid grid)
{
    Sheet *sheet = sheet_of(&self->view);
    const Insights *insights = engine_insights(self->view.engine);
    draw_meanings(self, grid_cut_bottom(&grid, 1), 0);
    factor_notes_draw_units(insights, self->subject, &grid);
    factor_notes_draw_level(insights, current_version(self), &grid);
    grid_fill(grid_cut_bottom(&grid, 1), GLYPH_ACROSS, STYLE_FRAME);
    const int spare = grid.width - listing_width(&sheet->browser.listing);
    if (grid.width >= WIDE) {
        Grid right = grid_cut_right(&grid, MAX(spare, grid.width * 2 / 5));
        grid_fill(grid_cut_left(&right, 1), GLYPH_UPRIGHT, STYLE_FRAME);
        chart_draw(sheet_scatter(sheet)->chart,
                   grid_part(right, 1, 0, right.width - 2, right.height));
    }
    browser_draw(&sheet->browser, &self->view, grid, true);
}

static void draw_histograms(FactorsView *self, Grid grid)
{
    const int count = MIN(SHOWN_PARAMETERS, parameter_count(&self->view));
    draw_meanings(self, grid_cut_bottom(&grid, 1), self->first_parameter);
    const int lines = grid.height / count;
    const bool stacked = lines >= STACKED_LINES;
    for (int i = 0; i < count; i++) {
        const Grid part =
            stacked ? grid_cut_top(&grid, lines) : grid_cut_left(&grid, grid.width / (count - i));
        chart_draw(histogram_of(self, self->first_parameter + i),
                   grid_part(part, 1, 0, part.width - 2, part.height));
    }
}

static Label title_of(const FactorsView *self)
{
    const char *whose = self->subject == OF_LEVELS ? "levels" : "players";
    const FactorFinding *opened = self->opened;
    if (!opened || self->view.pane > PANE_SCATTER ||
        !(self->subject == OF_LEVELS ? opened->level_count : opened->player_count))
        return text_label("of %s ", whose);
    return text_label("%s of finding %zu ", whose, self->findings.cursor + 1);
}

static void draw(View *view, Grid grid)
{
    FactorsView *self = (FactorsView *)view;
    const Grid line = grid_cut_top(&grid, 1);
    view_draw_panes(view, grid_part(line, 1, 0, line.width, 1));
    if (view->pane != PANE_FINDINGS)
        grid_text_right(line, 0, STYLE_TITLE, title_of(self).text);
    if (!engine_slice(view->engine)->has.players)
        view_draw_without_players(
            grid, engine_slice(view->engine),
            "This view shows where skill matters, and which levels play alike.");
    else if (factors_futility(engine_slice(view->engine)))
        view_draw_notice(grid, factors_futility(engine_slice(view->engine)));
    else if (!view_await(view, grid, TASK_INSIGHTS))
        return;
    else if (view->pane == PANE_FINDINGS)
        finding_list_draw(&self->findings, engine_insights(view->engine), grid);
    else if (view->pane == PANE_LIST)
        draw_list(self, grid);
    else if (view->pane == PANE_SCATTER)
        sheet_draw_scatter(sheet_of(view), grid);
    else if (view->pane == PANE_HISTOGRAMS)
        draw_histograms(self, grid);
    else
        pager_draw(details_of(self), grid_part(grid, 1, 0, grid.width, grid.height));
}

static const Hint *hints(const View *view)
{
    static const Hint HINTS[][8] = {
        [PANE_FINDINGS] = {{ACTION_UP, "finding"},
                           {ACTION_OPEN, "its levels"},
                           {ACTION_SUBJECT, "its players"},
                           {ACTION_NEXT_PANE, "all levels"},
                           {ACTION_EXPORT, "export"}},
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
        [PANE_DETAILS] = {{ACTION_UP, "scroll"},
                          {ACTION_PAGE_DOWN, "page"},
                          {ACTION_SUBJECT, "levels/players"},
                          {ACTION_EXPORT, "export"}},
    };
    static const Hint NO_FINDINGS[] = {{ACTION_NEXT_PANE, "all levels"}, {0}};
    const Insights *insights = engine_insights(view->engine);
    const bool empty = view->pane == PANE_FINDINGS && (!insights || !insights->findings.count);
    return empty ? NO_FINDINGS : HINTS[view->pane];
}

static bool open_finding(FactorsView *self, Subject subject)
{
    const FactorFindings *findings = &engine_insights(self->view.engine)->findings;
    if (!findings->count)
        return false;
    const FactorFinding *finding = &findings->items[self->findings.cursor];
    self->subject = !finding->level_count    ? OF_PLAYERS
                    : !finding->player_count ? OF_LEVELS
                                             : subject;
    self->view.pane = PANE_LIST;
    list_finding(self, finding);
    for (size_t i = 0; i < COUNT_OF(self->sheets); i++)
        browser_act(&self->sheets[i].browser, &self->view, ACTION_FIRST);
    return true;
}

static bool act_on_findings(FactorsView *self, Action action)
{
    if (action == ACTION_OPEN || action == ACTION_SUBJECT)
        return open_finding(self, action == ACTION_OPEN ? OF_LEVELS : OF_PLAYERS);
    return scroll_move(&self->findings.cursor, engine_insights(self->view.engine)->findings.count,
                       1, action);
}

static bool close_finding(FactorsView *self)
{
    self->view.pane = PANE_FINDINGS;
    self->subject = OF_LEVELS;
    list_finding(self, NULL);
    return true;
}

static void open_player(FactorsView *self, size_t row)
{
    View *players = view_find(self->view.screen, &view_players);
    const Answer jump = {ACTION_JUMP, table_get(sheet_of(&self->view)->browser.table, row, 0).text,
                         0};
    Error error;
    players->pane = 0;
    view_visit(self->view.screen, &view_players);
    if (!view_players.answer(view_refresh(players), jump, &error))
        view_say(players, STYLE_WARNING, "%s", error.message);
}

static bool act_on_rows(FactorsView *self, Action action)
{
    View *view = &self->view;
    Sheet *sheet = sheet_of(view);
    if (action == ACTION_X_AXIS || action == ACTION_Y_AXIS)
        sheet_offer_axes(sheet, view, action);
    else if (action == ACTION_OPEN && current_version(self) != NO_ID)
        view_open_level(view, current_version(self));
    else if (action == ACTION_OPEN && browser_row(&sheet->browser) != LISTING_NONE)
        open_player(self, browser_row(&sheet->browser));
    else if (view->pane == PANE_SCATTER &&
             (action == ACTION_CLICK || sheet_move_point(sheet, action)))
        return true;
    else if (!browser_act(&sheet->browser, view, action))
        return action == ACTION_BACK && self->opened && close_finding(self);
    else if (action == ACTION_BACK)
        sheet_forget_scatter(sheet);
    return true;
}

static bool act(View *view, Action action)
{
    FactorsView *self = (FactorsView *)view;
    if (view->pane == PANE_FINDINGS)
        return self->generation && act_on_findings(self, action);
    if (action == ACTION_SUBJECT) {
        self->subject = self->subject == OF_LEVELS ? OF_PLAYERS : OF_LEVELS;
        return true;
    }
    if (!self->generation)
        return false;
    if (view->pane == PANE_DETAILS)
        return pager_act(details_of(self), action);
    if (view->pane != PANE_HISTOGRAMS)
        return act_on_rows(self, action);
    const int last = MAX(parameter_count(view) - SHOWN_PARAMETERS, 0);
    self->first_parameter = CLAMP(self->first_parameter + sheet_steps_right(action), 0, last);
    return sheet_steps_right(action) != 0;
}

static bool answer(View *view, Answer given, Error *error)
{
    FactorsView *self = (FactorsView *)view;
    Sheet *sheet = sheet_of(view);
    sheet_forget_scatter(sheet);
    self->own_columns |= given.action == ACTION_COLUMNS && self->subject == OF_LEVELS;
    if (given.action != ACTION_X_AXIS && given.action != ACTION_Y_AXIS)
        return browser_answer(&sheet->browser, given, error);
    *(given.action == ACTION_X_AXIS ? &sheet->x : &sheet->y) = text_label("%s", given.text);
    view->pane = PANE_SCATTER;
    return true;
}

/* The listed rows with the columns that the command gives, rather than the screen's few. */
static bool write_usual_columns(Listing rows, const OutputConfig *config, FILE *stream,
                                Error *error)
{
    Listing usual = listing_open(rows.table);
    rows.columns = usual.columns;
    rows.column_count = usual.column_count;
    const bool written = write_listing(&rows, config, stream, error);
    listing_close(&usual);
    return written;
}

/* The scatter plot and the histograms are drawn from the list, which is what they export. */
static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    FactorsView *self = (FactorsView *)view;
    OutputConfig output = *config;
    char findings[] = "findings";
    output.section = view->pane == PANE_FINDINGS ? findings : config->section;
    if ((view->pane == PANE_FINDINGS || view->pane == PANE_DETAILS) && self->generation)
        return pager_write(details_of(self), &output, stream, error);
    if (self->subject == OF_LEVELS && !self->own_columns && self->generation)
        return write_usual_columns(sheet_of(view)->browser.listing, config, stream, error);
    return browser_write(&sheet_of(view)->browser, config, stream, error);
}

static void close_view(View *view)
{
    FactorsView *self = (FactorsView *)view;
    for (size_t i = 0; i < COUNT_OF(self->sheets); i++) {
        sheet_set_table(&self->sheets[i], NULL);
        browser_free(&self->sheets[i].browser);
    }
}

const ViewType view_factors = {
    .name = "Factors",
    .about = "Which kinds of level are hard, and for which players. Open a finding to list its "
             "levels or "
             "its players, and go back for all of them. Under the list is what makes a level "
             "harder or easier than those around it. "
             "Every level and player has a w, for how many "
             "attempts they take in general, and factors v1, v2 and so on, for how a level treats "
             "one kind of player unlike another. 'To pass' counts every attempt up to a first win, "
             "so it is lower than the unaided attempts a win that the Levels and Curve views show.",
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
