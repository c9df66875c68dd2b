#include "report/tuning/problems.h"

#include "base/stats.h"

static const Column COLUMNS[] = {
    {"level", "level", "the level's id; for a run, its first", .kind = KIND_ID},
    {"problem", "problem", "what is off", .kind = KIND_TEXT},
    {"players", "players", "players who met it, with or without aid", .kind = KIND_COUNT},
    {"reason", "why", "the evidence", .kind = KIND_TEXT},
    {"advice", "advice", "what to try", KIND_TEXT, .optional = true},
    {"rank", "rank", "by the size of the fault times its players", KIND_COUNT, .optional = true},
    {"last_level", "to", "a run's last level", KIND_ID, .optional = true},
    {"label", "label", "from the levels table", KIND_TEXT, .optional = true},
    {"move_limit", "limit", "today's limit", KIND_COUNT, .optional = true},
    {"completion_rate", "win%", "wins per unaided attempt", KIND_RATE, .optional = true},
    {"observed", "observed", "the rate or share that is off", KIND_RATE, .optional = true},
    {"expected", "expected", "what it should be", KIND_RATE, .optional = true},
};

const char *problem_advice(ProblemKind kind)
{
    static const char *const ADVICE[PROBLEM_KINDS] = {
        [PROBLEM_TOO_HARD] = "Raise the limit, or ease the board.",
        [PROBLEM_TOO_EASY] = "Lower the limit, or ask for more.",
        [PROBLEM_SPIKE] = "Raise the limit, or give it a target if it is meant to be hard.",
        [PROBLEM_RUN] = "Plan this range with a target, or move an easy level into it.",
        [PROBLEM_CHURN] = "Difficulty does not explain it: play it, and look for a bug.",
        [PROBLEM_BOOSTERS] = "Difficulty does not explain it: see what prompts the boosters.",
        [PROBLEM_BOUGHT] = "Difficulty does not explain it: see its near misses and offers.",
        [PROBLEM_LUCK] = "A limit will not fix this: make the goal depend less on chance.",
        [PROBLEM_DRIFT] = "A limit will not fix this: see what new players are not taught.",
    };
    return ADVICE[kind];
}

static Table *table_within(const Problems *problems, const Slice *slice, Range range)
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
                  value_text(problem->reason), value_text(problem_advice(problem->kind)),
                  value_number(i + 1), value_text(slice_level_id(slice, problem->last_version)),
                  value_text(slice_attribute(slice, problem->version, "label")),
                  value_number(level->limit ? level->limit : NAN),
                  value_number(slice_rate(slice, problem->version)),
                  value_number(problem->observed), value_number(problem->expected));
    }
    return table;
}

Table *problems_table(const Problems *problems, const Slice *slice)
{
    return table_within(problems, slice, RANGE_ALL);
}

Page *problems_page(const Problems *problems, const Slice *slice, Range range)
{
    Page *page = page_new("Problems, worst first");
    Table *table = table_within(problems, slice, range);
    page_section(page, "problems", NULL);
    if (!table->row_count)
        page_text(page, STYLE_GOOD, "No level is off by more than noise explains.");
    page_table(page, table);
    Buffer notes = {0};
    for (size_t i = 0; i < problems->notes.count; i++)
        buffer_printf(&notes, "%s%s", i ? " " : "", problems->notes.items[i]);
    if (notes.length)
        page_text(page, STYLE_DIM, "%s", buffer_text(&notes));
    buffer_free(&notes);
    return page;
}
