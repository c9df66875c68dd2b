#include "report/tuning/level_edits.h"

#include "base/memory.h"

static const Column COLUMNS[] = {
    {"level", "level", "the level", .kind = KIND_ID},
    {"move_limit", "limit", "its limit when the change was planned", .kind = KIND_COUNT},
    {"new_limit", "new", "the planned limit", .kind = KIND_COUNT},
    {"status", "status", "to change, changed, already changed, or swap by hand", .kind = KIND_TEXT},
    {"file", "file", "the level file", .kind = KIND_TEXT},
    {"line", "line", "the limit's line in it", .kind = KIND_COUNT},
    {"swap_with", "swap with", "the level that it is to change places with", .kind = KIND_ID},
};

Table *level_edits_table(const LevelEdits *edits, const Plan *plan, bool written)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (const LevelEdit *edit = edits->edits; edit < edits->edits + edits->count; edit++) {
        const char *status = edit->state == LEVEL_CHANGED ? "already changed"
                             : written                    ? "changed"
                                                          : "to change";
        TABLE_ADD(table, value_text(edit->change->level),
                  value_number(edit->change->old_limit ? (double)edit->change->old_limit : NAN),
                  value_number(edit->change->new_limit), value_text(status),
                  value_text(edit->place.path), value_number((double)edit->place.line), VALUE_NONE);
    }
    for (size_t i = 0; i < plan->swaps.count; i++)
        TABLE_ADD(table, value_text(plan->swaps.items[i].level), VALUE_NONE, VALUE_NONE,
                  value_text("swap by hand"), VALUE_NONE, VALUE_NONE,
                  value_text(plan->swaps.items[i].with));
    return table;
}

static void describe_fault(const LevelEdit *edit, Buffer *text)
{
    const Change *change = edit->change;
    if (edit->place.path)
        buffer_printf(text, "%s:%zu: ", edit->place.path, edit->place.line);
    buffer_printf(text, "level %s ", change->level);
    if (edit->state == LEVEL_MISSING)
        buffer_printf(text, "is missing: no file has it");
    else if (edit->state == LEVEL_WITHOUT_LIMIT)
        buffer_printf(text, "has no key for its limit: add one, or name it with --limit-key KEY");
    else if (edit->state == LEVEL_TWICE)
        buffer_printf(text, "is found twice, here and at %s:%zu", edit->second.path,
                      edit->second.line);
    else if (edit->state == LEVEL_SHARES_LIMIT)
        buffer_printf(text, "shares its limit through a YAML anchor: change it to %d by hand",
                      change->new_limit);
    else
        buffer_printf(text, "is at '%s', but the plan takes it from %s to %d: plan it again",
                      edit->written.text,
                      change->old_limit ? text_count(change->old_limit).text : "no limit",
                      change->new_limit);
}

void level_edits_describe_faults(const LevelEdits *edits, TextList *sentences)
{
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->edits[i].state <= LEVEL_CHANGED)
            continue;
        Buffer text = {0};
        describe_fault(&edits->edits[i], &text);
        text_clean(text.bytes);
        list_add(sentences, "%s", text.bytes);
        buffer_free(&text);
    }
}

void level_edits_describe_swaps(const Plan *plan, TextList *sentences)
{
    for (size_t i = 0; i < plan->swaps.count; i++) {
        list_add(sentences, "By hand, once the limits are written: swap levels %s and %s.",
                 plan->swaps.items[i].level, plan->swaps.items[i].with);
        text_clean(sentences->items[sentences->count - 1]);
    }
}

char *level_edits_summary(const LevelEdits *edits, bool written)
{
    int64_t limits = 0, files = 0;
    for (size_t i = 0; i < edits->count; i++)
        limits += edits->edits[i].state == LEVEL_TO_CHANGE;
    for (size_t i = 0; i < edits->file_count; i++)
        files += edits->files[i].after.length > 0;
    const int64_t done = (int64_t)edits->count - limits;
    if (!limits)
        return text_format("Nothing to change: %s.", done
                                                         ? "every level is at its new limit already"
                                                         : "the plan changes no limit");
    const Label already =
        done ? text_label(" (%s already done)", text_count(done).text) : (Label){""};
    return text_format("%s %s in %s%s.%s", written ? "Changed" : "This would change",
                       text_counted(limits, "limit").text, text_counted(files, "file").text,
                       already.text, written ? "" : " Add --write to make it so.");
}
