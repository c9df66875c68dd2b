#include "sim/playtest.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "data/counts/pairs.h"

static void playtest_level(Playtest *playtest, const Recipe *recipe, Random *random)
{
    for (int grade = 0; grade < GRADES; grade++) {
        uint16_t *won_by = playtest->won_by[grade];
        for (int game = 0; game < playtest->games; game++) {
            Board board;
            board_deal(&board, recipe, random);
            const bool won = board_play(&board, sim_focus(grade), PLAYTEST_MOVES);
            (won ? won_by : playtest->lost_at)[board.moves]++;
        }
        for (int moves = 1; moves <= PLAYTEST_MOVES; moves++)
            won_by[moves] += won_by[moves - 1];
    }
}

Playtest *playtest_levels(const SimSettings *settings, const SimLevel *levels, Stream stream,
                          int games, Progress *progress)
{
    Playtest *playtests = NEW(Playtest, settings->level_count);
    progress_begin(progress, "Playtesting", settings->level_count);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < settings->level_count; i++) {
        Random random = sim_stream(settings->seed, stream, i, 0);
        playtests[i].games = games;
        if (progress_advance(progress, 1))
            playtest_level(&playtests[i], &levels[i].recipe, &random);
    }
    return playtests;
}

static void add_counted(Batch *batch, Row row, Outcome outcome, int count)
{
    row.outcome = outcome;
    row.count = count;
    if (count)
        batch_add(batch, &row, NULL);
}

void playtest_rows(const Playtest *playtest, int level, Batch *batch)
{
    const Label id = text_label("%d", level + 1);
    Row row = ROW_EMPTY;
    row.level = names_add(&batch->levels, id.text, strlen(id.text));
    for (row.moves_used = 1; row.moves_used <= PLAYTEST_MOVES; row.moves_used++) {
        int wins = 0;
        for (int grade = 0; grade < GRADES; grade++) {
            const uint16_t *won_by = &playtest->won_by[grade][row.moves_used];
            wins += won_by[0] - won_by[-1];
        }
        add_counted(batch, row, OUTCOME_WIN, wins);
        add_counted(batch, row, OUTCOME_FAIL, playtest->lost_at[row.moves_used]);
    }
}

static void meet_level(Panel *panel)
{
    for (int i = 0; i < PANEL_SIZE; i++) {
        struct Panellist *member = &panel->members[i];
        member->manner = sim_manner(panel->settings, &member->player, panel->levels, panel->level);
    }
}

Panel *panel_new(const SimSettings *settings, const SimLevel *levels)
{
    Panel *panel = NEW(Panel, 1);
    panel->settings = settings;
    panel->levels = levels;
    for (int i = 0; i < PANEL_SIZE; i++) {
        const SimPlayer player = sim_draw_player(settings->seed, i);
        panel->members[i] =
            (struct Panellist){.player = player, .presence = 1, .day = player.start};
    }
    meet_level(panel);
    return panel;
}

static double win_chance(const Playtest *playtest, int grade, double taps)
{
    const double within = CLAMP(taps, 0, PLAYTEST_MOVES - 1), part = within - floor(within);
    const uint16_t *won_by = &playtest->won_by[grade][(int)within];
    return ((1 - part) * won_by[0] + part * won_by[1]) / playtest->games;
}

/* The chance that an attempt passes the level, with or without aid. */
static double pass_chance(const Playtest *playtest, const Manner *manner, double taps)
{
    const double unaided = win_chance(playtest, manner->grade, taps);
    const double boosted = win_chance(playtest, manner->grade, taps + BOOSTER_TAPS);
    const double bought = win_chance(playtest, manner->grade, taps + BOUGHT_MOVES);
    return unaided + manner->boosts * (boosted - unaided) + manner->buys * (bought - unaided);
}

/* Every attempt is the last with the same chance. */
static double expected_attempts(const Manner *manner, double pass)
{
    return 1 / (pass + (1 - pass) * (manner->leaves + manner->gives_up));
}

double panel_rate(const Panel *panel, const Playtest *playtest, double taps)
{
    double wins = 0, attempts = 0;
    for (int i = 0; i < PANEL_SIZE; i++) {
        const Manner *manner = &panel->members[i].manner;
        const double made = panel->members[i].presence * (1 - manner->boosts) *
                            expected_attempts(manner, pass_chance(playtest, manner, taps));
        attempts += made;
        wins += made * win_chance(playtest, manner->grade, taps);
    }
    return wins / attempts;
}

void panel_advance(Panel *panel, const Playtest *playtest)
{
    /* Never quite none, so that levels which nobody reaches still get a limit. */
    const double trace = 1e-9;
    for (int i = 0; i < PANEL_SIZE; i++) {
        struct Panellist *member = &panel->members[i];
        const double pass =
            pass_chance(playtest, &member->manner, panel->levels[panel->level].limit);
        const double attempts = expected_attempts(&member->manner, pass);
        const double stays = attempts * pass * (1 - member->manner.leaves);
        member->day += fmin(attempts, ATTEMPTS_CAP) * member->manner.days;
        member->presence = fmax(member->day < SIM_DAYS ? member->presence * stays : 0, trace);
    }
    if (++panel->level < panel->settings->level_count)
        meet_level(panel);
}
