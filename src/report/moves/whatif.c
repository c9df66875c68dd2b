#include "report/moves/whatif.h"

#include "base/stats.h"
#include "report/moves/forecast_words.h"

static const Column COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"move_limit", "limit", "today's limit", .kind = KIND_COUNT},
    {"new_limit", "new limit", "the limit that is tried", .kind = KIND_COUNT},
    {"delta", "change", "the change of limit", .kind = KIND_CHANGE},
    {"completion_rate", "completion", "wins per attempt at the new limit", .kind = KIND_RATE},
    {"low", "low", "the 90% interval's lower end", .kind = KIND_RATE},
    {"high", "high", "its upper end", .kind = KIND_RATE},
    {"basis", "basis", "what the forecast rests on", .kind = KIND_TEXT},
    {"version", "ver", "the level's version", KIND_ID, .optional = true},
    {"rate_change", "points", "the change of completion rate", KIND_POINTS, .optional = true},
    {"attempts_per_win", "tries", "attempts per win at the new limit", KIND_NUMBER,
     .optional = true},
    {"too_far", "too far", "too far out to trust", KIND_FLAG, .optional = true},
    {"skill", "players", "all players, or a third of them by skill", KIND_TEXT, .optional = true},
    {"trust", "trust", "checked on shipped changes, not checked, or doubtful", .kind = KIND_TEXT},
    {"trust_reason", "because", "why that is", .kind = KIND_TEXT},
};

enum { SKILL_COLUMN = COUNT_OF(COLUMNS) - 3, TRUST_COLUMN, REASON_COLUMN };

Table *whatif_table(bool by_skill, bool for_people)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    table->columns[SKILL_COLUMN].optional = !by_skill;
    table->columns[TRUST_COLUMN].optional = table->columns[REASON_COLUMN].optional = for_people;
    return table;
}

static void add_row(Table *table, const MoveModel *model, uint32_t version, int limit, Skill skill)
{
    const Version *level = &model->slice->versions[version];
    const int start = moves_limit(model, version);
    const double today = level->limit > 0 ? (double)level->limit : NAN;
    const Forecast forecast = moves_forecast(model, version, limit > 0 ? limit : -1, skill);
    const bool exists = forecast.basis != BASIS_NONE;
    const Label basis = forecast_basis_name(forecast);
    TABLE_ADD(table, value_text(slice_level_id(model->slice, version)), value_number(today),
              value_number(limit > 0 ? (double)limit : NAN), value_number(limit - today),
              value_number(forecast.rate), value_number(forecast.low), value_number(forecast.high),
              value_text(exists ? basis.text : "no forecast"), value_text(level->name),
              value_number(forecast.rate - moves_forecast(model, version, start, skill).rate),
              value_number(stats_ratio(1, forecast.rate)), value_number(forecast.far),
              value_text(forecast_skill_name(skill)),
              value_text(exists ? trust_name(forecast.trust).text : NULL),
              value_text(exists ? trust_reason(forecast.trust) : NULL));
}

void whatif_add(Table *table, const MoveModel *model, uint32_t version, int limit, bool by_skill)
{
    add_row(table, model, version, limit, SKILL_ALL);
    for (int skill = SKILL_WEAK; by_skill && skill < SKILL_ALL; skill++)
        add_row(table, model, version, limit, (Skill)skill);
}
