#include "support/season.h"

#include <string.h>

#include "base/random.h"
#include "base/stats.h"

typedef struct {
    const Season *season;
    Batch *batch;
    Random random;
    Label id;
    double skill, day;
    int attempts;
} Player;

static double needs(const Player *player, int level)
{
    const Season *season = player->season;
    const double day = player->day;
    const bool patched =
        day >= season->patch_day && (!season->patch_end || day < season->patch_end);
    const bool weekend = ((int)day + 5) % 7 < 2;
    return log(SEASON_LIMIT) - 0.3 + 0.3 * level / SEASON_LEVELS + 0.15 * sin(2.0 * level) -
           player->skill - season->patch * patched - season->weekend * weekend -
           season->learning * player->attempts / 100 - season->drift * day / SEASON_DAYS;
}

static bool attempt(Player *player, int level, bool cheating)
{
    Batch *batch = player->batch;
    const Label name = text_label("%d", level + 1);
    const double honest = exp(needs(player, level) + 0.25 * random_normal(&player->random));
    const int moves = cheating ? 1 + (int)random_below(&player->random, 3) : (int)ceil(honest);
    const int limit = SEASON_LIMIT + (level < player->season->retuned &&
                                      player->day >= player->season->weaker_day);
    Row row = ROW_EMPTY;
    if (!player->season->anonymous)
        row.player = names_add(&batch->players, player->id.text, strlen(player->id.text));
    row.level = names_add(&batch->levels, name.text, strlen(name.text));
    row.time = calendar_date(2026, 1, 1) + (Time)(player->day * TIME_DAY);
    row.outcome = moves <= limit ? OUTCOME_WIN : OUTCOME_FAIL;
    row.moves_used = MIN(moves, limit);
    row.move_limit = limit;
    batch_add(batch, &row, NULL);
    player->attempts++;
    player->day += 0.002;
    return row.outcome == OUTCOME_WIN;
}

/* Players rest, and leave, more often after a failure. */
static void play_levels(Player *player, bool farmer, bool cheat, Tally *first_clears)
{
    Random *random = &player->random;
    for (int level = 0; level < SEASON_LEVELS && player->day < SEASON_DAYS;) {
        const bool cheating = cheat && random_uniform(random) < player->season->cheating;
        const bool won = attempt(player, level, cheating);
        if (first_clears && !cheat)
            tally_add(&first_clears[level], won, 1);
        for (int replay = 0;
             won && farmer && needs(player, level) < log(SEASON_LIMIT) - 0.2 && replay < 40;
             replay++)
            attempt(player, level, false);
        level += won;
        if (!cheat && random_uniform(random) < (won ? 0.004 : 0.02))
            return;
        if (random_uniform(random) < (won ? 0.12 : 0.2))
            player->day -= log(1 - random_uniform(random)) * (player->season->launch ? 4 : 1);
    }
}

Sample *season_play(Season season, Tally first_clears[SEASON_LEVELS])
{
    Sample *sample = sample_new();
    for (int i = 0; i < season.players; i++) {
        Player player = {
            &season, &sample->batch, random_stream(season.seed, i, 0), text_label("%d", i), 0, 0,
            0};
        player.day = random_uniform(&player.random) * (season.launch ? 2 : SEASON_DAYS);
        player.skill = 0.13 * random_normal(&player.random) -
                       season.weaker * (player.day >= season.weaker_day);
        play_levels(&player, i < season.farmers,
                    i >= season.farmers && i < season.farmers + season.cheats, first_clears);
    }
    return sample;
}

double season_day(Time time)
{
    return (double)(time - calendar_date(2026, 1, 1)) / TIME_DAY;
}

double season_worst_gap(const Slice *slice, const Tally tallies[SEASON_LEVELS])
{
    double worst = 0;
    for (int level = 0; level < SEASON_LEVELS; level++) {
        const double rate = (double)tallies[level].wins / (double)tallies[level].attempts;
        const double gap = fabs(slice_rate(slice, slice->live[level]) - rate);
        worst = isnan(gap) ? 1 : fmax(worst, gap);
    }
    return worst;
}
