#include "report/levels/levels.h"

#include <string.h>

#include "base/stats.h"
#include "data/counts/churn.h"
#include "report/data/left_out.h"
#include "report/moves/forecast_words.h"

typedef enum {
    LEVEL,
    VERSION,
    MOVE_LIMIT,
    PLAYERS,
    ATTEMPTS,
    WINS,
    COMPLETION_RATE,
    ATTEMPTS_PER_WIN,
    NB_N,
    NB_P,
    NB_SHIFT,
    SCALE,
    KS,
    STATUS,
    ORDER,
    LABEL,
    LIVE,
    FIRST_DATE,
    LAST_DATE,
    TARGET,
    TARGET_GAP,
    FIRST_TRY_RATE,
    AIDED_RATE,
    CHURN,
    NEAR_MISSES,
    QUIT_SHARE,
    BOOSTER_SHARE,
    BOUGHT_SHARE,
    MOVES_LEFT,
    PER_MOVE,
    RANDOMNESS,
    FITTED_RATE,
    BOT_MOVES,
    BOT_KS,
    REPLAY_SHARE,
    FIELD_COUNT,
} Field;

/* Scripts find the attributes after these, so any later field follows the attributes. */
enum { FIRST_FIELDS = BOT_KS + 1 };

#define EXTRA(its_kind) .kind = (its_kind), .optional = true

static const Column COLUMNS[FIELD_COUNT] = {
    [LEVEL] = {"level", "level", "the level's id", .kind = KIND_ID},
    [VERSION] = {"version", "ver", "the level's version, as logged or as its limit changed",
                 .kind = KIND_ID},
    [MOVE_LIMIT] = {"move_limit", "limit", "the move or time limit", .kind = KIND_COUNT},
    [PLAYERS] = {"players", "players", "players who attempted it", .kind = KIND_COUNT},
    [ATTEMPTS] = {"attempts", "attempts", "attempts, as a rule without quits, boosters and replays",
                  .kind = KIND_COUNT},
    [WINS] = {"wins", "wins", "attempts that were won", .kind = KIND_COUNT},
    [COMPLETION_RATE] = {"completion_rate", "win%",
                         "completion: the share of attempts that are won", .kind = KIND_RATE},
    [ATTEMPTS_PER_WIN] = {"attempts_per_win", "tries", "attempts per win: higher is harder",
                          .kind = KIND_NUMBER},
    [NB_N] = {"nb_n", "n", "the fitted curve's n (it is a negative binomial)", .kind = KIND_NUMBER},
    [NB_P] = {"nb_p", "p", "its p: the mean moves are shift + n (1 - p) / p", .kind = KIND_NUMBER,
              .decimals = 3},
    [NB_SHIFT] = {"nb_shift", "shift", "the moves that every win needs, by that curve",
                  .kind = KIND_COUNT},
    [SCALE] = {"scale", "scale", "how much the moves vary: (1 - p) / p, unshifted",
               .kind = KIND_NUMBER},
    [KS] = {"ks", "KS", "how far the wins are from the curve; 0 is perfect", .kind = KIND_NUMBER,
            .decimals = 3},
    [STATUS] = {"status", "status", "how well the curve fits", .kind = KIND_TEXT},
    [ORDER] = {"order", "order", "its place among the levels", EXTRA(KIND_COUNT)},
    [LABEL] = {"label", "label", "its label in the levels table", EXTRA(KIND_TEXT)},
    [LIVE] = {"live", "live", "whether it is still in play at the end of the data",
              EXTRA(KIND_FLAG)},
    [FIRST_DATE] = {"first_date", "from", "its first attempt", EXTRA(KIND_DATE)},
    [LAST_DATE] = {"last_date", "to", "its last attempt", EXTRA(KIND_DATE)},
    [TARGET] = {"target", "target", "the completion rate that is wanted", EXTRA(KIND_RATE)},
    [TARGET_GAP] = {"target_gap", "gap", "points above or below the target", EXTRA(KIND_POINTS)},
    [FIRST_TRY_RATE] = {"first_try_rate", "1st try", "the share of first attempts that are won",
                        EXTRA(KIND_RATE)},
    [AIDED_RATE] = {"aided_rate", "with aid", "completion, with boosters and bought moves included",
                    EXTRA(KIND_RATE)},
    [CHURN] = {"churn", "churn", "of the players who reach it, those who leave there",
               EXTRA(KIND_RATE)},
    [NEAR_MISSES] = {"near_miss_share", "near", "failures that came close", EXTRA(KIND_RATE)},
    [QUIT_SHARE] = {"quit_share", "quits", "attempts that were quit", EXTRA(KIND_RATE)},
    [BOOSTER_SHARE] = {"booster_share", "boosts", "attempts with a booster", EXTRA(KIND_RATE)},
    [BOUGHT_SHARE] = {"bought_share", "bought", "attempts that bought moves", EXTRA(KIND_RATE)},
    [MOVES_LEFT] = {"moves_left", "left", "moves left on a win, on average", EXTRA(KIND_NUMBER)},
    [PER_MOVE] = {"gain_per_move", "+1", "points of completion that one more move would add",
                  EXTRA(KIND_POINTS)},
    [RANDOMNESS] = {"randomness", "random", "luck: the share of levels whose moves vary less",
                    EXTRA(KIND_RATE)},
    [FITTED_RATE] = {"fitted_rate", "fit%", "the completion that the fitted curve gives",
                     EXTRA(KIND_RATE)},
    [BOT_MOVES] = {"bot_moves", "bots", "moves that the fastest 5% of bots need",
                   EXTRA(KIND_NUMBER)},
    [BOT_KS] = {"bot_ks", "bots KS", "how far the bots are from their curve; 0 is perfect",
                EXTRA(KIND_NUMBER), .decimals = 3},
    [REPLAY_SHARE] = {"replay_share", "replays", "attempts by a player who had won it",
                      EXTRA(KIND_RATE)},
};

