#include "report/tuning/problems.h"

#include "base/stats.h"
#include "data/counts/churn.h"
#include "tuning/outliers.h"

static const Column COLUMNS[] = {
    {"level", "level", "the level's id; for a run, its first", .kind = KIND_ID},
    {"problem", "problem", "what is off", .kind = KIND_TEXT},
    {"players", "players", "players who met it, with or without aid", .kind = KIND_COUNT},
    {"reason", "why", "the evidence", .kind = KIND_TEXT},
    {"advice", "advice", "what to try", KIND_TEXT, .optional = true},
    {"rank", "rank", "by players lost, or else by the fault's size times its players", KIND_COUNT,
     .optional = true},
    {"last_level", "to", "a run's last level", KIND_ID, .optional = true},
    {"label", "label", "from the levels table", KIND_TEXT, .optional = true},
    {"move_limit", "limit", "today's limit", KIND_COUNT, .optional = true},
    {"completion_rate", "win%", "wins per unaided attempt", KIND_RATE, .optional = true},
    {"observed", "observed", "the rate or share that is off", KIND_RATE, .optional = true},
    {"expected", "expected", "what it should be", KIND_RATE, .optional = true},
    {"players_lost", "lost", "of 1,000 players who start the game, those lost here", KIND_NUMBER,
     .decimals = 1},
};

const char *problem_kind_name(ProblemKind kind)
{
    static const char *const NAMES[PROBLEM_KINDS] = {
        "too hard", "too easy",     "spike",       "hard run", "churn",
        "boosters", "bought moves", "mostly luck", "drift",
    };
    return NAMES[kind];
}

static void describe_reaction(Buffer *text, const Problem *problem, const Slice *slice)
{
    static const char *const VERBS[PROBLEM_KINDS] = {
        [PROBLEM_CHURN] = "leave", [PROBLEM_BOOSTERS] = "boost", [PROBLEM_BOUGHT] = "buy"};
    const bool churn = problem->kind == PROBLEM_CHURN;
    if (slice->has.summary && !churn) {
        buffer_printf(text, "%.1f %s in 100 attempts; %.1f is usual at this difficulty",
                      100 * problem->observed,
                      problem->kind == PROBLEM_BOUGHT ? "purchases" : "boosters",
                      100 * problem->expected);
        return;
    }
    buffer_printf(text, "%s of %s %s; %s is usual at this difficulty",
                  text_percent(problem->observed).text,
                  slice->has.players || churn ? "players" : "attempts", VERBS[problem->kind],
                  text_percent(problem->expected).text);
}

static void describe_luck(Buffer *text, const Problem *problem, const Slice *slice)
{
    if (problem->luck.flat)
        buffer_printf(text, "strong players win %s, and weak ones %s",
                      text_percent(problem->luck.strong).text,
                      text_percent(problem->luck.weak).text);
    else
        buffer_printf(text, "%s vary %.1f times as much as usual (scale %.1f)",
                      slice_unit_name(slice), problem->luck.wider, problem->luck.scale);
}

static void describe(Buffer *text, const Problem *problem, const Slice *slice)
{
    const Label observed = text_percent(problem->observed);
    switch (problem->kind) {
    case PROBLEM_TOO_HARD:
    case PROBLEM_TOO_EASY:
        buffer_printf(text, "completion %s, target %s", observed.text,
                      target_describe(problem->target).text);
        break;
    case PROBLEM_SPIKE:
        buffer_printf(text, "completion %s, %s %s", observed.text,
                      problems_see_order(slice) ? "levels around it" : "other levels",
                      text_percent(problem->expected).text);
        break;
    case PROBLEM_RUN:
        buffer_printf(text, "%.40s to %.40s take %.1f times the usual attempts",
                      slice_level_id(slice, problem->version),
                      slice_level_id(slice, problem->last_version), problem->times_usual);
        break;
    case PROBLEM_LUCK:
        describe_luck(text, problem, slice);
        break;
    case PROBLEM_DRIFT:
        buffer_printf(text, "new players win %s; nearby levels suggest %s", observed.text,
                      text_percent(problem->expected).text);
        break;
    default:
        describe_reaction(text, problem, slice);
    }
}

Evidence problem_evidence(const Problem *problem, const Slice *slice)
{
    Buffer text = {0};
    describe(&text, problem, slice);
    if (live_versions(slice, problem->version, ANY_LIMIT) > 1)
        buffer_printf(&text, " (limit %d)", slice->versions[problem->version].limit);
    Evidence evidence;
    snprintf(evidence.text, sizeof evidence.text, "%s", buffer_text(&text));
    buffer_free(&text);
    return evidence;
}

