#include "tuning/plan.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "data/rows/ids.h"

/* One level's part in a step. Undoing and redoing both trade it with what the plan holds. */
struct Edit {
    size_t step;
    char *level;
    Change other; /* with a NULL level where there is no change */
    bool of_swaps;
    Swaps swaps; /* in place of `other`: all of them, since they are few */
};

char *plan_author(void)
{
    const struct passwd *user = getpwuid(getuid());
    return text_copy(user ? user->pw_name : "");
}

static char *clean_copy(const char *text)
{
    char *copy = text_copy(text ? text : "");
    text_clean(copy);
    return copy;
}

static Change change_copy(const Change *change)
{
    if (!change)
        return (Change){0};
    Change copy = *change;
    copy.level = text_copy(change->level);
    copy.author = clean_copy(change->author);
    copy.note = clean_copy(change->note);
    copy.filter = clean_copy(change->filter);
    return copy;
}

static void change_free(Change *change)
{
    free(change->level);
    free(change->author);
    free(change->note);
    free(change->filter);
}

void swap_free(Swap *swap)
{
    free(swap->level);
    free(swap->with);
    free(swap->author);
    free(swap->note);
}

static void swaps_free(Swaps *swaps)
{
    for (size_t i = 0; i < swaps->count; i++)
        swap_free(&swaps->items[i]);
    free(swaps->items);
}

static void edit_free(Edit *edit)
{
    free(edit->level);
    change_free(&edit->other);
    swaps_free(&edit->swaps);
}

int plan_compare_levels(const char *a, const char *b)
{
    const char *ids[2] = {a, b};
    char *copies[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++) {
        size_t length = strlen(ids[i]);
        ids[i] = id_of_level(ids[i], &length);
        if (ids[i][length])
            ids[i] = copies[i] = text_format("%.*s", (int)length, ids[i]);
    }
    const int natural = text_compare_natural(ids[0], ids[1]);
    const int order = natural ? natural : strcmp(ids[0], ids[1]);
    free(copies[0]);
    free(copies[1]);
    return order;
}

