/* The readers' limits, well above real use. data/rows/batch.h has those on moves and levels. */
#ifndef INPUT_TEXT_BOUNDS_H
#define INPUT_TEXT_BOUNDS_H

enum {
    MAX_LINE_BYTES = 1 << 20,
    MAX_COLUMNS = 2000,
    MAX_ID_BYTES = 1000,
    MAX_JSON_DEPTH = 32,
    MAX_FOLDER_DEPTH = 16,
    MAX_COUNT = 1000000000,  /* of the attempts that one row stands for */
    MAX_SECONDS = 100000000, /* three years */
    MAX_GOAL_LEFT = 2000000, /* in thousandths, it still fits 32 bits */
    MAX_SET_ASIDE_PERCENT = 5,
};

#endif
