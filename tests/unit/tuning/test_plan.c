#include "unit/unit.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "store/plan_file.h"

#define PATH "plan.yaml"

static char folder[] = "/tmp/levelscope-plan-XXXXXX";

static int enter(void **state __attribute__((unused)))
{
    memset(folder + strlen(folder) - 6, 'X', 6);
    return !mkdtemp(folder) || chdir(folder);
}

/* Fails if anything but the plan was left behind. */
static int leave(void **state __attribute__((unused)))
{
    unlink(PATH);
    return chdir("/") || rmdir(folder);
}

static void keep(Plan *plan, const char *level, int limit)
{
    const Change change = {(char *)level, 20,  limit,          NAN,  NAN, 1.0 / 3,
                           NAN,           NAN, calendar_now(), "ann"};
    plan_keep(plan, &change, 1);
}

static void assert_plan(const Plan *plan, const char *expected)
{
    Buffer text = {0};
    for (const Change *change = plan->changes; change < plan->changes + plan->count; change++)
        buffer_printf(&text, "%s%s=%d%s", text.length ? " " : "", change->level, change->new_limit,
                      change->note);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static PlanFile open_plan(void)
{
    PlanFile file;
    Error error;
    assert_true(plan_file_open(&file, PATH, &error));
    return file;
}

static void assert_saved(const char *expected)
{
    PlanFile file = open_plan();
    assert_plan(&file.plan, expected);
    plan_file_close(&file);
}

static void assert_sync(PlanFile *file, const char *clash)
{
    TextList clashes = {0};
    Error error;
    assert_true(plan_file_sync(file, &clashes, &error));
    assert_int_equal(clashes.count, clash != NULL);
    if (clash)
        assert_contains(clashes.items[0], clash);
    list_free(&clashes);
}

TEST(every_edit_can_be_undone_and_redone)
{
    static const char *const STATES[] = {"", "10=25", "2=22 10=25", "2=22 10=25!", "10=25!", ""};
    Plan plan = {0};
    keep(&plan, "10", 25);
    keep(&plan, "2", 22);
    assert_true(plan_annotate(&plan, "10", "!"));
    assert_true(plan_drop(&plan, plan.changes[0].level));
    assert_false(plan_drop(&plan, "2"));
    keep(&plan, "10", 20);
    for (size_t i = COUNT_OF(STATES) - 1; i > 0; i--) {
        assert_plan(&plan, STATES[i]);
        assert_non_null(plan_undo(&plan));
    }
    assert_null(plan_undo(&plan));
    for (size_t i = 1; i < COUNT_OF(STATES); i++) {
        assert_non_null(plan_redo(&plan));
        assert_plan(&plan, STATES[i]);
    }
    assert_null(plan_redo(&plan));
    plan_free(&plan);
}

TEST(a_batch_is_one_step_and_a_new_edit_ends_redo)
{
    Plan plan = {0};
    plan_keep(&plan, (Change[]){{"1", 20, 21}, {"2", 20, 22}}, 2);
    assert_string_equal(plan_undo(&plan), "1");
    assert_plan(&plan, "");
    keep(&plan, "3", 23);
    assert_null(plan_redo(&plan));
    assert_plan(&plan, "3=23");
    plan_free(&plan);
}

TEST(a_save_of_the_same_size_is_noticed_and_so_is_its_undoing)
{
    PlanFile ours = open_plan(), theirs = open_plan();
    keep(&ours.plan, "1", 21);
    assert_sync(&ours, NULL);
    assert_sync(&theirs, NULL);
    keep(&theirs.plan, "1", 22);
    assert_sync(&theirs, NULL);
    assert_sync(&ours, NULL);
    assert_plan(&ours.plan, "1=22");
    assert_non_null(plan_undo(&theirs.plan));
    assert_sync(&theirs, NULL);
    assert_sync(&ours, NULL);
    assert_plan(&ours.plan, "1=21");
    plan_file_close(&ours);
    plan_file_close(&theirs);
}

TEST(no_file_appears_until_there_is_an_edit)
{
    PlanFile file = open_plan();
    assert_sync(&file, NULL);
    assert_int_not_equal(access(PATH, F_OK), 0);
    keep(&file.plan, "null", 21);
    assert_true(plan_annotate(&file.plan, "null", ": 'é' \"#\"\033\n\xff"));
    assert_sync(&file, NULL);
    assert_saved("null=21: 'é' \"#\"???");
    assert_sync(&file, NULL);
    assert_non_null(plan_undo(&file.plan));
    plan_file_close(&file);
}

TEST(changes_to_different_levels_are_merged_and_undo_spares_them)
{
    PlanFile ann = open_plan(), bob = open_plan();
    keep(&ann.plan, "1", 21);
    keep(&bob.plan, "2", 22);
    assert_sync(&ann, NULL);
    assert_sync(&bob, NULL);
    assert_saved("1=21 2=22");
    plan_undo(&ann.plan);
    assert_sync(&ann, NULL);
    assert_sync(&bob, NULL);
    assert_plan(&bob.plan, "2=22");
    assert_saved("2=22");
    plan_file_close(&ann);
    plan_file_close(&bob);
}

TEST(a_clash_keeps_the_first_save_until_it_is_overruled)
{
    PlanFile ann = open_plan(), bob = open_plan();
    keep(&ann.plan, "1", 21);
    keep(&bob.plan, "1", 25);
    keep(&bob.plan, "2", 22);
    assert_sync(&ann, NULL);
    assert_sync(&bob, "ann has just planned a limit of 21, so yours (25) was not saved");
    assert_saved("1=21 2=22");
    keep(&bob.plan, "1", 25);
    assert_sync(&bob, NULL);
    plan_undo(&ann.plan);
    assert_sync(&ann, "so it was not dropped");
    assert_saved("1=25 2=22");
    plan_file_close(&ann);
    plan_file_close(&bob);
}

static void swap(Plan *plan, const char *level, const char *with)
{
    plan_swap(plan, &(Swap){(char *)level, (char *)with, 20, 25, calendar_now(), "ann"});
}

static void assert_swaps(const Plan *plan, const char *expected)
{
    Buffer text = {0};
    for (size_t i = 0; i < plan->swaps.count; i++)
        buffer_printf(&text, "%s%s-%s", i ? " " : "", plan->swaps.items[i].level,
                      plan->swaps.items[i].with);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(a_level_is_in_one_swap_and_swaps_can_be_undone)
{
    Plan plan = {0};
    swap(&plan, "5", "6");
    swap(&plan, "1", "2");
    assert_swaps(&plan, "1-2 5-6");
    const size_t done = plan.done;
    swap(&plan, "level_2", "5");
    keep(&plan, "5", 21);
    plan_join_steps(&plan, done);
    assert_swaps(&plan, "level_2-5");
    plan_undo(&plan);
    assert_swaps(&plan, "1-2 5-6");
    assert_plan(&plan, "");
    plan_redo(&plan);
    assert_true(plan_unswap(&plan, "2"));
    assert_false(plan_unswap(&plan, "5"));
    assert_plan(&plan, "5=21");
    plan_free(&plan);
}

TEST(swaps_are_merged_and_a_clash_keeps_the_first)
{
    PlanFile ann = open_plan(), bob = open_plan();
    swap(&ann.plan, "1", "2");
    swap(&bob.plan, "2", "3");
    swap(&bob.plan, "7", "8");
    assert_sync(&ann, NULL);
    assert_sync(&bob, "ann has just swapped them");
    assert_sync(&ann, NULL);
    assert_swaps(&ann.plan, "1-2 7-8");
    assert_true(plan_unswap(&ann.plan, "8"));
    assert_sync(&ann, NULL);
    assert_sync(&bob, NULL);
    assert_swaps(&bob.plan, "1-2");
    plan_file_close(&ann);
    plan_file_close(&bob);
}

enum { WRITERS = 4, SAVES = 10 };

static void *save_many(void *first)
{
    PlanFile file;
    TextList clashes = {0};
    Error error;
    bool ok = plan_file_open(&file, PATH, &error);
    for (int i = 0; i < SAVES && ok; i++) {
        keep(&file.plan, text_label("%d", *(int *)first + i).text, 30);
        while (!(ok = plan_file_sync(&file, &clashes, &error)) && strstr(error.message, "locked"))
            continue;
    }
    plan_file_close(&file);
    return ok && !clashes.count ? first : NULL;
}

TEST(simultaneous_saves_lose_nothing)
{
    pthread_t threads[WRITERS];
    int firsts[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        firsts[i] = i * SAVES;
        assert_int_equal(pthread_create(&threads[i], NULL, save_many, &firsts[i]), 0);
    }
    for (int i = 0; i < WRITERS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    PlanFile file = open_plan();
    assert_int_equal(file.plan.count, WRITERS * SAVES);
    plan_file_close(&file);
}

TEST(edits_outlast_a_save_that_fails)
{
    PlanFile file = open_plan();
    TextList clashes = {0};
    Error error;
    keep(&file.plan, "1", 21);
    const int holder = open(PATH, O_RDWR | O_CREAT, 0666);
    assert_int_equal(flock(holder, LOCK_EX), 0);
    assert_false(plan_file_sync(&file, &clashes, &error));
    assert_contains(error.message, "locked");
    assert_int_equal(write(holder, "[", 1), 1);
    close(holder);
    assert_false(plan_file_sync(&file, &clashes, &error));
    unlink(PATH);
    assert_sync(&file, NULL);
    assert_saved("1=21");
    plan_file_close(&file);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter, leave)

RUN_TESTS(cmocka_unit_test(every_edit_can_be_undone_and_redone),
          cmocka_unit_test(a_batch_is_one_step_and_a_new_edit_ends_redo),
          cmocka_unit_test(a_level_is_in_one_swap_and_swaps_can_be_undone),
          IN_FOLDER(swaps_are_merged_and_a_clash_keeps_the_first),
          IN_FOLDER(a_save_of_the_same_size_is_noticed_and_so_is_its_undoing),
          IN_FOLDER(no_file_appears_until_there_is_an_edit),
          IN_FOLDER(changes_to_different_levels_are_merged_and_undo_spares_them),
          IN_FOLDER(a_clash_keeps_the_first_save_until_it_is_overruled),
          IN_FOLDER(simultaneous_saves_lose_nothing), IN_FOLDER(edits_outlast_a_save_that_fails))
