#include "report/players/cohorts.h"

#include "report/players/factors.h"
#include "report/players/predictions.h"

static const char *const SKILL_WORDS[] = {[COHORT_TOO_EARLY] = "too early",
                                          [COHORT_AVERAGE] = "average",
                                          [COHORT_WEAKER] = "weaker",
                                          [COHORT_STRONGER] = "stronger"};

static const Style COHORT_STYLES[] = {STYLE_DATA, STYLE_FIT, STYLE_PLAN, STYLE_TARGET, STYLE_OTHER};

const char *cohorts_by(const Cohorts *cohorts)
{
    static const char *const WORDS[] = {[PERIOD_DAY] = "start day",
                                        [PERIOD_WEEK] = "start week",
                                        [PERIOD_MONTH] = "start month",
                                        [PERIOD_NONE] = "skill"};
    return cohorts->by.attribute ? cohorts->by.attribute->name : WORDS[cohorts->by.period];
}

static Label describe_who(Who who, Period period)
{
    switch (who.kind) {
    case WHO_STARTED:
        return text_label("%.*s", period == PERIOD_MONTH ? 7 : 10,
                          calendar_format_date(who.start).text);
    case WHO_EARLIER:
        return text_label("earlier");
    case WHO_BAND:
        return text_label("band %g%s", who.low,
                          who.high == 1         ? ""
                          : who.low == 1        ? " (weakest)"
                          : who.low == who.high ? " (strongest)"
                                                : "");
    case WHO_UNJUDGED:
        return text_label("too few levels");
    case WHO_RANGE:
        return who.low == who.high ? text_label("%g", who.low)
                                   : text_label("%g to %g", who.low, who.high);
    default:
        return text_label(who.kind == WHO_OTHER ? "other" : "unknown");
    }
}

const char *cohort_name(const Cohorts *cohorts, const Cohort *cohort, Label *room)
{
    *room = describe_who(cohort->who, cohorts->by.period);
    return cohort->who.kind == WHO_VALUE ? cohort->who.value : room->text;
}

static size_t count_walls(const Cohort *cohort)
{
    size_t walls = 0;
    for (size_t i = 0; i < cohort->ahead_count; i++)
        walls += cohort->ahead[i].wall;
    return walls;
}

static Table *cohort_table(const Cohorts *cohorts)
{
    static const Column COLUMNS[] = {
        {"cohort", "cohort", "its name", .kind = KIND_TEXT},
        {"players", "players", "in the cohort", .kind = KIND_COUNT},
        {"judged", "judged", "players with levels enough to judge", KIND_COUNT, .optional = true},
        {"predicted", "to pass", "attempts to pass a level, over the whole game: lower is stronger",
         .kind = KIND_NUMBER},
        {"low", "low", "of a 95% interval", .kind = KIND_NUMBER},
        {"high", "high", "of a 95% interval", .kind = KIND_NUMBER},
        {"percentile", "better than", "its players' mean skill percentile", KIND_RATE,
         .optional = true},
        {"skill", "skill", "beside the other cohorts, like for like", .kind = KIND_TEXT},
        {"active", "active", "players who have not churned and have levels left",
         .kind = KIND_COUNT},
        {"next_level", "now at", "the level that its middle active player has next",
         .kind = KIND_ID},
        {"walls", "walls", "among the levels ahead", .kind = KIND_COUNT},
        {"first_try_gap", "1st try",
         "points more of their first tries won than by other players on the same levels, as long "
         "after starting",
         .kind = KIND_POINTS},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    const Slice *slice = cohorts->slice;
    Label room;
    for (const Cohort *cohort = cohorts->items; cohort < cohorts->items + cohorts->count;
         cohort++) {
        bool has_next = cohort->ahead_count > 0 && slice->ordered;
        TABLE_ADD(table, value_text(cohort_name(cohorts, cohort, &room)),
                  value_number(cohort->players), value_number(cohort->judged),
                  value_number(cohort->skill), value_number(cohort->interval.low),
                  value_number(cohort->interval.high), value_number(cohort->percentile),
                  value_text(SKILL_WORDS[cohort->compared]), value_number(cohort->active),
                  value_text(has_next ? slice_level_id(slice, cohort->ahead[0].version) : NULL),
                  value_number((double)count_walls(cohort)),
                  value_number(cohort->compared ? cohort->first_tries.gap : NAN));
    }
    return table;
}

static Table *ahead_table(const Cohorts *cohorts, bool walls_only)
{
    Label stuck = text_label("over %d", cohorts->stuck);
    const Column columns[] = {
        {"cohort", "cohort", "its name", .kind = KIND_TEXT},
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"players", "players", "about how many active players have yet to pass it",
         .kind = KIND_COUNT},
        {"attempts", "to pass", "the attempts that they are expected to need", .kind = KIND_NUMBER},
        {"so_far", "so far", "mean attempts of all who have passed it", .kind = KIND_NUMBER},
        {"stuck", stuck.text, "the share expected to need more attempts than that",
         .kind = KIND_RATE},
        {"wall", "wall", "it will hold up many of them", KIND_FLAG, .optional = walls_only},
        {"basis", "basis", "what the model knows of the level", .kind = KIND_TEXT},
    };
    Table *table = table_new(columns, 1);
    Label room;
    for (size_t i = 1; i < COUNT_OF(columns); i++)
        table_add_column(table, columns[i]);
    for (const Cohort *cohort = cohorts->items; cohort < cohorts->items + cohorts->count;
         cohort++) {
        for (const LevelAhead *level = cohort->ahead; level < cohort->ahead + cohort->ahead_count;
             level++)
            if (level->wall || !walls_only)
                TABLE_ADD(table, value_text(cohort_name(cohorts, cohort, &room)),
                          value_text(slice_level_id(cohorts->slice, level->version)),
                          value_number(level->players), value_number(level->attempts),
                          value_number(level->so_far), value_number(level->stuck),
                          value_number(level->wall), value_text(origin_name(level->origin)));
    }
    return table;
}

