/* One player at a time, cohorts and what lies ahead of them, and skill bands. */
#include <string.h>

#include "report/players/cohorts.h"
#include "report/players/factors.h"
#include "report/players/player.h"
#include "tui/widgets/browser.h"
#include "tui/widgets/pager.h"

enum { PANE_PLAYER, PANE_COHORTS, PANE_BANDS };
static const char *const PANES[] = {"Player", "Cohorts", "Skill bands", NULL};

typedef struct {
    View view;
    uint64_t insights_seen, predictor_seen, prospects_seen, cohorts_seen; /* generations */

    Browser players;
    bool own_columns; /* the user has chosen the list's */
    Pager player;
    size_t player_row; /* whose page that is */
    bool reading;      /* the keys scroll the page, not the list */

    Pager cohorts;

    int band_count, arm_count;
    SkillBands *bands;
    Table *summary;
    Browser banded;
} PlayersView;

static void forget_bands(PlayersView *self)
{
    browser_set(&self->banded, NULL);
    table_free(self->summary);
    skill_bands_free(self->bands);
    self->summary = NULL;
    self->bands = NULL;
}

static void deal_bands(PlayersView *self)
{
    const View *view = &self->view;
    forget_bands(self);
    self->bands = skill_bands_build(engine_insights(view->engine), self->band_count,
                                    self->arm_count, view->config->model.seed);
    self->summary = skill_bands_summary(self->bands);
    browser_set(&self->banded, skill_bands_table(self->bands));
}

/* Few, so that the player's page has room beside them. */
static void choose_columns(TextList *columns, const Prospects *prospects)
{
    const bool leaving = prospects && prospects->has_leaving;
    const bool buying = prospects && prospects->has_buying;
    list_free(columns);
    list_split(columns, leaving || buying ? "player percentile" : "player observed percentile",
               " ");
    if (leaving)
        list_add(columns, "leaves");
    if (buying)
        list_add(columns, "buys");
}

static void list_players(PlayersView *self)
{
    const Insights *insights = engine_insights(self->view.engine);
    const Prospects *prospects = engine_prospects(self->view.engine);
    if (!self->own_columns)
        choose_columns(&self->players.columns, prospects);
    pager_set(&self->player, NULL);
    Table *table = insights ? factors_player_table(insights, prospects, insights->players,
                                                   insights->player_count)
                            : NULL;
    /* Its usual title would push a chance off the list at 80 columns. */
    size_t percentile;
    Error absent;
    if (table && prospects && table_find(table, "percentile", &percentile, &absent))
        table->columns[percentile].title = "beats";
    Browser *list = &self->players;
    const bool untouched = list->cursor == 0 && !list->sort && !list->search && !self->reading;
    view_begin_work(&self->view, "Listing players");
    browser_set(list, table);
    /* Only active players have a chance of leaving. The highest are of those who have just gone. */
    if (table && untouched && prospects && prospects->has_leaving &&
        browser_sort(list, "leaves", &absent) && list->listing.count)
        browser_go(list, listing_row(&list->listing, 0));
}

static void refresh(View *view)
{
    PlayersView *self = (PlayersView *)view;
    const Insights *insights = engine_insights(view->engine);
    const Cohorts *cohorts = engine_cohorts(view->engine);
    if (self->band_count == 0)
        self->band_count = view->config->request.groups;
    if (prospects_are_possible(engine_slice(view->engine)))
        view_need(view, TASK_PROSPECTS);
    const bool new_prospects = view_changed(view, TASK_PROSPECTS, &self->prospects_seen);
    const bool new_insights = view_changed(view, TASK_INSIGHTS, &self->insights_seen);
    if (new_insights)
        forget_bands(self);
    if (new_insights || new_prospects)
        list_players(self);
    if (view_changed(view, TASK_PREDICTOR, &self->predictor_seen))
        pager_set(&self->player, NULL);
    if (view_changed(view, TASK_COHORTS, &self->cohorts_seen))
        pager_set(&self->cohorts, cohorts ? cohorts_page(cohorts) : NULL);
    if (view->pane == PANE_BANDS && insights && !self->bands)
        deal_bands(self);
}

