#include "sim/board.h"

#include "base/stats.h"

#define LEFT_COLUMN UINT64_C(0x0101010101010101)
#define RIGHT_COLUMN (LEFT_COLUMN << 7)

enum {
    ROCKET_SIZE = 8, /* a group this large clears its row */
    LOOKS = 3,       /* groups that a thinking bot compares */
    FUSE = 8,        /* moves */
    BOMB_EVERY = 14, /* moves, on average */
    STAR_EVERY = 8,  /* the same */
    GOAL_WORTH = 3,  /* of a piece of the goal, in ordinary pieces */
};

/* Without a population count in the baseline instruction set, the builtin is a slow call. */
static inline int count(Cells cells)
{
    cells -= cells >> 1 & UINT64_C(0x5555555555555555);
    cells = (cells & UINT64_C(0x3333333333333333)) + (cells >> 2 & UINT64_C(0x3333333333333333));
    return (int)(((cells + (cells >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * LEFT_COLUMN >> 56);
}

static inline Cells beside(Cells cells)
{
    return (cells & ~RIGHT_COLUMN) << 1 | (cells & ~LEFT_COLUMN) >> 1 | cells << 8 | cells >> 8;
}

/* The first of the cells from a random place on. */
static inline Cells any_of(Cells cells, Random *random)
{
    const Cells later = cells & ~UINT64_C(0) << random_below(random, 64);
    const Cells from = later ? later : cells;
    return from & -from;
}

static Cells scatter(int wanted, Cells within, Random *random)
{
    Cells cells = 0;
    while (count(cells) < wanted)
        cells |= within & UINT64_C(1) << random_below(random, 64);
    return cells;
}

static void fill(Board *board)
{
    Cells empty = ~board->layers[LAYER_BALLOONS];
    for (int colour = 0; colour < COLOURS; colour++)
        empty &= ~board->layers[colour];
    for (; empty; empty &= empty - 1) {
        const int colour = board->recipe->spawn[random_below(board->random, SPAWN_SLOTS)];
        board->layers[colour] |= empty & -empty;
    }
}

void board_deal(Board *board, const Recipe *recipe, Random *random)
{
    *board =
        (Board){.recipe = recipe, .random = random, .reds = recipe->reds, .stars = recipe->stars};
    board->ice = scatter(recipe->ice, UINT64_C(0x0000ffffffffffff), random);
    board->layers[LAYER_BALLOONS] = scatter(recipe->balloons, ~UINT64_C(0), random);
    fill(board);
}

int board_goal_left(const Board *board)
{
    return board->reds + board->stars + count(board->ice) + count(board->layers[LAYER_BALLOONS]);
}

/* The pieces that belong to a group. A board with none is dealt new pieces. */
static Cells tappable(Board *board)
{
    for (;;) {
        Cells cells = 0;
        for (int colour = 0; colour < COLOURS; colour++)
            cells |= board->layers[colour] & beside(board->layers[colour]);
        if (cells)
            return cells;
        for (int colour = 0; colour < COLOURS; colour++)
            board->layers[colour] = 0;
        fill(board);
    }
}

static Cells group_at(const Board *board, Cells cell)
{
    Cells same = 0;
    for (int colour = 0; colour < COLOURS; colour++)
        same |= board->layers[colour] & -(Cells)((board->layers[colour] & cell) != 0);
    for (Cells group = cell;;) {
        group |= beside(group) & same;
        const Cells grown = group | (beside(group) & same);
        if (grown == group)
            return group;
        group = grown;
    }
}

/* A group that reaches the bomb, or else the best of a few, first of those that serve a goal. */
static Cells think(Board *board, Cells options)
{
    const Cells bomb = board->layers[LAYER_BOMB], urgent = options & (bomb | beside(bomb));
    if (urgent)
        return group_at(board, any_of(urgent, board->random));
    const Cells obstacles = board->ice | board->layers[LAYER_BALLOONS];
    const Cells reds = board->reds ? board->layers[0] : 0;
    Cells useful = options & (reds | obstacles | beside(obstacles)), best = 0;
    for (int look = 0, best_worth = 0; look < LOOKS && options; look++) {
        const Cells group = group_at(board, any_of(useful ? useful : options, board->random));
        const Cells served = (group & reds) | (obstacles & (group | beside(group)));
        const int worth = count(group) + GOAL_WORTH * count(served);
        if (worth > best_worth) {
            best_worth = worth;
            best = group;
        }
        useful &= ~group;
        options &= ~group;
    }
    return best;
}

/* Each round closes the lowest hole of every column. */
static void drop(Board *board, Cells holes)
{
    while (holes) {
        Cells above = holes | holes << 8;
        above |= above << 16;
        above |= above << 32;
        for (int layer = 0; layer < LAYERS; layer++)
            board->layers[layer] =
                (board->layers[layer] & ~above) | (board->layers[layer] >> 8 & above);
        holes = holes >> 8 & above;
    }
}

static void blast(Board *board, Cells group)
{
    if (count(group) >= ROCKET_SIZE)
        group |= UINT64_C(0xff) << (__builtin_ctzll(group) & ~7);
    const Cells reach = group | beside(group);
    const int reds = count(group & board->layers[0]);
    board->reds = MAX(board->reds - reds, 0);
    board->ice &= ~reach;
    board->layers[LAYER_BOMB] &= ~reach;
    drop(board, group | (reach & board->layers[LAYER_BALLOONS]));
    fill(board);
}

static void pass_time(Board *board)
{
    if (board->stars && random_below(board->random, STAR_EVERY) == 0)
        board->stars--;
    if (board->layers[LAYER_BOMB]) {
        board->exploded = --board->fuse == 0 && board_goal_left(board) > 0;
    } else if (board->recipe->bombs && random_below(board->random, BOMB_EVERY) == 0) {
        board->layers[LAYER_BOMB] = any_of(~board->layers[LAYER_BALLOONS], board->random);
        board->fuse = FUSE;
    }
}

static bool won(const Board *board)
{
    return !(board->reds | board->stars | board->ice | board->layers[LAYER_BALLOONS]);
}

bool board_play(Board *board, double focus, int moves)
{
    for (; board->moves < moves && !board->exploded && !won(board); board->moves++) {
        const Cells options = tappable(board);
        const bool thinks = random_uniform(board->random) < focus;
        blast(board,
              thinks ? think(board, options) : group_at(board, any_of(options, board->random)));
        pass_time(board);
    }
    return won(board);
}
