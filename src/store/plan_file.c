#include "store/plan_file.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/output.h"
#include "store/plan_yaml.h"

static bool same_rate(double a, double b)
{
    return isnan(a) ? isnan(b) : fabs(a - b) < PLAN_PRECISION;
}

/* Here and below, NULL is a level's lack of a change. */
static bool same_decision(const Change *a, const Change *b)
{
    return !a || !b ? a == b : a->new_limit == b->new_limit && strcmp(a->note, b->note) == 0;
}

static bool same_change(const Change *a, const Change *b)
{
    if (!a || !b)
        return a == b;
    return same_decision(a, b) && a->old_limit == b->old_limit && same_rate(a->rate, b->rate) &&
           same_rate(a->target, b->target) && strcmp(a->author, b->author) == 0 &&
           strcmp(a->filter, b->filter) == 0 && a->date / TIME_DAY == b->date / TIME_DAY;
}

/* The levels on which two plans differ. */
static TextList differences(const Plan *a, const Plan *b)
{
    TextList levels = {0};
    for (size_t i = 0; i < a->count; i++)
        if (!same_change(&a->changes[i], plan_find(b, a->changes[i].level)))
            list_add(&levels, "%s", a->changes[i].level);
    for (size_t i = 0; i < b->count; i++)
        if (!plan_find(a, b->changes[i].level))
            list_add(&levels, "%s", b->changes[i].level);
    return levels;
}

static bool has_swap(const Plan *plan, const Swap *swap)
{
    const Swap *own = plan_find_swap(plan, swap->level);
    return own && own == plan_find_swap(plan, swap->with) && strcmp(own->note, swap->note) == 0;
}

static bool same_swaps(const Plan *a, const Plan *b)
{
    bool same = a->swaps.count == b->swaps.count;
    for (size_t i = 0; same && i < a->swaps.count; i++)
        same = has_swap(b, &a->swaps.items[i]);
    return same;
}

static bool has_edits(const PlanFile *file)
{
    TextList levels = differences(&file->plan, &file->seen);
    const bool any = levels.count > 0 || !same_swaps(&file->plan, &file->seen);
    list_free(&levels);
    return any;
}

static void report_clash(TextList *clashes, const char *level, const Change *ours,
                         const Change *theirs)
{
    Buffer text = {0};
    if (theirs)
        buffer_printf(&text, "%s has just planned a limit of %d",
                      *theirs->author ? theirs->author : "someone else", theirs->new_limit);
    else
        buffer_printf(&text, "someone else has just dropped its change");
    if (!ours)
        buffer_printf(&text, ", so it was not dropped");
    else if (*ours->note)
        buffer_printf(&text, ", so yours (%d, \"%s\") was not saved", ours->new_limit, ours->note);
    else
        buffer_printf(&text, ", so yours (%d) was not saved", ours->new_limit);
    list_add(clashes, "Level %s: %s. Do it again to overrule them.", level, buffer_text(&text));
    buffer_free(&text);
}

static void merge_swaps(PlanFile *file, const Plan *now, TextList *clashes)
{
    for (size_t i = 0; i < file->seen.swaps.count; i++) {
        const Swap *old = &file->seen.swaps.items[i];
        if (!has_swap(now, old) && has_swap(&file->plan, old))
            plan_adopt_swap(&file->plan, old->level, NULL);
    }
    for (size_t i = 0; i < now->swaps.count; i++) {
        const Swap *theirs = &now->swaps.items[i];
        if (has_swap(&file->seen, theirs) || has_swap(&file->plan, theirs))
            continue;
        if (plan_find_swap(&file->plan, theirs->level) || plan_find_swap(&file->plan, theirs->with))
            list_add(clashes,
                     "Levels %s and %s: %s has just swapped them, so your swap was not saved. Do "
                     "it again to overrule them.",
                     theirs->level, theirs->with,
                     *theirs->author ? theirs->author : "someone else");
        plan_adopt_swap(&file->plan, theirs->level, theirs);
    }
}