/* The page of the player under the cursor; it is empty until the predictor is ready. */
static Pager *player_pager(PlayersView *self)
{
    const View *view = &self->view;
    const Insights *insights = engine_insights(view->engine);
    const Learner *predictor = engine_learner(view->engine, TASK_PREDICTOR);
    const size_t row = browser_row(&self->players);
    if (row == LISTING_NONE || !predictor) {
        pager_set(&self->player, NULL);
    } else if (!self->player.page || row != self->player_row) {
        pager_set(&self->player, player_page(insights, predictor, engine_prospects(view->engine),
                                             insights->players[row], &view->config->request));
        self->player_row = row;
    }
    return &self->player;
}

static void draw_player(PlayersView *self, Grid grid)
{
    const int width = listing_width(&self->players.listing);
    browser_draw(&self->players, &self->view, grid_cut_left(&grid, MIN(width, grid.width * 2 / 5)),
                 !self->reading);
    grid_fill(grid_cut_left(&grid, 1), GLYPH_UPRIGHT, self->reading ? STYLE_ACCENT : STYLE_FRAME);
    grid_cut_left(&grid, 1);
    if (view_await(&self->view, grid, TASK_PREDICTOR))
        pager_draw(player_pager(self), grid);
}

/* The summary stands beside the players if there is room, and otherwise above them. */
static void draw_bands(PlayersView *self, Grid grid)
{
    Listing summary = listing_open(self->summary);
    const int width = listing_width(&summary), lines = (int)summary.count + 1;
    const bool beside = width + 1 + listing_width(&self->banded.listing) <= grid.width;
    const Grid part =
        beside ? grid_cut_left(&grid, width) : grid_cut_top(&grid, MIN(lines, grid.height * 2 / 3));
    listing_draw(&summary, part, 0, LISTING_NONE);
    listing_close(&summary);
    grid_fill(beside ? grid_cut_left(&grid, 1) : grid_cut_top(&grid, 1),
              beside ? GLYPH_UPRIGHT : GLYPH_ACROSS, STYLE_FRAME);
    browser_draw(&self->banded, &self->view, grid, true);
}

static void draw(View *view, Grid grid)
{
    PlayersView *self = (PlayersView *)view;
    const Grid line = grid_cut_top(&grid, 1);
    view_draw_panes(view, grid_part(line, 1, 0, line.width, 1));
    if (!engine_slice(view->engine)->has.players)
        view_draw_without_players(
            grid, engine_slice(view->engine),
            "This view shows each player's skill, and the walls ahead of each cohort.");
    else if (factors_futility(engine_slice(view->engine)))
        view_draw_notice(grid, factors_futility(engine_slice(view->engine)));
    else if (!view_await(view, grid, view->pane == PANE_COHORTS ? TASK_COHORTS : TASK_INSIGHTS))
        return;
    else if (view->pane == PANE_PLAYER)
        draw_player(self, grid);
    else if (view->pane == PANE_BANDS)
        draw_bands(self, grid);
    else
        pager_draw(&self->cohorts, grid_part(grid, 1, 0, grid.width, grid.height));
}

static const Hint *hints(const View *view)
{
    static const Hint READING[] = {{ACTION_UP, "scroll"},
                                   {ACTION_PAGE_DOWN, "page"},
                                   {ACTION_BACK, "list"},
                                   {ACTION_EXPORT, "export"},
                                   {0}};
    static const Hint HINTS[][7] = {
        [PANE_PLAYER] = {{ACTION_UP, "player"},
                         {ACTION_SEARCH, "search"},
                         {ACTION_OPEN, "read on"},
                         {ACTION_SORT, "sort"},
                         {ACTION_FILTER, "filter"},
                         {ACTION_EXPORT, "export"}},
        [PANE_COHORTS] = {{ACTION_UP, "scroll"},
                          {ACTION_PAGE_DOWN, "page"},
                          {ACTION_GROUP_BY, "by skill or attribute"},
                          {ACTION_EXPORT, "export"}},
        [PANE_BANDS] = {{ACTION_EXPORT, "export"},
                        {ACTION_GROUP_BY, "bands and A/B samples"},
                        {ACTION_SEARCH, "search"},
                        {ACTION_FILTER, "filter"},
                        {ACTION_SORT, "sort"}},
    };
    const bool reading = view->pane == PANE_PLAYER && ((const PlayersView *)view)->reading;
    return reading ? READING : HINTS[view->pane];
}

