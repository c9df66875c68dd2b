#include "unit/unit.h"

#include "base/memory.h"
#include "base/random.h"
#include "support/sample.h"

TEST(names_keep_their_numbers_as_they_grow)
{
    Names names = {0};
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; i < 5000; i++) {
            const Label name = text_label("player %u", i);
            assert_int_equal(names_add(&names, name.text, strlen(name.text)), i);
        }
    assert_string_equal(names_get(&names, 4321), "player 4321");
    assert_int_equal(names_find(&names, "player 77"), 77);
    assert_int_equal(names_find(&names, "player"), NO_ID);
    assert_string_equal(names_get(&names, NO_ID), "");
    names_clear(&names);
    assert_int_equal(names_find(&names, "player 77"), NO_ID);
    names_free(&names);
}

TEST(a_newer_table_overrides_only_its_own_cells)
{
    Attributes table = {0}, newer = {0};
    sample_table(&table, "level move_limit label", "1 20 easy; 2 30 hard");
    sample_table(&newer, "level move_limit", "2 25; 3 -");
    attributes_merge(&table, &newer);
    const Attribute *limit = attributes_find(&table, "move_limit");
    const Attribute *label = attributes_find(&table, "label");
    assert_true(limit->numeric && !label->numeric);
    assert_near(attribute_number(limit, 0), 20, 0);
    assert_near(attribute_number(limit, 1), 25, 0);
    assert_true(isnan(attribute_number(limit, 2)));
    assert_string_equal(attribute_text(label, 1), "hard");
    assert_null(attribute_text(label, 2));
    attributes_free(&table);
    attributes_free(&newer);
}

TEST(pairs_come_back_as_they_went_in)
{
    const Pair history[] = {{0, 1, 1}, {1, 255, 1}, {2, 256, 1}, {3, 4, 0},
                            {4, 2, 1}, {5, 3, 1},   {8, 9, 2},   {9, 1, 1}};
    Pairs pairs, part;
    pairs_init(&pairs, 10);
    pairs_init(&part, 10);
    pairs_add_player(&pairs, history, 2);
    pairs_add_player(&part, NULL, 0);
    pairs_add_player(&part, history, COUNT_OF(history));
    pairs_append(&pairs, &part);
    Pair back[10];
    assert_int_equal(pairs_observed(&pairs, 1), 0);
    assert_int_equal(pairs_history(&pairs, 2, back), COUNT_OF(history));
    assert_memory_equal(back, history, sizeof history);
    assert_int_equal(pairs.starts[3].run - pairs.starts[2].run, 3);
    assert_near(pair_target(history[6]), 4.5, 0);
    assert_near(pair_target(history[1]), ATTEMPTS_CAP, 0);
    assert_true(isnan(pair_target(history[3])));
    pairs_free(&pairs);
    pairs_free(&part);
}

static int32_t draw_field(Random *random, int width)
{
    return (int32_t)(random_bits(random) & ((UINT64_C(1) << width) - 1)) - 1;
}

/* Every field of a block gets its own width, from constant to the whole range. */
static void fill_batch(Batch *batch, Random *random, Time step)
{
    int widths[4];
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        widths[i] = (int)random_below(random, 32);
    for (int i = 0; i < 200; i++) {
        const Label player = text_label("%u", random_below(random, 9));
        Row row = ROW_EMPTY;
        if (i % 7)
            row.player = names_add(&batch->players, player.text, strlen(player.text));
        if (i % 5)
            row.time = calendar_date(1960, 1, 1) + step * random_below(random, 1000000);
        row.level = names_add(&batch->levels, "1", 1);
        row.attempt = i;
        row.moves_used = draw_field(random, widths[0]);
        row.goal_left = draw_field(random, widths[1]);
        row.count = draw_field(random, widths[2]);
        row.seconds = draw_field(random, widths[3]);
        row.outcome = (Outcome)random_below(random, 3);
        batch_add(batch, &row, NULL);
    }
}

static void assert_unpacks(const Block *block, const Batch *batch)
{
    Row rows[200];
    for (uint32_t nth = 0; nth < block->id_counts[ID_PLAYER]; nth++) {
        const uint32_t count = block->starts[nth + 1] - block->starts[nth];
        block_unpack(block, block->starts[nth], count, block->ids[ID_PLAYER][nth], rows);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(!i || rows[i].attempt > rows[i - 1].attempt);
            assert_memory_equal(&rows[i], &batch->rows[rows[i].attempt],
                                offsetof(Row, outcome) + sizeof(Outcome));
        }
    }
    assert_int_equal(block->starts[block->id_counts[ID_PLAYER]], batch->count);
}

