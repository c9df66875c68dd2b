#include "report/players/factors.h"

#include "report/players/meanings.h"
#include "report/players/predictions.h"

/* A table's columns are its id and `observed`, then w, v1, v2, ..., then these. */
enum { COLUMN_ID, COLUMN_OBSERVED, FIRST_PARAMETER };

enum {
    LEVEL_ATTEMPTS,
    LEVEL_VARIANCE,
    LEVEL_WEAK,
    LEVEL_STRONG,
    LEVEL_ORDER,
    LEVEL_LABEL,
    LEVEL_NOTE,
    LEVEL_VERSION,
    LEVEL_SURE,
    LEVEL_ERRORS /* one for each parameter */
};
static const Column LEVEL_TAIL[] = {
    {"attempts", "to pass", "attempts up to a first win, aided ones too, counting at most 30",
     .kind = KIND_NUMBER},
    {"normalised_variance", "spread",
     "how much players' attempts differ: their variance over their mean", .kind = KIND_NUMBER},
    {"weak", "weak", "attempts that the weakest fifth of players need to pass",
     .kind = KIND_NUMBER},
    {"strong", "strong", "attempts that the strongest fifth of players need to pass",
     .kind = KIND_NUMBER},
    {"order", "order", "the level's place in the game", .kind = KIND_COUNT},
    {"label", "label", "from the levels table", .kind = KIND_TEXT},
    {"note", "note", "marks a level with too few players to judge", .kind = KIND_TEXT},
    {"version", "version", "the version of the level", .kind = KIND_ID},
    {"sure", "sure", "how well its factors are known: firm, rough, or a guess", .kind = KIND_TEXT},
};

static const char *const SURENESS[] = {
    [SURE_GUESS] = "guess", [SURE_ROUGH] = "rough", [SURE_FIRM] = "firm"};

enum {
    PLAYER_ATTEMPTS,
    PLAYER_SKILL,
    PLAYER_PERCENTILE,
    PLAYER_REACHED,
    PLAYER_NOTE,
    PLAYER_DRIFT,
    PLAYER_LEAVES,
    PLAYER_GONE,
    PLAYER_BUYS
};
static const Column PLAYER_TAIL[] = {
    {"attempts", "so far", "attempts that they took to pass a level, counting at most 30",
     .kind = KIND_NUMBER},
    {"predicted", "whole game",
     "attempts to pass a level, were they to play them all: lower is stronger",
     .kind = KIND_NUMBER},
    {"percentile", "better than", "the share of players who are weaker", .kind = KIND_RATE},
    {"reached", "reached", "the place of the furthest level played", .kind = KIND_COUNT},
    {"note", "note", "marks a player with too few levels to judge", .kind = KIND_TEXT},
    {"drift", "drift", "below 0, they improve faster than others through the game",
     .kind = KIND_NUMBER},
    {"leaves", "leave", "an active player's chance of leaving within their next levels",
     .kind = KIND_RATE},
    {"gone", "gone", "the part of that chance which is that they have already left",
     .kind = KIND_RATE},
    {"buys", "buy", "an active player's chance of buying moves within their next levels",
     .kind = KIND_RATE},
};

static Value read_shared(const Insights *insights, Subject subject, uint32_t index, size_t column)
{
    const FactorTable *table = insights_table(insights, subject);
    if (column == COLUMN_ID)
        return value_text(subject == OF_LEVELS ? slice_level_id(insights->slice, index)
                                               : names_get(&insights->slice->game->players, index));
    if (column == COLUMN_OBSERVED)
        return value_number(table->observed[index]);
    if (subject == OF_LEVELS && insights->levels[index].unwon)
        return VALUE_NONE;
    return value_number(factors_column(table, (int)column - FIRST_PARAMETER)[index]);
}

static size_t tail_start(const Insights *insights)
{
    return FIRST_PARAMETER + 1 + (size_t)insights->factors->factors;
}

/* The versions or the players that a table lists; NULL for every version. */
typedef struct {
    const Insights *insights;
    const uint32_t *indices;
    const Prospects *prospects;
    int tail[COUNT_OF(PLAYER_TAIL)]; /* which of those columns the players have */
} Listed;

static Table *table_of(const Column head[FIRST_PARAMETER], size_t count, TableReader *read,
                       Listed listed)
{
    Listed *source = COPY(Listed, &listed, 1);
    Table *table = table_over(head, FIRST_PARAMETER, count, read, source);
    table_own(table, source);
    return table;
}