static bool act_on_player(PlayersView *self, Action action)
{
    const bool enters = action == ACTION_OPEN || action == ACTION_RIGHT;
    if (enters || (self->reading && (action == ACTION_BACK || action == ACTION_LEFT))) {
        self->reading = enters && player_pager(self)->page;
        self->player.first *= enters;
        return true;
    }
    return (self->reading && pager_act(&self->player, action)) ||
           browser_act(&self->players, &self->view, action);
}

static void offer_cohorts(View *view)
{
    const Cohorts *cohorts = engine_cohorts(view->engine);
    Menu *menu = view_menu(view, ACTION_GROUP_BY, "Group players by");
    TextList choices = {0};
    grouping_choices(engine_slice(view->engine), &choices);
    for (size_t i = 0; i < choices.count; i++)
        menu_add(menu, choices.items[i], NULL,
                 cohorts && strcmp(cohorts_by(cohorts), choices.items[i]) == 0);
    list_free(&choices);
}

static void ask_bands(PlayersView *self)
{
    const Label now = self->arm_count ? text_label("%d %d", self->band_count, self->arm_count)
                                      : text_label("%d", self->band_count);
    view_ask(&self->view, ACTION_GROUP_BY, "Skill bands", now.text,
             "how many bands, and then how many A/B samples to deal them into, if any: 5 2");
}

static bool act(View *view, Action action)
{
    PlayersView *self = (PlayersView *)view;
    if (view->pane == PANE_PLAYER)
        return act_on_player(self, action);
    if (action != ACTION_GROUP_BY)
        return view->pane == PANE_COHORTS ? pager_act(&self->cohorts, action)
                                          : browser_act(&self->banded, view, action);
    if (view->pane == PANE_COHORTS)
        offer_cohorts(view);
    else
        ask_bands(self);
    return true;
}

/* The numbers are read as --groups and --arms are. */
static bool choose_bands(PlayersView *self, const char *text, Error *error)
{
    TextList words = {0};
    Config asked;
    list_split(&words, text, " ,");
    config_init(&asked);
    const bool ok = (words.count == 1 || words.count == 2 ||
                     error_set(error, ERROR_USAGE, "write one number or two, such as 5 2")) &&
                    config_set(&asked, "groups", words.items[0], error) &&
                    (words.count == 1 || config_set(&asked, "arms", words.items[1], error));
    if (ok) {
        self->band_count = asked.request.groups;
        self->arm_count = asked.request.arms;
        forget_bands(self);
        self->view.fresh = false;
    }
    config_free(&asked);
    list_free(&words);
    return ok;
}

static bool answer(View *view, Answer given, Error *error)
{
    PlayersView *self = (PlayersView *)view;
    self->own_columns |= view->pane == PANE_PLAYER && given.action == ACTION_COLUMNS;
    if (given.action != ACTION_GROUP_BY)
        return browser_answer(view->pane == PANE_BANDS ? &self->banded : &self->players, given,
                              error);
    if (view->pane == PANE_BANDS)
        return choose_bands(self, given.text, error);
    engine_set_cohorts(view->engine, given.text);
    self->cohorts.first = 0;
    view->fresh = false;
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    PlayersView *self = (PlayersView *)view;
    if (view->pane == PANE_COHORTS)
        return pager_write(&self->cohorts, config, stream, error);
    if (view->pane == PANE_PLAYER && self->reading)
        return pager_write(player_pager(self), config, stream, error);
    return browser_write(view->pane == PANE_BANDS ? &self->banded : &self->players, config, stream,
                         error);
}

static void close_view(View *view)
{
    PlayersView *self = (PlayersView *)view;
    forget_bands(self);
    browser_free(&self->banded);
    browser_free(&self->players);
    pager_set(&self->player, NULL);
    pager_set(&self->cohorts, NULL);
}

const ViewType view_players = {
    .name = "Players",
    .about =
        "Search for a player to see their skill, and their attempts beside the model's, "
        "including the levels ahead of them. For a player who is still active, 'leave' and 'buy' "
        "are their chances of leaving, and of buying moves, within their next levels. Those "
        "most likely to stay come first: reverse the order to see who is at risk. Cohorts compares "
        "groups of players and shows the "
        "walls that each is about to meet. Skill bands sorts the players into groups of equal "
        "size, for tournaments, and can deal them into A/B samples of equal skill to export.",
    .panes = PANES,
    .size = sizeof(PlayersView),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .answer = answer,
    .write = write_view,
    .close = close_view,
};
