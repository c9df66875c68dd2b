#include "tuning/plan.h"

#include <string.h>

#include "base/memory.h"

/* One level's part in a step. Undoing and redoing both swap `other` with what the plan holds. */
struct Edit {
    size_t step;
    char *level;
    Change other; /* with a NULL level where there is no change */
};

static Change change_copy(const Change *change)
{
    if (!change)
        return (Change){0};
    Change copy = *change;
    copy.level = text_copy(change->level);
    copy.author = text_copy(change->author ? change->author : "");
    copy.note = text_copy(change->note ? change->note : "");
    copy.filter = text_copy(change->filter ? change->filter : "");
    text_clean(copy.filter);
    text_clean(copy.author);
    text_clean(copy.note);
    return copy;
}

static void change_free(Change *change)
{
    free(change->level);
    free(change->author);
    free(change->note);
    free(change->filter);
}

static void edit_free(Edit *edit)
{
    free(edit->level);
    change_free(&edit->other);
}

/* Where the level's change is, or would go. */
static size_t locate(const Plan *plan, const char *level)
{
    size_t low = 0, high = plan->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const char *id = plan->changes[middle].level;
        const int order = text_compare_natural(id, level);
        if ((order ? order : strcmp(id, level)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Change *plan_find(const Plan *plan, const char *level)
{
    const size_t at = locate(plan, level);
    return at < plan->count && strcmp(plan->changes[at].level, level) == 0 ? &plan->changes[at]
                                                                           : NULL;
}

static void swap(Plan *plan, Edit *edit)
{
    const size_t at = locate(plan, edit->level);
    const size_t had = plan_find(plan, edit->level) != NULL, has = edit->other.level != NULL;
    RESERVE(plan->changes, plan->capacity, plan->count + 1);
    Change *place = plan->changes + at;
    const Change old = had ? *place : (Change){0};
    memmove(place + has, place + had, (plan->count - at - had) * sizeof *place);
    plan->count = plan->count + has - had;
    if (has)
        *place = edit->other;
    edit->other = old;
}

static size_t next_step(const Plan *plan)
{
    return plan->done ? plan->edits[plan->done - 1].step + 1 : 0;
}

/* The arguments may point into the plan, so they are copied first. */
static void record(Plan *plan, size_t step, const char *level, const Change *change)
{
    Edit edit = {step, text_copy(level), change_copy(change)};
    swap(plan, &edit);
    while (plan->edit_count > plan->done)
        edit_free(&plan->edits[--plan->edit_count]);
    RESERVE(plan->edits, plan->edit_capacity, plan->done + 1);
    plan->edits[plan->done++] = edit;
    plan->edit_count = plan->done;
}

void plan_keep(Plan *plan, const Change *changes, size_t count)
{
    const size_t step = next_step(plan);
    for (const Change *change = changes; change < changes + count; change++) {
        if (change->new_limit != change->old_limit)
            record(plan, step, change->level, change);
        else if (plan_find(plan, change->level))
            record(plan, step, change->level, NULL);
    }
}

bool plan_drop(Plan *plan, const char *level)
{
    if (!plan_find(plan, level))
        return false;
    record(plan, next_step(plan), level, NULL);
    return true;
}

bool plan_annotate(Plan *plan, const char *level, const char *note)
{
    const Change *change = plan_find(plan, level);
    if (!change)
        return false;
    Change noted = *change;
    noted.note = text_copy(note);
    record(plan, next_step(plan), level, &noted);
    free(noted.note);
    return true;
}

const char *plan_undo(Plan *plan)
{
    if (!plan->done)
        return NULL;
    const size_t step = plan->edits[plan->done - 1].step;
    while (plan->done && plan->edits[plan->done - 1].step == step)
        swap(plan, &plan->edits[--plan->done]);
    return plan->edits[plan->done].level;
}

const char *plan_redo(Plan *plan)
{
    if (plan->done == plan->edit_count)
        return NULL;
    const Edit *first = &plan->edits[plan->done];
    while (plan->done < plan->edit_count && plan->edits[plan->done].step == first->step)
        swap(plan, &plan->edits[plan->done++]);
    return first->level;
}

void plan_adopt(Plan *plan, const char *level, const Change *change)
{
    Edit edit = {0, text_copy(level), change_copy(change)};
    swap(plan, &edit);
    size_t kept = 0, done = 0;
    for (size_t i = 0; i < plan->edit_count; i++) {
        if (strcmp(plan->edits[i].level, edit.level) == 0) {
            edit_free(&plan->edits[i]);
        } else {
            done += i < plan->done;
            plan->edits[kept++] = plan->edits[i];
        }
    }
    plan->edit_count = kept;
    plan->done = done;
    edit_free(&edit);
}

void plan_free(Plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        change_free(&plan->changes[i]);
    for (size_t i = 0; i < plan->edit_count; i++)
        edit_free(&plan->edits[i]);
    free(plan->changes);
    free(plan->edits);
    *plan = (Plan){0};
}