TEST(a_block_gives_back_every_row_in_its_players_order)
{
    const Time steps[] = {1, TIME_SECOND, TIME_DAY};
    for (int round = 0; round < 60; round++) {
        Random random = random_stream(1, round, 0);
        Batch batch = {0};
        Game game = {0};
        Error error;
        fill_batch(&batch, &random, steps[round % 3]);
        assert_true(game_append(&game, &batch, &error));
        assert_unpacks(&game.blocks[0], &batch);
        game_free(&game);
        batch_free(&batch);
    }
}

TEST(sorting_a_blocks_players_keeps_each_ones_rows_and_features)
{
    enum { PLAYERS = 700, ROWS = 2000 };
    Random random = {1};
    Batch batch = {.feature_count = 1};
    Game game = {0};
    Error error;
    for (int i = 0; i < ROWS; i++) {
        const Label player = text_label("%u", random_below(&random, PLAYERS));
        Row row = ROW_EMPTY;
        if (i % 7)
            row.player = names_add(&batch.players, player.text, strlen(player.text));
        row.level = names_add(&batch.levels, "1", 1);
        row.attempt = i;
        row.moves_used = draw_field(&random, 31);
        row.seconds = draw_field(&random, 30);
        batch_add(&batch, &row, &(float){(float)i});
    }
    assert_true(game_append(&game, &batch, &error));
    game_finish(&game);

    const Block *block = game.blocks;
    for (uint32_t nth = 0; nth < block->id_counts[ID_PLAYER]; nth++) {
        const uint32_t player = block->ids[ID_PLAYER][nth];
        assert_int_equal(player, nth < block_named_players(block) ? nth : NO_ID);
        int32_t previous = -1;
        for (uint32_t i = block->starts[nth]; i < block->starts[nth + 1]; i++) {
            Row row;
            block_unpack(block, i, 1, player, &row);
            const Row *logged = &batch.rows[row.attempt];
            assert_true(row.attempt > previous);
            assert_string_equal(names_get(&game.players, player),
                                names_get(&batch.players, logged->player));
            assert_int_equal(row.moves_used, logged->moves_used);
            assert_int_equal(row.seconds, logged->seconds);
            assert_near(block->features[i], row.attempt, 0);
            previous = row.attempt;
        }
    }
    assert_int_equal(block->starts[block->id_counts[ID_PLAYER]], ROWS);
    game_free(&game);
    batch_free(&batch);
}

TEST(finishing_orders_the_ids_and_forgets_a_dropped_file)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome", "p10 10 win; p9 2 fail");
    sample_next_file(sample);
    sample_rows(sample, "player level outcome", "gone 5 win");
    sample_next_file(sample);
    game_drop_file(&sample->game, 1);
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(sample->game.players.count, 2);
    assert_string_equal(names_get(&sample->game.players, 0), "p9");
    assert_int_equal(slice->level_count, 2);
    assert_near(slice_rate(slice, slice_find(slice, "10", NULL)), 1, 0);
    sample_free(sample);
}

TEST(too_many_levels_are_refused)
{
    Batch batch = {0};
    Game game = {0};
    Error error;
    for (int i = 0; i <= MAX_LEVELS; i++) {
        const Label level = text_label("%d", i);
        Row row = ROW_EMPTY;
        row.level = names_add(&batch.levels, level.text, strlen(level.text));
        batch_add(&batch, &row, NULL);
    }
    assert_false(game_append(&game, &batch, &error));
    assert_contains(error.message, "more than 100,000 levels");
    game_free(&game);
    batch_free(&batch);
}

RUN_TESTS(cmocka_unit_test(sorting_a_blocks_players_keeps_each_ones_rows_and_features),
          cmocka_unit_test(names_keep_their_numbers_as_they_grow),
          cmocka_unit_test(a_newer_table_overrides_only_its_own_cells),
          cmocka_unit_test(pairs_come_back_as_they_went_in),
          cmocka_unit_test(a_block_gives_back_every_row_in_its_players_order),
          cmocka_unit_test(finishing_orders_the_ids_and_forgets_a_dropped_file),
          cmocka_unit_test(too_many_levels_are_refused))