/* The last few cohorts with players, which by start date are the newest. */
static Chart *ahead_chart(const Cohorts *cohorts)
{
    Chart *chart = NULL;
    size_t drawn = 0;
    Label room;
    for (size_t c = cohorts->count; c-- > 0 && drawn < COUNT_OF(COHORT_STYLES);) {
        const Cohort *cohort = &cohorts->items[c];
        size_t count = cohort->ahead_count;
        if (count == 0)
            continue;
        if (!chart)
            chart = chart_new("The levels ahead of each cohort",
                              (Axis){"levels ahead", .kind = AXIS_WHOLE},
                              (Axis){"attempts to pass", AXIS_NUMBER, .from_zero = true});
        double *x = NEW(double, 2 * count), *y = x + count;
        for (size_t i = 0; i < count; i++) {
            x[i] = i + 1;
            y[i] = cohort->ahead[i].attempts;
        }
        chart_add(chart, (Series){SERIES_LINE, cohort_name(cohorts, cohort, &room),
                                  COHORT_STYLES[drawn++], count, .x = x, .y = y});
        free(x);
    }
    return chart;
}

static void add_walls(Page *page, const Cohorts *cohorts)
{
    const Label stuck = text_counted(cohorts->stuck, "attempt");
    Table *walls = ahead_table(cohorts, true);
    page_section(page, "walls", "Walls ahead");
    if (walls->row_count == 0)
        page_text(page, STYLE_GOOD,
                  "None: no level just ahead of a cohort will hold many of them for more than %s.",
                  stuck.text);
    else
        page_text(page, STYLE_PLAIN, "These levels will hold many of a cohort for more than %s.",
                  stuck.text);
    page_table(page, walls);
}

static void add_ahead(Page *page, const Cohorts *cohorts)
{
    Table *ahead = ahead_table(cohorts, false);
    page_section(page, "ahead", "The levels ahead");
    if (ahead->row_count == 0)
        page_text(page, STYLE_DIM, "None: every player has churned or played the last level.");
    else if (cohorts->kind == MODEL_FM_LOGIT)
        page_text(page, STYLE_DIM,
                  "Attempts are forecast for everyone, as if none gave up. 'So far' counts only "
                  "those who passed, so it can be much lower.");
    page_chart(page, ahead_chart(cohorts));
    page_table(page, ahead);
}

Page *cohorts_page(const Cohorts *cohorts)
{
    char *text = text_format("Cohorts by %s", cohorts_by(cohorts));
    Page *page = page_new(text);
    free(text);
    page_section(page, "cohorts", NULL);
    page_table(page, cohort_table(cohorts));
    page_text(page, STYLE_DIM,
              "Cohorts are compared like for like: on their first try at the same levels, as long "
              "after they started. '1st try' is how many more in 100 they win than the others. "
              "'To pass' turns that into attempts a level, with a 95%% range; all players average "
              "%.2f%s. Active players have not churned and have levels left; the middle one is "
              "'now at' that level.",
              cohorts->skill, cohorts->slice->unwon_pair_count ? " on levels that they win" : "");
    add_walls(page, cohorts);
    text = factors_caveat(cohorts->slice, cohorts->kind);
    if (text)
        page_text(page, STYLE_WARNING, "%s", text);
    free(text);
    add_ahead(page, cohorts);
    return page;
}