static Value read_version(const void *source, size_t row, size_t column)
{
    const Listed *listed = source;
    const Insights *insights = listed->insights;
    const uint32_t version = listed->indices ? listed->indices[row] : (uint32_t)row;
    if (column < tail_start(insights))
        return read_shared(insights, OF_LEVELS, version, column);
    switch (column - tail_start(insights)) {
    case LEVEL_ATTEMPTS:
        return value_number(insights->factors->levels.attempts[version]);
    case LEVEL_VARIANCE:
        return value_number(insights->levels[version].variance);
    case LEVEL_WEAK:
        return value_number(insights->levels[version].weak);
    case LEVEL_STRONG:
        return value_number(insights->levels[version].strong);
    case LEVEL_ORDER:
        return value_number(insights->slice->versions[version].position + 1);
    case LEVEL_LABEL:
        return value_text(slice_attribute(insights->slice, version, "label"));
    case LEVEL_NOTE:
        if (insights->levels[version].unwon)
            return value_text(origin_name(ORIGIN_UNWON));
        return value_text(insights_can_judge(insights, OF_LEVELS, version) ? NULL
                                                                           : "too few players");
    case LEVEL_VERSION:
        return value_text(insights->slice->versions[version].name);
    case LEVEL_SURE:
        return value_text(SURENESS[insights_sureness(insights, version)]);
    default:
        return value_number(factors_doubt(insights->factors, version,
                                          (int)(column - tail_start(insights) - LEVEL_ERRORS)));
    }
}

static Value read_player(const void *source, size_t row, size_t column)
{
    const Listed *listed = source;
    const Insights *insights = listed->insights;
    const uint32_t player = listed->indices[row];
    if (column < tail_start(insights))
        return read_shared(insights, OF_PLAYERS, player, column);
    switch (listed->tail[column - tail_start(insights)]) {
    case PLAYER_ATTEMPTS:
        return value_number(insights->factors->players.attempts[player]);
    case PLAYER_SKILL:
        return value_number(insights->factors->skill[player]);
    case PLAYER_PERCENTILE:
        return value_number(insights->percentiles[player]);
    case PLAYER_REACHED:
        return value_number(insights->furthest[player]);
    case PLAYER_NOTE:
        return value_text(insights_can_judge(insights, OF_PLAYERS, player) ? NULL
                                                                           : "too few levels");
    case PLAYER_DRIFT:
        return value_number(insights->factors->drift[player]);
    case PLAYER_LEAVES:
        return value_number(listed->prospects->players[player].leaves);
    case PLAYER_GONE:
        return value_number(listed->prospects->players[player].gone);
    default:
        return value_number(listed->prospects->players[player].buys);
    }
}

static void add_parameters(Table *table, const Insights *insights, Subject subject)
{
    for (int parameter = 0; parameter <= insights->factors->factors; parameter++) {
        Label name = parameter_name(parameter);
        char *help = meaning_sentence(insights, subject, parameter);
        table_add_column(table, (Column){name.text, name.text, help, .kind = KIND_NUMBER});
        free(help);
    }
}

Table *factors_level_table(const Insights *insights, const uint32_t *versions, size_t count)
{
    static const Column HEAD[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"observed", "players", "players that the model learned from", .kind = KIND_COUNT},
    };
    const Slice *slice = insights->slice;
    Table *table = table_of(HEAD, count, read_version, (Listed){insights, .indices = versions});
    add_parameters(table, insights, OF_LEVELS);
    for (size_t i = 0; i < COUNT_OF(LEVEL_TAIL); i++) {
        Column column = LEVEL_TAIL[i];
        column.optional =
            i == LEVEL_ORDER ||
            (i == LEVEL_LABEL && !attributes_find(&slice->game->level_table, "label")) ||
            (i == LEVEL_VERSION && (versions ? slice->live_count : count) == slice->level_count);
        table_add_column(table, column);
    }
    for (int parameter = 0; parameter <= insights->factors->factors; parameter++) {
        const Label name = text_label("%s_error", parameter_name(parameter).text);
        const Label title = text_label("%s ±", parameter_name(parameter).text);
        table_add_column(table,
                         (Column){name.text, title.text,
                                  "its standard error: it is within twice this 19 times in 20",
                                  KIND_NUMBER, .optional = true});
    }
    return table;
}

static bool has_player_column(const Listed *listed, int column)
{
    if (column < PLAYER_LEAVES)
        return column != PLAYER_DRIFT || listed->insights->factors->drift;
    return listed->prospects &&
           (column == PLAYER_BUYS ? listed->prospects->has_buying : listed->prospects->has_leaving);
}

Table *factors_player_table(const Insights *insights, const Prospects *prospects,
                            const uint32_t *players, size_t count)
{
    static const Column HEAD[] = {
        {"player", "player", "the player's id", .kind = KIND_ID},
        {"observed", "levels", "levels that the model learned from", .kind = KIND_COUNT},
    };
    Listed listed = {insights, players, .prospects = prospects};
    int tail_count = 0;
    for (int column = 0; column < (int)COUNT_OF(PLAYER_TAIL); column++)
        if (has_player_column(&listed, column))
            listed.tail[tail_count++] = column;
    Table *table = table_of(HEAD, count, read_player, listed);
    if (!factors_counts_all(insights))
        table->columns[COLUMN_OBSERVED].title = "won";
    add_parameters(table, insights, OF_PLAYERS);
    for (int i = 0; i < tail_count; i++) {
        Column column = PLAYER_TAIL[listed.tail[i]];
        column.optional = listed.tail[i] == PLAYER_REACHED || listed.tail[i] == PLAYER_GONE;
        table_add_column(table, column);
    }
    return table;
}

