/* The demo game's players: who they are, and how they behave around each game that their bot plays.
 */
#ifndef SIM_PLAYERS_H
#define SIM_PLAYERS_H

#include "sim/levels.h"

enum {
    GRADES = 8,       /* of skill */
    BOOSTER_TAPS = 4, /* a booster makes the first few taps free */
    BOUGHT_MOVES = 5,
    SIM_DAYS = 112,
};

typedef struct {
    int number;
    double start;                  /* days after the launch */
    double skill, learning, knack; /* the knack is for obstacles; all in standard deviations */
    double boosts, buys;           /* chances an attempt, and a near miss */
    double impatience;             /* how readily failing drives them away; 1 on average */
    double rest;                   /* mean days between sessions */
    double plans_ahead; /* the share of their boosters that they choose before the first move */
    bool farms;         /* replays levels that they have won */
    bool from_ads, on_ios, in_b;
    const char *country;
} SimPlayer;

/* How one player meets one level. */
typedef struct {
    int grade;
    double boosts, buys;
    double leaves;   /* the chance of churning after any attempt */
    double gives_up; /* and after a failure besides */
    double days;     /* that an attempt takes on average, with rests */
} Manner;

SimPlayer sim_draw_player(uint64_t seed, int number);
Manner sim_manner(const SimSettings *settings, const SimPlayer *player, const SimLevel *levels,
                  int level);
double sim_focus(int grade);

/* The useful taps that players get out of a limit. Given more moves than the level was made for,
 * they make some idle ones; given fewer, they think longer and make each count for more. */
double sim_useful_taps(const SimLevel *level, int limit);

/* Adds all of a player's attempts to the batch. */
void sim_play_career(const SimSettings *settings, const SimLevel *levels, int number, Batch *batch);
void sim_describe_players(const SimSettings *settings, Attributes *table);

#endif