/* Where the level's change is, or would go. */
static size_t locate(const Plan *plan, const char *level)
{
    size_t low = 0, high = plan->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (plan_compare_levels(plan->changes[middle].level, level) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Change *plan_find(const Plan *plan, const char *level)
{
    const size_t at = locate(plan, level);
    return at < plan->count && plan_compare_levels(plan->changes[at].level, level) == 0
               ? &plan->changes[at]
               : NULL;
}

static bool moves_level(const Swap *swap, const char *level)
{
    return !plan_compare_levels(swap->level, level) || !plan_compare_levels(swap->with, level);
}

const Swap *plan_find_swap(const Plan *plan, const char *level)
{
    for (size_t i = 0; i < plan->swaps.count; i++)
        if (moves_level(&plan->swaps.items[i], level))
            return &plan->swaps.items[i];
    return NULL;
}

static void add_swap(Swaps *swaps, const Swap *swap)
{
    size_t at = swaps->count++;
    for (; at && plan_compare_levels(swaps->items[at - 1].level, swap->level) > 0; at--)
        swaps->items[at] = swaps->items[at - 1];
    swaps->items[at] = (Swap){
        text_copy(swap->level),   text_copy(swap->with),  swap->limit, swap->with_limit, swap->date,
        clean_copy(swap->author), clean_copy(swap->note), swap->read};
}

/* The edit that ends the level's swap, and makes `swap` unless that is NULL. */
static Edit edit_swaps(const Plan *plan, const char *level, const Swap *swap)
{
    Edit edit = {.level = text_copy(level),
                 .of_swaps = true,
                 .swaps = {NEW(Swap, plan->swaps.count + 1), 0}};
    for (size_t i = 0; i < plan->swaps.count; i++) {
        const Swap *old = &plan->swaps.items[i];
        if (!moves_level(old, level) && !(swap && moves_level(old, swap->with)))
            add_swap(&edit.swaps, old);
    }
    if (swap)
        add_swap(&edit.swaps, swap);
    return edit;
}

static Edit edit_change(const char *level, const Change *change)
{
    return (Edit){.level = text_copy(level), .other = change_copy(change)};
}

static void trade(Plan *plan, Edit *edit)
{
    if (edit->of_swaps) {
        const Swaps old = plan->swaps;
        plan->swaps = edit->swaps;
        edit->swaps = old;
        return;
    }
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

static void record(Plan *plan, size_t step, Edit edit)
{
    edit.step = step;
    trade(plan, &edit);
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
            record(plan, step, edit_change(change->level, change));
        else if (plan_find(plan, change->level))
            record(plan, step, edit_change(change->level, NULL));
    }
}

bool plan_drop(Plan *plan, const char *level)
{
    if (!plan_find(plan, level))
        return false;
    record(plan, next_step(plan), edit_change(level, NULL));
    return true;
}

bool plan_annotate(Plan *plan, const char *level, const char *note)
{
    const Change *change = plan_find(plan, level);
    if (!change)
        return false;
    Change noted = *change;
    noted.note = text_copy(note);
    record(plan, next_step(plan), edit_change(level, &noted));
    free(noted.note);
    return true;
}

void plan_swap(Plan *plan, const Swap *swap)
{
    record(plan, next_step(plan), edit_swaps(plan, swap->level, swap));
}

bool plan_unswap(Plan *plan, const char *level)
{
    if (!plan_find_swap(plan, level))
        return false;
    record(plan, next_step(plan), edit_swaps(plan, level, NULL));
    return true;
}

void plan_join_steps(Plan *plan, size_t done)
{
    for (size_t i = done; i < plan->done; i++)
        plan->edits[i].step = plan->edits[done].step;
}

const char *plan_undo(Plan *plan)
{
    if (!plan->done)
        return NULL;
    const size_t step = plan->edits[plan->done - 1].step;
    while (plan->done && plan->edits[plan->done - 1].step == step)
        trade(plan, &plan->edits[--plan->done]);
    return plan->edits[plan->done].level;
}

const char *plan_redo(Plan *plan)
{
    if (plan->done == plan->edit_count)
        return NULL;
    const Edit *first = &plan->edits[plan->done];
    while (plan->done < plan->edit_count && plan->edits[plan->done].step == first->step)
        trade(plan, &plan->edits[plan->done++]);
    return first->level;
}

/* Makes the edit, and forgets the steps that would undo it. */
static void adopt(Plan *plan, Edit edit)
{
    trade(plan, &edit);
    size_t kept = 0, done = 0;
    for (size_t i = 0; i < plan->edit_count; i++) {
        if (plan->edits[i].of_swaps == edit.of_swaps &&
            (edit.of_swaps || !plan_compare_levels(plan->edits[i].level, edit.level))) {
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

void plan_adopt(Plan *plan, const char *level, const Change *change)
{
    adopt(plan, edit_change(level, change));
}

void plan_adopt_swap(Plan *plan, const char *level, const Swap *swap)
{
    adopt(plan, edit_swaps(plan, level, swap));
}

Plan plan_copy(const Plan *plan)
{
    Plan copy = {NEW(Change, plan->count), plan->count, plan->count,
                 .swaps = {NEW(Swap, plan->swaps.count), 0}};
    for (size_t i = 0; i < plan->count; i++)
        copy.changes[i] = change_copy(&plan->changes[i]);
    for (size_t i = 0; i < plan->swaps.count; i++)
        add_swap(&copy.swaps, &plan->swaps.items[i]);
    return copy;
}

void plan_free(Plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        change_free(&plan->changes[i]);
    for (size_t i = 0; i < plan->edit_count; i++)
        edit_free(&plan->edits[i]);
    swaps_free(&plan->swaps);
    free(plan->changes);
    free(plan->edits);
    *plan = (Plan){0};
}