enum { BAND_PLAYER, BAND_BAND, BAND_PERCENTILE, BAND_SKILL, BAND_OBSERVED, BAND_NOTE, BAND_ARM };

static const char ARM_NAMES[][2] = {"A", "B", "C", "D", "E", "F", "G", "H", "I",
                                    "J", "K", "L", "M", "N", "O", "P", "Q", "R",
                                    "S", "T", "U", "V", "W", "X", "Y", "Z"};

static Value read_band(const void *source, size_t row, size_t column)
{
    const SkillBands *bands = source;
    const Insights *insights = bands->insights;
    uint32_t player = insights->players[row];
    switch (column) {
    case BAND_PLAYER:
        return value_text(names_get(&insights->slice->game->players, player));
    case BAND_BAND:
        return bands->bands[player] ? value_number(bands->bands[player]) : VALUE_NONE;
    case BAND_PERCENTILE:
        return value_number(insights->percentiles[player]);
    case BAND_SKILL:
        return value_number(insights->factors->skill[player]);
    case BAND_OBSERVED:
        return value_number(insights->factors->players.observed[player]);
    case BAND_NOTE:
        return value_text(bands->bands[player] ? NULL : "too few levels");
    default:
        return value_text(ARM_NAMES[bands->arms[player]]);
    }
}

Table *skill_bands_table(const SkillBands *bands)
{
    static const Column COLUMNS[] = {
        {"player", "player", "the player's id", .kind = KIND_ID},
        {"band", "band", "1 is the weakest", .kind = KIND_COUNT},
        {"percentile", "better than", "the share of players who are weaker", .kind = KIND_RATE},
        {"predicted", "whole game", "mean predicted attempts over all levels", .kind = KIND_NUMBER},
        {"observed", "levels", "levels that the model learned from", .kind = KIND_COUNT},
        {"note", "note", "marks a player with too few levels to judge", .kind = KIND_TEXT},
        {"arm", "arm", "the player's A/B sample", .kind = KIND_ID},
    };
    Table *table = table_over(COLUMNS, COUNT_OF(COLUMNS) - !bands->arms,
                              bands->insights->player_count, read_band, bands);
    table->columns[BAND_OBSERVED].title =
        factors_counts_all(bands->insights) ? "levels" : "levels won";
    return table;
}

/* Of one band or sample. */
typedef struct {
    double count, sum, least, most;
} Skills;

enum { MOST_GROUPS = UINT8_MAX + 1 };

static void sum_skills(const Insights *insights, const uint8_t *groups, Skills skills[MOST_GROUPS])
{
    for (int group = 0; group < MOST_GROUPS; group++)
        skills[group] = (Skills){.least = NAN, .most = NAN};
    for (uint32_t i = 0; i < insights->player_count; i++) {
        const double skill = insights->factors->skill[insights->players[i]];
        Skills *own = &skills[groups[insights->players[i]]];
        *own = (Skills){own->count + 1, own->sum + skill, fmin(own->least, skill),
                        fmax(own->most, skill)};
    }
}

static void add_group(Table *table, Skills skills, Label name)
{
    if (skills.count > 0)
        TABLE_ADD(table, value_text(name.text), value_number(skills.count),
                  value_number(skills.sum / skills.count), value_number(skills.least),
                  value_number(skills.most));
}

Table *skill_bands_summary(const SkillBands *bands)
{
    static const Column COLUMNS[] = {
        {"group", "weakest first", "a band, from the weakest, or an A/B sample", .kind = KIND_TEXT},
        {"players", "players", "in the group", .kind = KIND_COUNT},
        {"predicted", "to pass", "attempts to pass a level, over the whole game", KIND_NUMBER,
         .decimals = 3},
        {"least", "from", "of its strongest player", KIND_NUMBER, .decimals = 3},
        {"most", "to", "of its weakest player", KIND_NUMBER, .decimals = 3},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    Skills skills[MOST_GROUPS];
    sum_skills(bands->insights, bands->bands, skills);
    for (int band = 1; band <= bands->band_count; band++)
        add_group(table, skills[band], text_label("band %d", band));
    add_group(table, skills[0], text_label("too few levels"));
    if (bands->arm_count > 0)
        sum_skills(bands->insights, bands->arms, skills);
    for (int arm = 0; arm < bands->arm_count; arm++)
        add_group(table, skills[arm], text_label("arm %s", ARM_NAMES[arm]));
    return table;
}