typedef struct {
    const MoveModel *model;
    const Targets *targets;
    const uint32_t *versions;
    const Attribute **attributes;
    size_t attribute_count;
} Source;

static double known(bool supported, double number)
{
    return supported ? number : NAN;
}

static double share(int64_t part, int64_t whole)
{
    return stats_ratio((double)part, (double)whole);
}

static double gain_per_move(const MoveModel *model, uint32_t v)
{
    const int limit = model->slice->versions[v].limit;
    return known(limit > 0, moves_forecast(model, v, limit + 1, SKILL_ALL).rate -
                                moves_forecast(model, v, limit, SKILL_ALL).rate);
}

static double read_model(const MoveModel *model, uint32_t v, Field field)
{
    const LevelFit *level = &model->levels[v];
    switch (field) {
    case NB_N:
        return level->fit.curve.n;
    case NB_P:
        return level->fit.curve.p;
    case NB_SHIFT:
        return known(level->fit.exists, level->fit.curve.shift);
    case SCALE:
        return level->fit.scale;
    case KS:
        return level->fit.ks;
    case MOVES_LEFT:
        return moves_left(&model->slice->versions[v]).mean;
    case PER_MOVE:
        return gain_per_move(model, v);
    case RANDOMNESS:
        return level->randomness;
    case FITTED_RATE:
        return level->fit.rate;
    case BOT_MOVES:
        return moves_fast_bots(model, v);
    case BOT_KS:
        return level->bot_fit.ks;
    default:
        return NAN;
    }
}

static double aided_rate(const Version *version)
{
    return share(version->unaided.wins + version->boosted.wins + version->bought.wins,
                 version->all_attempts - version->quits);
}

static double read_aid(const Slice *slice, const Version *version, Field field)
{
    const Support *has = &slice->has;
    const int64_t all = version->all_attempts;
    switch (field) {
    case FIRST_TRY_RATE:
        return known(has->failures, share(version->first_try.wins, version->first_try.attempts));
    case AIDED_RATE:
        return known(!has->summary && (has->boosters || has->extra_moves), aided_rate(version));
    case CHURN:
        return churn_share(slice, version);
    case NEAR_MISSES:
        return share(version->near_misses, version->goals_known);
    case QUIT_SHARE:
        return share(version->quits, all);
    case BOOSTER_SHARE:
        return known(has->boosters, share(version->boosted.attempts, all));
    default:
        return known(has->extra_moves, share(version->bought.attempts, all));
    }
}

