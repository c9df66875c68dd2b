#include "unit/unit.h"

#include <omp.h>

#include "base/memory.h"
#include "data/counts/slice.h"
#include "sim/sim.h"
#include "sim/world.h"

static Recipe four_colours(int reds)
{
    Recipe recipe = {.reds = reds};
    for (int slot = 0; slot < SPAWN_SLOTS; slot++)
        recipe.spawn[slot] = (uint8_t)(slot % 4);
    return recipe;
}

TEST(every_cell_holds_one_piece_after_every_move)
{
    Recipe recipe = four_colours(60);
    recipe.ice = 20;
    recipe.balloons = 8;
    recipe.bombs = true;
    Random random = random_stream(1, 0, 0);
    for (int game = 0; game < 100; game++) {
        Board board;
        board_deal(&board, &recipe, &random);
        assert_int_equal(board_goal_left(&board), 88);
        for (int move = 1; move <= 40; move++) {
            const int goal = board_goal_left(&board);
            const bool won = board_play(&board, 0.5, move);
            Cells taken = 0;
            for (int layer = 0; layer <= LAYER_BALLOONS; layer++) {
                assert_int_equal(taken & board.layers[layer], 0);
                taken |= board.layers[layer];
            }
            assert_int_equal(~taken, 0);
            assert_in_range(board_goal_left(&board), 0, goal);
            assert_int_equal(won, board_goal_left(&board) == 0);
        }
    }
}

TEST(a_blast_drops_the_pieces_above_it)
{
    /* A chequer of colours 1 and 2, with the only group, two reds, at the foot of the first column.
     */
    const Recipe recipe = four_colours(2);
    const Cells reds = 0x0101, odd = UINT64_C(0xaa55aa55aa55aa55), marked = UINT64_C(1) << 40;
    Random random = random_stream(1, 0, 0);
    Board board = {.recipe = &recipe, .random = &random, .reds = 2};
    board.layers[0] = reds;
    board.layers[1] = odd & ~reds & ~marked;
    board.layers[2] = ~odd & ~reds & ~marked;
    board.layers[4] = marked;
    assert_true(board_play(&board, 0, 5));
    assert_int_equal(board.moves, 1);
    assert_int_equal(board.layers[4], marked >> 16);
}

static double mean_moves(const Recipe *recipe, double focus)
{
    enum { GAMES = 500 };
    Random random = random_stream(2, 0, 0);
    double sum = 0;
    for (int game = 0; game < GAMES; game++) {
        Board board;
        board_deal(&board, recipe, &random);
        assert_true(board_play(&board, focus, 1000));
        sum += board.moves;
    }
    return sum / GAMES;
}

TEST(thinking_wins_sooner_but_does_not_catch_stars)
{
    Recipe recipe = four_colours(30);
    assert_between(mean_moves(&recipe, 0) - mean_moves(&recipe, 1), 4, 12);
    recipe.reds = 0;
    recipe.stars = 3;
    assert_near(mean_moves(&recipe, 0), 24, 2);
    assert_near(mean_moves(&recipe, 1), 24, 2);
}

typedef struct {
    BatchSink sink;
    uint64_t sum;
} Checksum;

static bool add_rows(BatchSink *sink, const Batch *batch, Error *error)
{
    (void)error;
    uint64_t *sum = &((Checksum *)sink)->sum;
    for (const Row *row = batch->rows; row < batch->rows + batch->count; row++)
        *sum = random_mix(*sum + row->time) + row->moves_used + row->move_limit;
    return true;
}

static uint64_t checksum_of(uint64_t seed, int threads)
{
    omp_set_num_threads(threads);
    World world;
    Checksum checksum = {{add_rows}};
    Error error;
    assert_true(world_build(&world, &(SimSettings){seed, 200, 12}, NULL, &error));
    assert_true(world_play(&world, &checksum.sink, NULL, &error));
    world_free(&world);
    return checksum.sum;
}

TEST(the_seed_decides_the_game_and_the_threads_do_not)
{
    assert_int_equal(checksum_of(1, 1), checksum_of(1, 3));
    assert_int_not_equal(checksum_of(1, 2), checksum_of(2, 2));
}

TEST(the_telemetry_has_all_that_a_studio_logs)
{
    Game game = {0}, bots = {0};
    Error error;
    assert_true(sim_play(&(SimSettings){1, 400, 40}, &game, &bots, NULL, &error));
    assert_true(game.simulated);
    Slice *slice = slice_build(&game, &FILTER_DEFAULT, NULL, &error);
    Slice *playtests = slice_build(&bots, &FILTER_DEFAULT, NULL, &error);
    const Support has = slice->has;
    assert_true(has.players && has.times && has.boosters && has.extra_moves && has.goal_left &&
                has.groups);
    assert_true(has.limits && !playtests->has.limits);

    const Version *retuned = &slice->versions[slice_find(slice, "24", NULL)];
    assert_int_equal(retuned->limit, slice->versions[retuned->previous].limit + 4);
    assert_string_equal(calendar_format_date(retuned->first_time).text, "2026-03-01");
    assert_int_equal(slice->versions[slice_find(slice, "40", NULL)].all_attempts, 0);
    assert_true(playtests->versions[slice_find(playtests, "40", NULL)].moves.win_count > 300);
    slice_free(slice);
    slice_free(playtests);
    game_free(&game);
    game_free(&bots);
}

TEST(a_cancelled_game_says_so)
{
    Game game = {0}, bots = {0};
    Progress progress = {0};
    Error error;
    progress_cancel(&progress);
    assert_false(sim_play(&(SimSettings){1}, &game, &bots, &progress, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    game_free(&game);
    game_free(&bots);
}

RUN_TESTS(cmocka_unit_test(every_cell_holds_one_piece_after_every_move),
          cmocka_unit_test(a_blast_drops_the_pieces_above_it),
          cmocka_unit_test(thinking_wins_sooner_but_does_not_catch_stars),
          cmocka_unit_test(the_seed_decides_the_game_and_the_threads_do_not),
          cmocka_unit_test(the_telemetry_has_all_that_a_studio_logs),
          cmocka_unit_test(a_cancelled_game_says_so))
