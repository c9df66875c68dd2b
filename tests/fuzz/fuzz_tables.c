/* Any bytes as the levels table, the players table and a file of pairs. */
#include "fuzz/fuzz.h"

#include "input/input.h"

static void try_table(const InputConfig *config)
{
    Game game = {0};
    InputReport report = {0};
    Error error = {0};
    if (input_read_tables(config, &game, &report, &error)) {
        const Attribute *limits = attributes_find(&game.level_table, "move_limit");
        REQUIRE(game.level_table.ids.count + game.player_table.ids.count > 0);
        REQUIRE(!limits || limits->numeric);
    } else {
        fuzz_check_refusal(&error);
    }
    input_report_free(&report);
    game_free(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Label path = fuzz_file(data, size);
    try_table(&(InputConfig){.levels = path.text});
    try_table(&(InputConfig){.players = path.text});
    IdPairs pairs = {0};
    Error error = {0};
    if (input_read_pairs(path.text, &(InputConfig){0}, &pairs, &error))
        REQUIRE(pairs.players.count == pairs.levels.count);
    else
        fuzz_check_refusal(&error);
    id_pairs_free(&pairs);
    unlink(path.text);
    return 0;
}
