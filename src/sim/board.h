/* The rules of the demo game, and the bot that plays it.
 *
 * A tap blasts a group of two or more touching pieces of one colour, and new pieces fall in. A
 * large group also clears its row. The goals are to blast red pieces, to break ice and pop balloons
 * with blasts beside them, and to catch stars, which fall in by chance. A bomb that no blast
 * reaches in time ends the game. */
#ifndef SIM_BOARD_H
#define SIM_BOARD_H

#include <stdbool.h>

#include "base/random.h"

enum { COLOURS = 5, SPAWN_SLOTS = 64 };

typedef struct {
    int reds, ice, balloons, stars; /* the goals */
    bool bombs;
    uint8_t spawn[SPAWN_SLOTS]; /* a new piece takes the colour of one of these; 0 is red */
} Recipe;

typedef uint64_t Cells; /* of 8 x 8: bit 8 x row + column, with row 0 at the bottom */

enum { LAYER_BALLOONS = COLOURS, LAYER_BOMB, LAYERS };

typedef struct {
    const Recipe *recipe;
    Random *random;
    Cells layers[LAYERS]; /* all that falls; a bomb rides on a piece */
    Cells ice;
    int reds, stars; /* still to collect */
    int fuse, moves;
    bool exploded;
} Board;

void board_deal(Board *board, const Recipe *recipe, Random *random);

/* Plays on until the game is won or lost, or `moves` have been made in all. `focus` is the share of
 * taps that the bot thinks about; it makes the others at random. True for a win. */
bool board_play(Board *board, double focus, int moves);
int board_goal_left(const Board *board);

#endif