static double read_number(const Source *source, uint32_t v, Field field)
{
    const Slice *slice = source->model->slice;
    const Version *version = &slice->versions[v];
    const Target target = source->targets ? source->targets->of[v] : (Target){NAN, NAN, NAN};
    switch (field) {
    case MOVE_LIMIT:
        return known(version->limit > 0, version->limit);
    case PLAYERS:
        return known(slice->has.players ||
                         (slice->has.headcounts && (version->reached || !version->all_attempts)),
                     (double)version->moves.player_count);
    case ATTEMPTS:
        return (double)version->moves.attempt_count;
    case WINS:
        return (double)version->moves.win_count;
    case COMPLETION_RATE:
        return slice_rate(slice, v);
    case ATTEMPTS_PER_WIN:
        return stats_ratio(1, slice_rate(slice, v));
    case ORDER:
        return version->position + 1;
    case LIVE:
        return version->live;
    case FIRST_DATE:
        return known(version->first_time != TIME_NONE, (double)version->first_time);
    case LAST_DATE:
        return known(version->last_time != TIME_NONE, (double)version->last_time);
    case REPLAY_SHARE:
        return left_out_replay_share(slice, version);
    case TARGET:
        return target.rate;
    case TARGET_GAP:
        return target_miss(target, slice_rate(slice, v));
    default:
        break;
    }
    return field >= FIRST_TRY_RATE && field <= BOUGHT_SHARE ? read_aid(slice, version, field)
                                                            : read_model(source->model, v, field);
}

static Value read_cell(const void *data, size_t row, size_t column)
{
    const Source *source = data;
    const Slice *slice = source->model->slice;
    const uint32_t v = source->versions[row];
    if (column >= FIRST_FIELDS + source->attribute_count) {
        column -= source->attribute_count;
    } else if (column >= FIRST_FIELDS) {
        const Attribute *attribute = source->attributes[column - FIRST_FIELDS];
        const uint32_t at = slice->versions[v].table_row;
        return attribute->numeric ? value_number(attribute_number(attribute, at))
                                  : value_text(attribute_text(attribute, at));
    }
    switch (column) {
    case LEVEL:
        return value_text(slice_level_id(slice, v));
    case VERSION:
        return value_text(slice->versions[v].name);
    case STATUS:
        return value_text(fit_status_name(source->model->levels[v].fit.status));
    case LABEL:
        return value_text(slice_attribute(slice, v, "label"));
    default:
        return value_number(read_number(source, v, (Field)column));
    }
}

static bool is_field(const char *name)
{
    for (size_t field = 0; field < FIELD_COUNT; field++)
        if (strcmp(name, COLUMNS[field].name) == 0)
            return true;
    return false;
}

static ColumnKind attribute_kind(const Attribute *attribute)
{
    for (uint32_t value = 0; attribute->numeric && value < attribute->values.count; value++)
        if (strpbrk(names_get(&attribute->values, value), ".eE"))
            return KIND_NUMBER;
    return attribute->numeric ? KIND_COUNT : KIND_TEXT;
}

Table *levels_table(const MoveModel *model, const Targets *targets, const uint32_t *versions,
                    size_t count)
{
    const Slice *slice = model->slice;
    const Attributes *attributes = &slice->game->level_table;
    Source *source = NEW(Source, 1);
    *source =
        (Source){model, targets, versions, NEW(const Attribute *, attributes->column_count), 0};
    Table *table = table_over(COLUMNS, FIRST_FIELDS, count, read_cell, source);
    table_own(table, source);
    table_own(table, (void *)source->attributes);
    for (size_t column = 0; column < attributes->column_count; column++) {
        const Attribute *attribute = &attributes->columns[column];
        if (is_field(attribute->name))
            continue;
        source->attributes[source->attribute_count++] = attribute;
        table_add_column(table, (Column){attribute->name, attribute->name, "from the levels table",
                                         EXTRA(attribute_kind(attribute))});
    }
    for (size_t field = FIRST_FIELDS; field < FIELD_COUNT; field++)
        table_add_column(table, COLUMNS[field]);
    return table;
}
