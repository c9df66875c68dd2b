/* Where the items of the game's summary pages lead: the kinds of an Anchor. */
#ifndef REPORT_GAME_ANCHORS_H
#define REPORT_GAME_ANCHORS_H

typedef enum {
    ANCHOR_NONE,
    ANCHOR_LEVEL,      /* the id is a version, and the value a limit to try, or 0 */
    ANCHOR_COMPARISON, /* of the version that is the id with the one before it */
    ANCHOR_PROBLEMS,
    ANCHOR_CURVE,
    ANCHOR_JOURNEY,
    ANCHOR_DATA,
    ANCHOR_TRUST,

    /* The detail behind the page on trust. */
    ANCHOR_BACKTEST,
    ANCHOR_FITS,
    ANCHOR_EVALUATION,
    ANCHOR_TRAINING,
} AnchorKind;

#endif