/* Takes in whatever has changed in the file since it was last seen. */
static bool merge(PlanFile *file, FILE *stream, TextList *clashes, Error *error)
{
    Plan now = {0};
    if (stream && !plan_yaml_read(&now, stream, file->path, error)) {
        plan_free(&now);
        return false;
    }
    TextList levels = differences(&now, &file->seen);
    for (size_t i = 0; i < levels.count; i++) {
        const char *level = levels.items[i];
        const Change *ours = plan_find(&file->plan, level), *theirs = plan_find(&now, level);
        if (!same_change(ours, plan_find(&file->seen, level)) && !same_decision(ours, theirs))
            report_clash(clashes, level, ours, theirs);
        plan_adopt(&file->plan, level, theirs);
    }
    list_free(&levels);
    merge_swaps(file, &now, clashes);
    plan_free(&file->seen);
    file->seen = now;
    buffer_free(&file->saved);
    return true;
}

/* Parsing a long plan takes most of a frame. Its size and time could miss a colleague's save. */
static bool is_as_saved(const PlanFile *file, FILE *stream)
{
    const size_t length = file->saved.length;
    char *text = NEW(char, length + 1);
    const bool same = length > 0 && pread(fileno(stream), text, length + 1, 0) == (ssize_t)length &&
                      memcmp(text, file->saved.bytes, length) == 0;
    free(text);
    return same;
}

static bool refresh(PlanFile *file, TextList *clashes, Error *error)
{
    FILE *stream = fopen(file->path, "re");
    if (!stream && errno != ENOENT)
        return error_system(error, file->path);
    const bool ok = (stream && is_as_saved(file, stream)) || merge(file, stream, clashes, error);
    if (stream)
        fclose(stream);
    return ok;
}

/* A colleague's save may be copying into the file, which takes a moment. Any longer holder of the
 * lock is not writing, so the read goes ahead. */
static bool refresh_between_saves(PlanFile *file, TextList *clashes, Error *error)
{
    const double moment = 0.05;
    char *target = output_target(file->path);
    struct stat status;
    Lock lock;
    const bool locked = stat(target, &status) == 0 && S_ISREG(status.st_mode) &&
                        lock_take(&lock, target, moment, NULL, &(Error){0});
    const bool ok = refresh(file, clashes, error);
    if (locked)
        lock_release(&lock);
    free(target);
    return ok;
}

static bool write_text(const char *path, const Buffer *text, Error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    fputs(buffer_text(text), output.stream);
    return output_commit(&output, error);
}

static bool save(PlanFile *file, Error *error)
{
    buffer_free(&file->saved);
    if (!plan_yaml_write(&file->plan, &file->saved, file->path, error) ||
        !write_text(file->path, &file->saved, error)) {
        buffer_free(&file->saved);
        return false;
    }
    plan_free(&file->seen);
    file->seen = plan_copy(&file->plan);
    return true;
}

bool plan_file_open(PlanFile *file, const char *path, Error *error)
{
    *file = (PlanFile){.path = text_copy(path)};
    return refresh_between_saves(file, NULL, error); /* with no edits yet, nothing can clash */
}

bool plan_file_sync(PlanFile *file, TextList *clashes, Error *error)
{
    if (!has_edits(file))
        return refresh_between_saves(file, clashes, error);
    Lock lock;
    char *target = output_target(file->path);
    const bool ok = lock_take(&lock, target, LOCK_BRIEFLY, NULL, error) &&
                    refresh(file, clashes, error) && (!has_edits(file) || save(file, error));
    lock_release(&lock);
    free(target);
    return ok;
}

void plan_file_close(PlanFile *file)
{
    free(file->path);
    plan_free(&file->plan);
    plan_free(&file->seen);
    buffer_free(&file->saved);
    *file = (PlanFile){0};
}
