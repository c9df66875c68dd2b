/* A second simulated game, whose players can react to a limit. It shares no form with the crowd,
 * the demo or the benchmarks' generator: an attempt makes steady progress plus a random walk, some
 * boards are bad, and each level reacts and counts its goal in its own way. The true rates are
 * known. */
#ifndef TESTS_PUZZLE_H
#define TESTS_PUZZLE_H

#include "moves/model.h"
#include "support/sample.h"

typedef enum {
    GOAL_ABSENT,
    GOAL_SHARE,
    GOAL_PIECES, /* a count, whose total the levels table gives */
    GOAL_BARE,   /* the same with no such table */
    GOAL_NOISE,  /* it says nothing of the attempt */
} GoalKind;

typedef struct {
    int levels, players, seed;
    int changes; /* levels whose limit changed by 2 to 5 moves, on one of three days */
    int way;     /* 1 if they were all rises, and -1 if all cuts */
    bool chosen; /* instead, the levels that had looked hardest and easiest are changed */
    GoalKind goal;
    double waste;     /* the mean share of a change of limit that players take up by their effort */
    double linger;    /* the share of winners who play on for a few of their spare moves */
    double idle;      /* the share of their spare moves that all winners use up */
    double squander;  /* the share of winners who use up any share of their spare moves */
    double urgency;   /* the last moves before the limit get this share more done */
    double resign;    /* the share of those who are well behind that end it early, as a failure */
    double buy;       /* the chance of buying 3 moves when nearly there */
    double newcomers; /* the rise in skill from the first player to the last, in its own spread */
    double
        influx;   /* the changes ship on one day, and those who join from then are so much better */
    double patch; /* the changes ship on one day, when progress quickens by this share */
    bool anonymous, hide_moves;
} Puzzle;

/* Plays the game into the sample, and returns its model. */
MoveModel *puzzle_model(const Puzzle *puzzle, Sample *sample);

/* Means over the levels that have a forecast. */
typedef struct {
    double error, bias, coverage;
    int levels;
} PuzzleScore;

PuzzleScore puzzle_score(const Puzzle *puzzle, const MoveModel *model, int delta);

#endif
