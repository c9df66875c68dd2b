/* Kinds of player, from weak to strong and from never paying to often: a mixture that is fitted by
 * expectation and maximisation, so that the data decides how many there are of each. */
#ifndef JOURNEY_PLAYER_KINDS_H
#define JOURNEY_PLAYER_KINDS_H

#include "journey/chain.h"

/* Who had the chances of one event on one version. */
typedef struct {
    double factor; /* their mean, with the impatience that leaving has left among them */
    double worn;   /* minus the log of the share of their like who get this far */
} PlayerMix;

/* Without trails, all kinds are alike. */
void kinds_start(JourneyModel *model, const Events *events);

/* Works out the levels' likelihoods, once their rates and the crowds are known. */
void kinds_prepare(const Journey *journey);

/* One round, on about `visits` of the sample's. It brings the kinds' shares and factors up to date
 * with the levels' rates, and fills in each version's mixes. */
void kinds_learn(const Journey *journey, const Events *events, size_t visits,
                 PlayerMix (*mixes)[EVENT_COUNT]);

/* The chance that a player who has not left is of each kind. */
void kinds_of_player(const Journey *journey, const Visit *visits, size_t count,
                     float chances[KINDS]);

#endif
