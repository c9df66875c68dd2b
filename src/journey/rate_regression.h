/* One of the journey's regressions: how an event's rate follows a level's difficulty and place,
 * learnt from the differences between levels, and between the versions of one level. */
#ifndef JOURNEY_RATE_REGRESSION_H
#define JOURNEY_RATE_REGRESSION_H

#include "journey/covariates.h"
#include "journey/losing_streaks.h"
#include "journey/poisson.h"

/* The terms: three that a family's events share, then each event's for its place and its strain. */
enum { TERM_WORN, TERM_SHIPPED, TERM_STEEP, SHARED_TERMS };
enum { PLACE_TERMS = 5, EVENT_TERMS = PLACE_TERMS + STRAIN_COUNT };

#define CLEARLY 2.5 /* standard errors */

static inline int family_slope_term(int part, Strain strain)
{
    return SHARED_TERMS + part * EVENT_TERMS + PLACE_TERMS + (int)strain;
}

typedef struct {
    double mean, deviation;
} Belief;

/* Events from `first` on. The two ways of leaving are one family, and share a level's own effect: a
 * level that is disliked loses players both ways. */
typedef struct {
    Event first;
    int count;
    Belief drift;       /* of the log rate, per factor of e in the level's number */
    double association; /* how far a change's slope may lie from that between levels */
    Belief slope[STRAIN_COUNT];
} Family;

enum { FAMILY_FAILING, FAMILY_LEAVING, FAMILY_PURCHASES, FAMILY_BOOSTERS, FAMILY_COUNT };
extern const Family FAMILIES[FAMILY_COUNT];

typedef struct {
    const Journey *journey;
    const Events *events;
    const Luck *luck; /* NULL for a quick fit, which does not weigh shipped changes apart either */
    PlayerMix (*mixes)[EVENT_COUNT];
    const Covariates *covariates;
} Observations;

typedef struct {
    PoissonFit fit;
    PoissonRow *rows; /* by version, then by event; the caller frees them */
    bool overruled;   /* shipped changes clearly asked for a slope of their own */

    /* Whether the levels clearly contradict what luck implies, and the coefficients of that. */
    bool disputed;
    double by_luck[POISSON_TERMS];
} FamilyFit;

FamilyFit family_fit(const Family *family, const Observations *seen);

/* What a position adds to the log rate of one of the family's events. */
double family_place(const PoissonFit *fit, int part, uint32_t position);

#endif
