/* Small games drawn from the player models' own assumptions, so that the truth is known. */
#ifndef TESTS_TOY_H
#define TESTS_TOY_H

#include "players/models/model.h"

enum { TOY_LEVELS = 64 }; /* at most */

typedef struct {
    uint32_t players, levels;
    uint32_t unplayed; /* so many of the last levels have no pairs */
    int patience;      /* attempts before a player gives up; 0 for never */
    double skipped;    /* the share of the pairs that are left out */
    double drift;      /* the spread of the players' change in log odds over the game */
} ToyRules;

/* Each side has one feature: a noisy measure of a player's weakness or of a level's hardness. */
typedef struct {
    ToyRules rules;
    double *weakness, *drift; /* by player */
    double hardness[TOY_LEVELS], sensitivity[TOY_LEVELS];
    Label ids[TOY_LEVELS];
    Item items[TOY_LEVELS];
    Pairs pairs;
    Features features;
    Training training;
} Toy;

Toy *toy_new(ToyRules rules);

/* Draws the pairs again, after a change to the truth or the rules. */
void toy_play(Toy *toy);
void toy_free(Toy *toy);

/* Of failing an attempt. */
double toy_log_odds(const Toy *toy, uint32_t player, uint32_t level);

/* Fails the test if the model cannot be trained. */
Model *toy_train(const Toy *toy, ModelKind kind, int factors, int sweeps);

/* For one of the toy's players, or for NO_ID. */
Prediction toy_predict(const Toy *toy, const Model *model, uint32_t player, uint32_t level);

#endif
