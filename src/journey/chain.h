/* The journey's model, and the step that takes a crowd of players through one level of it.
 *
 * An event's rate is a level's rate times a factor for the kind of player. The level's rate follows
 * its difficulty, that of the levels just before it, and its place. Within a kind, impatience has a
 * gamma distribution (Vaupel, Manton and Stallard, "The Impact of Heterogeneity in Individual
 * Frailty on the Dynamics of Mortality"): each level takes the most impatient first, so many of
 * those whom an easier level saves are lost a little later. */
#ifndef JOURNEY_CHAIN_H
#define JOURNEY_CHAIN_H

#include <math.h>

#include "journey/events.h"
#include "journey/journey.h"
#include "journey/step.h"

enum { SKILLS = 8, SPENDERS = 3, KINDS = SKILLS * SPENDERS };

/* What events may follow, where f is the chance that a usual player's unaided attempt fails. */
typedef enum {
    STRAIN_LOG_FAILING, /* log f */
    STRAIN_LOG_TRIES,   /* -log(1 - f) */
    STRAIN_FAILING,     /* f */
    STRAIN_RECENT,      /* the share of failures among the last few attempts before the level */
    STRAIN_COUNT,
} Strain;

/* How fast a strain rises with the log odds of failing, where that rises on every level. */
static inline double strain_by_log_odds(Strain strain, double failing)
{
    if (strain == STRAIN_LOG_FAILING)
        return 1 - failing;
    return strain == STRAIN_LOG_TRIES ? failing : failing * (1 - failing);
}

/* The players who come to one place. */
typedef struct {
    double share[KINDS];      /* of those who set out */
    double impatience[KINDS]; /* the mean among those still playing; 1 at the first level */
    double recent;            /* STRAIN_RECENT */
} Crowd;

/* A number for each kind, for a failure and for a win. Floats make the passes twice as fast. */
typedef struct {
    float fail[KINDS], win[KINDS];
} ByOutcome;

/* A version as it is today. One with no attempts has the rates of a usual level. */
typedef struct {
    bool played;
    double rate[EVENT_COUNT];
    double deviation[EVENT_COUNT]; /* of the log of each rate */
    double strain[STRAIN_COUNT];
    double weakness;         /* the mean factor for failing among its winners */
    ByOutcome likelihood[2]; /* the log, of an attempt that was not watched and of one that was */
} LevelRates;

/* How players respond: as estimated, or with one source of doubt moved by a standard deviation. */
typedef struct {
    double slope[EVENT_COUNT][STRAIN_COUNT]; /* of the log of each rate */
    double impatience_variance;
    bool linked;        /* false holds the chance of leaving at a level, however hard it is made */
    double shared_miss; /* moves each forecast rate by this many of its standard deviations */
    uint32_t scatter;   /* above 0, one pattern of the errors that levels do not share */
} Response;

enum { SCATTERS = 6, MOST_DOUBTS = EVENT_COUNT * (STRAIN_COUNT + 1) + 1 + SCATTERS };

struct JourneyModel {
    double share[KINDS], factor[EVENT_COUNT][KINDS];
    LevelRates *levels;            /* by version */
    double (*places)[EVENT_COUNT]; /* by position: what it adds to the log of each rate */
    Crowd *crowds;                 /* by position, up to and including the journey's length */
    Response response, doubts[MOST_DOUBTS];
    int doubt_count;
    Response rival; /* where the journey is disputed */
};

/* A completion rate as log odds of failing, kept finite by the attempts that it rests on. */
double chain_difficulty(const Journey *journey, uint32_t version, double rate);

/* Fills in all but STRAIN_RECENT, and returns what that will be on the next level. */
double chain_strain(double difficulty, double strain[STRAIN_COUNT]);

/* Those who come to a position today: as shares of all who start the game, or of themselves. */
const Crowd *chain_crowd(const Journey *journey, uint32_t position);
Crowd chain_set_out(const Journey *journey, uint32_t position);

/* The rates of a step in a place, which also moves `recent` on. False for an empty place. */
bool chain_rates(const Journey *journey, const Response *response, Step step, uint32_t position,
                 double *recent, double rate[EVENT_COUNT]);

/* What one player does on a level. */
typedef struct {
    double fails, passes, stays; /* the last two are chances */
    double impatience;           /* of those who stay */
} Passage;

/* A player fails `odds` times for each win, so that with a chance q of giving up after a failure,
 * they pass with 1 / (1 + odds q). The mean of a gamma variable falls by 1 + variance * hazard. */
static inline Passage chain_passage(const JourneyModel *model, int kind, const double *rate,
                                    double impatience, double variance)
{
    const double odds = rate[EVENT_FAIL] * model->factor[EVENT_FAIL][kind];
    const double give_up = rate[EVENT_GIVE_UP] * model->factor[EVENT_GIVE_UP][kind] * impatience;
    const double stop = rate[EVENT_STOP] * model->factor[EVENT_STOP][kind] * impatience;
    const double stops =
        (stop + 1 - fabs(stop - 1)) / 2; /* the lesser, in a form that vectorises */
    const double passes = 1 / (1 + odds * give_up);
    return (Passage){odds * passes, passes, passes * (1 - stops),
                     impatience / (1 + variance * (odds * give_up + stops))};
}

/* Takes the crowd through a level, and says what they did there. */
Stage chain_pass(const JourneyModel *model, const Response *response, const double *rate,
                 Crowd *crowd);
double crowd_size(const Crowd *crowd);

#endif