Table *factors_meaning_table(const Insights *insights, Subject subject)
{
    static const Column COLUMNS[] = {
        {"parameter", "parameter", "w, or a factor", .kind = KIND_TEXT},
        {"with_attempts", "follows to pass",
         "how closely it rises with the attempts to pass, from -1 to 1", .kind = KIND_NUMBER},
        {"with_order", "follows order",
         "how closely it follows the level order, or the level reached", .kind = KIND_NUMBER},
        {"explained", "explains", "its share of how players differ on a level", .kind = KIND_RATE},
        {"tracks_order", "only order", "it follows the level order, and little else",
         .kind = KIND_FLAG},
        {"helps", "predicts", "it clearly helps to predict players whom the model has not met",
         .kind = KIND_FLAG},
        {"meaning", "meaning", "what it stands for in this game", .kind = KIND_TEXT,
         .optional = true},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (int parameter = 0; parameter <= insights->factors->factors; parameter++) {
        const Meaning *meaning = &insights->meanings[subject][parameter];
        Label name = parameter_name(parameter);
        char *sentence = meaning_sentence(insights, subject, parameter);
        bool explains = parameter > 0 || subject == OF_PLAYERS;
        TABLE_ADD(table, value_text(name.text), value_number(meaning->with_attempts),
                  value_number(meaning->with_order),
                  value_number(explains ? insights->factors->explained[parameter] : NAN),
                  value_number(meaning->tracks_order),
                  meaning->benefit == BENEFIT_UNTESTED
                      ? VALUE_NONE
                      : value_number(meaning->benefit == BENEFIT_HELPS),
                  value_text(sentence));
        free(sentence);
    }
    return table;
}

/* Short lists of levels share these columns; the last is only for neighbours. */
static const Column BRIEF[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"label", "label", "from the levels table", .kind = KIND_TEXT},
    {"attempts", "to pass", "attempts up to a first win, aided ones too", .kind = KIND_NUMBER},
    {"weak", "weak", "attempts that the weakest fifth of players need to pass",
     .kind = KIND_NUMBER},
    {"strong", "strong", "attempts that the strongest fifth of players need to pass",
     .kind = KIND_NUMBER},
    {"distance", "distance", "how far a typical player's predictions differ", .kind = KIND_NUMBER},
};

static Table *brief_new(const Insights *insights, size_t columns)
{
    Table *table = table_new(BRIEF, columns);
    table->columns[1].optional = !attributes_find(&insights->slice->game->level_table, "label");
    return table;
}

static void brief_add(Table *table, const Insights *insights, uint32_t version, double distance)
{
    const Value values[] = {value_text(slice_level_id(insights->slice, version)),
                            value_text(slice_attribute(insights->slice, version, "label")),
                            value_number(insights->factors->levels.attempts[version]),
                            value_number(insights->levels[version].weak),
                            value_number(insights->levels[version].strong),
                            value_number(distance)};
    table_add_row(table, values, table->column_count);
}

Table *factors_skill_table(const Insights *insights, bool most, size_t count)
{
    Table *table = brief_new(insights, COUNT_OF(BRIEF) - 1);
    for (size_t i = 0; i < insights->gap_count / 2 && table->row_count < count; i++) {
        const uint32_t version = insights->by_gap[most ? i : insights->gap_count - 1 - i];
        if (insights_sureness(insights, version) != SURE_GUESS)
            brief_add(table, insights, version, NAN);
    }
    return table;
}

Table *factors_neighbour_table(const Insights *insights, uint32_t version, size_t count)
{
    Table *table = brief_new(insights, COUNT_OF(BRIEF));
    Neighbour *nearest = NEW(Neighbour, count);
    count = insights_neighbours(insights, version, nearest, count);
    for (size_t i = 0; i < count; i++)
        brief_add(table, insights, nearest[i].version, nearest[i].distance);
    free(nearest);
    return table;
}

bool factors_counts_all(const Insights *insights)
{
    return model_counts_unwon(insights->factors->kind);
}

const char *factors_futility(const Slice *slice)
{
    if (!slice->pair_count || slice->unwon_pair_count || slice->attempt_count > slice->pair_count)
        return NULL;
    return "Every player won every level at the first attempt, so attempts cannot tell players or "
           "levels apart.";
}

char *factors_caveat(const Slice *slice, ModelKind kind)
{
    if (factors_futility(slice))
        return text_copy(factors_futility(slice));
    if (model_counts_unwon(kind) || slice->unwon_pair_count == 0)
        return NULL;
    double share = (double)slice->unwon_pair_count / (double)slice->pair_count;
    return text_format(
        "The %s model speaks only of those who won: it leaves out the %s of %s "
        "times (%s) that a player never passed a level they tried. fm-logit counts them.",
        model_name(kind), text_count((int64_t)slice->unwon_pair_count).text,
        text_count((int64_t)slice->pair_count).text, text_percent(share).text);
}
