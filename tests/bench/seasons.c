/* seasons [SEEDS]: how often a game-wide step is found in simulated games with one and without, and
 * how far the rates lie from those of honest first clears. Prints lines of "what|figure|beside". */
#include <gsl/gsl_errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "support/season.h"

enum { PLAYERS = 3000, DAY = 33 };

static const struct {
    const char *name;
    Season season;
} GAMES[] = {
    {"nothing happens", {.players = PLAYERS}},
    {"nothing happens, 300 players", {.players = 300}},
    {"weaker players join", {.players = PLAYERS, .weaker = 0.15, .weaker_day = DAY}},
    {"weaker players join, unnamed",
     {.players = PLAYERS, .anonymous = true, .weaker = 0.15, .weaker_day = DAY}},
    {"a launch, with learning", {.players = PLAYERS, .launch = true, .learning = 0.15}},
    {"easier weekends", {.players = PLAYERS, .weekend = 0.05}},
    {"a slow drift", {.players = PLAYERS, .drift = 0.1}},
    {"a three-day event",
     {.players = PLAYERS, .patch = 0.1, .patch_day = DAY, .patch_end = DAY + 3}},
    {"patch of 10%", {.players = PLAYERS, .patch = 0.1, .patch_day = DAY}},
    {"patch of -5%, at noon", {.players = PLAYERS, .patch = -0.05, .patch_day = DAY + 0.5}},
    {"patch of 10%, unnamed",
     {.players = PLAYERS, .anonymous = true, .patch = 0.1, .patch_day = DAY}},
    {"patch of 10%, weaker players join",
     {.players = PLAYERS, .patch = 0.1, .patch_day = DAY, .weaker = 0.1, .weaker_day = DAY}},
    {"weaker players join, half the limits change",
     {.players = PLAYERS, .weaker = 0.15, .weaker_day = DAY, .retuned = SEASON_LEVELS / 2}},
    {"patch of -10%, weaker players join, half the limits change",
     {.players = PLAYERS,
      .patch = -0.1,
      .patch_day = DAY,
      .weaker = 0.15,
      .weaker_day = DAY,
      .retuned = SEASON_LEVELS / 2}},
    {"patch of 10%, two days ago",
     {.players = PLAYERS, .patch = 0.1, .patch_day = SEASON_DAYS - 2}},
};

static void count_steps(const char *name, Season season, int seeds)
{
    int found = 0, dated = 0;
    for (season.seed = 1; season.seed <= (uint64_t)seeds; season.seed++) {
        Sample *sample = season_play(season, NULL);
        const Time step = sample_slice(sample, "")->step.time;
        found += step != TIME_NONE;
        dated += step != TIME_NONE && floor(season_day(step)) == floor(season.patch_day);
        sample_free(sample);
    }
    printf("%s: a step is named in|%d of %d|", name, found, seeds);
    if (season.patch != 0 && season.patch_end == 0)
        printf("on its day in %d", dated);
    putchar('\n');
}

static void measure_first_clears(int seeds)
{
    double ours = 0, all = 0;
    int64_t cheats = 0;
    Season season = {
        .players = PLAYERS, .farmers = PLAYERS * 3 / 100, .cheats = 8, .cheating = 0.5};
    for (season.seed = 1; season.seed <= (uint64_t)seeds; season.seed++) {
        Tally honest[SEASON_LEVELS] = {0};
        Sample *sample = season_play(season, honest);
        const Slice *slice = sample_slice(sample, "");
        cheats += slice->cheats.players;
        ours = fmax(ours, season_worst_gap(slice, honest));
        all =
            fmax(all, season_worst_gap(sample_slice(sample, "count-replays count-cheats"), honest));
        sample_free(sample);
    }
    printf("3%% farmers and 8 cheats: worst level's gap|%.2f points|counting all %.1f\n",
           100 * ours, 100 * all);
    printf("3%% farmers and 8 cheats: set aside|%.1f players|\n", (double)cheats / seeds);
}

int main(int argc, char *argv[])
{
    const int seeds = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 10;
    gsl_set_error_handler_off();
    for (size_t i = 0; i < COUNT_OF(GAMES); i++)
        count_steps(GAMES[i].name, GAMES[i].season, seeds);
    measure_first_clears(seeds);
    return 0;
}