TextList problems_notes(const Problems *problems, const Slice *slice)
{
    TextList notes = {0};
    if (!problems->searched) {
        list_add(&notes, "%s", problems_describe_none(problems));
        return notes;
    }
    if (!isnan(problems->common_drift))
        list_add(&notes,
                 "On the levels that both played, the newest players win %.0f%% where the earliest "
                 "won 50%%.",
                 100 * problems->common_drift);
    const Support has = slice->has;
    const struct {
        bool supported;
        const char *note;
    } gaps[] = {
        {problems->has_targets, "No level has a target: give --target, a target column or bands."},
        {problems->searched >= OUTLIERS_LEAST,
         "There are too few levels to tell what is usual among them."},
        {!has.summary || has.headcounts, "Churn is not checked: there is no players column."},
        {!has.headcounts || has.leavers,
         "Churn is the fall in players to the next level, which includes those still playing."},
        {has.summary || (has.players && has.times),
         "Churn and drift are not checked: they need player and time."},
        {!has.players || !has.times || churn_is_known(slice),
         "Churn is not checked: the data spans no more than --churn-days."},
        {has.boosters, "Boosters are not checked: there is no boosters column."},
        {has.extra_moves, has.summary
                              ? "Purchases are not checked: there is no purchases column."
                              : "Bought moves are not checked: there is no extra_moves column."},
        {!has.summary, "Luck and drift are not checked: they need single attempts."},
        {has.summary || has.moves, "Luck is not checked: there is no moves_used column."},
    };
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (!gaps[i].supported)
            list_add(&notes, "%s", gaps[i].note);
    return notes;
}

const char *problems_describe_none(const Problems *problems)
{
    if (!problems->searched)
        return "Nothing was checked: no level has a completion rate.";
    return problems->has_targets ? "No level is off its target by more than chance."
                                 : "No level stands out, and none has a target to miss.";
}

const char *problem_advice(const Problem *problem, const Slice *slice)
{
    static const char *const ADVICE[PROBLEM_KINDS] = {
        [PROBLEM_TOO_HARD] = "Raise the limit, or ease the board.",
        [PROBLEM_TOO_EASY] = "Lower the limit, or make the goal harder.",
        [PROBLEM_SPIKE] = "Raise the limit, or give it a target if it is meant to be hard.",
        [PROBLEM_RUN] = "Plan this range with a target, or move an easy level into it.",
        [PROBLEM_CHURN] = "Difficulty does not explain it: play it, and look for a bug.",
        [PROBLEM_BOOSTERS] = "Difficulty does not explain it: see what prompts the boosters.",
        [PROBLEM_BOUGHT] = "Difficulty does not explain it: see its near misses and offers.",
        [PROBLEM_LUCK] = "A limit will not fix this: make the goal depend less on chance.",
        [PROBLEM_DRIFT] = "A limit will not fix this: see what new players are not taught.",
    };
    static const char *const WITH_NO_LIMIT[PROBLEM_KINDS] = {
        [PROBLEM_TOO_HARD] = "Ease the board.",
        [PROBLEM_TOO_EASY] = "Make the goal harder, or give it a limit.",
        [PROBLEM_SPIKE] = "Ease the board, or give it a target if it is meant to be hard.",
    };
    const bool unlimited = slice->has.moves && !slice->versions[problem->version].limit;
    return unlimited && WITH_NO_LIMIT[problem->kind] ? WITH_NO_LIMIT[problem->kind]
                                                     : ADVICE[problem->kind];
}

static Table *table_within(const Problems *problems, const Slice *slice, Range range,
                           bool for_people)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        const Version *level = &slice->versions[problem->version];
        if (level->position > range.last ||
            slice->versions[problem->last_version].position < range.first)
            continue;
        TABLE_ADD(table, value_text(slice_level_id(slice, problem->version)),
                  value_text(problem_kind_name(problem->kind)),
                  value_number(problem->players ? problem->players : NAN),
                  value_text(problem_evidence(problem, slice).text),
                  value_text(problem_advice(problem, slice)), value_number(i + 1),
                  value_text(slice_level_id(slice, problem->last_version)),
                  value_text(slice_attribute(slice, problem->version, "label")),
                  value_number(level->limit ? level->limit : NAN),
                  value_number(slice_rate(slice, problem->version)),
                  value_number(problem->observed), value_number(problem->expected),
                  value_number(problem->lost));
    }
    if (for_people) {
        table->columns[COUNT_OF(COLUMNS) - 1].optional = !problems->has_losses;
        table_move_column(table, "players_lost", "reason");
    }
    return table;
}

Table *problems_table(const Problems *problems, const Slice *slice)
{
    return table_within(problems, slice, RANGE_ALL, true);
}

Page *problems_page(const Problems *problems, const Slice *slice, Range range, bool for_people)
{
    Page *page = page_new("Problems, worst first");
    Table *table = table_within(problems, slice, range, for_people);
    page_section(page, "problems", NULL);
    if (!table->row_count && problems->searched)
        page_text(page, STYLE_GOOD, "No level is off by more than noise explains.");
    page_table(page, table);
    if (problems->has_losses && table->row_count)
        page_text(page, STYLE_DIM,
                  "\"lost\" is how many of 1,000 who start the game leave at that level, for any "
                  "reason.");
    TextList notes = problems_notes(problems, slice);
    char *text = list_join(&notes, " ");
    if (*text)
        page_text(page, STYLE_DIM, "%s", text);
    free(text);
    list_free(&notes);
    return page;
}
