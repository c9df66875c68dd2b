/* The forecast on the tests' own reacting game, for reactions.sh. Each line is
 * NAME|CHANGE|error; coverage|the error had no reaction been learnt. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "support/puzzle.h"

enum { SEEDS = 5, LEVELS = 100, PLAYERS = 3000, CHANGES = 20 };

static const struct {
    const char *name;
    Puzzle puzzle;
} GAMES[] = {
    {"no reaction", {.changes = CHANGES, .goal = GOAL_SHARE, .buy = 0.2}},
    {"stronger newcomers", {.changes = CHANGES, .goal = GOAL_PIECES, .buy = 0.2, .newcomers = 2}},
    {"goal_left is noise", {.changes = CHANGES, .goal = GOAL_NOISE, .buy = 0.2}},
    {"a patch", {.changes = CHANGES, .goal = GOAL_BARE, .buy = 0.2, .patch = 0.1}},
    {"an influx that day", {.changes = CHANGES, .way = -1, .goal = GOAL_SHARE, .influx = 1.5}},
    {"extremes changed", {.chosen = true, .goal = GOAL_SHARE}},
    {"extremes changed, 150 players", {.players = 150, .chosen = true}},
    {"urgency", {.changes = CHANGES, .goal = GOAL_PIECES, .buy = 0.2, .urgency = 0.4}},
    {"urgency, no goal_left", {.changes = CHANGES, .urgency = 0.4}},
    {"resigning", {.changes = CHANGES, .goal = GOAL_SHARE, .buy = 0.2, .resign = 0.5}},
    {"resigning, no changes", {.goal = GOAL_SHARE, .buy = 0.2, .resign = 0.5}},
    {"effort", {.changes = CHANGES, .goal = GOAL_PIECES, .buy = 0.2, .waste = 0.35}},
    {"effort and a patch", {.changes = CHANGES, .goal = GOAL_SHARE, .waste = 0.35, .patch = 0.1}},
    {"effort, no players", {.changes = CHANGES, .waste = 0.35, .newcomers = 2, .anonymous = true}},
    {"effort, only rises", {.changes = CHANGES, .way = 1, .waste = 0.35}},
    {"effort, only cuts, an influx", {.changes = CHANGES, .way = -1, .waste = 0.35, .influx = 1.5}},
    {"effort, no moves", {.changes = CHANGES, .waste = 0.35, .hide_moves = true}},
    {"effort, no moves, 4 changes", {.changes = 4, .waste = 0.35, .hide_moves = true}},
    {"slight effort", {.changes = CHANGES, .goal = GOAL_SHARE, .waste = 0.1}},
    {"effort, 3 changes", {.changes = 3, .goal = GOAL_SHARE, .waste = 0.35}},
    {"lingering", {.changes = CHANGES, .goal = GOAL_SHARE, .buy = 0.2, .linger = 0.6}},
    {"lingering, pieces", {.changes = CHANGES, .goal = GOAL_PIECES, .linger = 0.6}},
    {"lingering, bare counts", {.changes = CHANGES, .goal = GOAL_BARE, .buy = 0.2, .linger = 0.6}},
    {"lingering, no goal_left", {.changes = CHANGES, .linger = 0.6}},
    {"lingering, no changes", {.goal = GOAL_SHARE, .buy = 0.2, .linger = 0.6}},
    {"lingering, neither", {.linger = 0.6}},
    {"squandering", {.changes = CHANGES, .goal = GOAL_SHARE, .buy = 0.2, .squander = 0.4}},
    {"squandering, neither", {.squander = 0.4}},
    {"idling", {.changes = CHANGES, .goal = GOAL_PIECES, .buy = 0.2, .idle = 0.4}},
    {"idling, no goal_left", {.changes = CHANGES, .idle = 0.4}},
    {"idling, no changes", {.goal = GOAL_SHARE, .buy = 0.2, .idle = 0.4}},
    {"idling, neither", {.idle = 0.4}},
};

static void measure(const char *name, Puzzle puzzle)
{
    PuzzleScore heard[2] = {{0}}, deaf[2] = {{0}};
    puzzle.levels = LEVELS;
    puzzle.players = puzzle.players ? puzzle.players : PLAYERS;
    for (puzzle.seed = 1; puzzle.seed <= SEEDS; puzzle.seed++) {
        Sample *sample = sample_new();
        MoveModel *model = puzzle_model(&puzzle, sample), unheard = *model;
        unheard.shipped.reaction = (Reaction){.prior.inflation = 1};
        for (int down = 0; down < 2; down++) {
            const PuzzleScore score = puzzle_score(&puzzle, model, down ? -5 : 5);
            heard[down].error += 100 * score.error / SEEDS;
            heard[down].coverage += 100 * score.coverage / SEEDS;
            deaf[down].error += 100 * puzzle_score(&puzzle, &unheard, down ? -5 : 5).error / SEEDS;
        }
        moves_free(model);
        sample_free(sample);
    }
    for (int down = 0; down < 2; down++)
        printf("%s|%+d|%.2f; %.0f%%|%s\n", name, down ? -5 : 5, heard[down].error,
               heard[down].coverage,
               puzzle.hide_moves ? "" : text_label("%.2f", deaf[down].error).text);
    fflush(stdout);
}

/* With an argument, only the games whose names contain it. */
int main(int argc, char **argv)
{
    for (size_t i = 0; i < COUNT_OF(GAMES); i++)
        if (argc < 2 || strstr(GAMES[i].name, argv[1]))
            measure(GAMES[i].name, GAMES[i].puzzle);
    return 0;
}
