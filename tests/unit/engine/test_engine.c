#include "unit/unit.h"

#include <gsl/gsl_errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "engine/engine.h"

enum { PLAYERS = 60, LEVELS = 8 };

typedef struct {
    char path[32];
    Config config;
    Engine *engine;
} Fixture;

/* Every player fails each level once, and then wins it. */
static void write_game(const char *path, int players)
{
    FILE *file = fopen(path, "w");
    Random random = random_stream(1, 0, 0);
    fputs("player,level,outcome,moves_used,move_limit\n", file);
    for (int player = 0; player < players; player++)
        for (int level = 1; level <= LEVELS; level++)
            fprintf(file, "p%d,%d,fail,20,20\np%d,%d,win,%u,20\n", player, level, player, level,
                    11 + random_below(&random, 10));
    fclose(file);
}

static Engine *open_game(Fixture *fixture)
{
    Error error;
    gsl_set_error_handler_off();
    *fixture = (Fixture){.path = "/tmp/levelscope-test-XXXXXX"};
    close(mkstemp(fixture->path));
    write_game(fixture->path, PLAYERS);
    config_init(&fixture->config);
    list_add(&fixture->config.input.data, "%s", fixture->path);
    fixture->engine = engine_new(&fixture->config, &error);
    assert_non_null(fixture->engine);
    return fixture->engine;
}

static void close_game(Fixture *fixture)
{
    engine_free(fixture->engine);
    config_free(&fixture->config);
    unlink(fixture->path);
}

static void need(Engine *engine, Task task)
{
    assert_int_equal(engine_wait(engine, task, -1).state, TASK_READY);
}

static Filter filter_of(const char *terms)
{
    Filter filter = FILTER_DEFAULT;
    Error error;
    assert_true(filter_parse(&filter, terms, &error));
    return filter;
}

TEST(only_what_is_asked_for_is_computed)
{
    Fixture fixture;
    Engine *engine = open_game(&fixture);
    assert_int_equal(engine_status(engine, TASK_MOVES).state, TASK_IDLE);
    need(engine, TASK_MOVES);
    assert_near(slice_rate(engine_slice(engine), 0), 0.5, 0);
    assert_null(engine_problems(engine));
    assert_int_equal(engine_generation(engine, TASK_FACTORS), 0);
    close_game(&fixture);
}

TEST(results_change_together)
{
    Fixture fixture;
    Engine *engine = open_game(&fixture);
    need(engine, TASK_PROBLEMS);
    const uint64_t versions = engine_generation(engine, TASK_VERSIONS);
    const Filter second_tries = filter_of("attempt=2");
    engine_set_filter(engine, &second_tries);
    assert_near(slice_rate(engine_slice(engine), 0), 0.5, 0);
    while (engine_status(engine, TASK_PROBLEMS).state == TASK_BUSY) {
        poll(&(struct pollfd){.fd = engine_descriptor(engine), .events = POLLIN}, 1, -1);
        engine_collect(engine);
        assert_ptr_equal(engine_moves(engine)->slice, engine_slice(engine));
        assert_non_null(engine_problems(engine));
    }
    assert_near(slice_rate(engine_slice(engine), 0), 1, 0);
    assert_int_equal(engine_generation(engine, TASK_VERSIONS), versions);
    const Filter seconds = filter_of("unit=seconds");
    engine_set_filter(engine, &seconds);
    need(engine, TASK_PROBLEMS);
    assert_int_equal(engine_slice(engine)->unit, UNIT_SECONDS);
    close_game(&fixture);
}

TEST(a_change_that_fails_is_taken_back)
{
    Fixture fixture;
    Engine *engine = open_game(&fixture);
    Error error;
    need(engine, TASK_PROBLEMS);
    const uint64_t problems = engine_generation(engine, TASK_PROBLEMS);
    engine_set_target(engine, "easy");
    need(engine, TASK_PROBLEMS);
    assert_true(engine_take_refusal(engine, &error));
    assert_contains(error.message, "easy");
    assert_false(engine_take_refusal(engine, &error));
    assert_int_equal(engine_generation(engine, TASK_PROBLEMS), problems);

    engine_set_fit(engine, FIT_PAPER);
    need(engine, TASK_PROBLEMS);
    assert_false(engine_take_refusal(engine, &error));
    assert_int_equal(engine_moves(engine)->kind, FIT_PAPER);
    close_game(&fixture);
}

TEST(a_reload_reads_the_new_data_or_keeps_the_old)
{
    Fixture fixture;
    Engine *engine = open_game(&fixture);
    Error error;
    need(engine, TASK_FACTORS);
    write_game(fixture.path, 2 * PLAYERS);
    assert_true(engine_reload(engine, &error));
    need(engine, TASK_FACTORS);
    assert_int_equal(engine_factors(engine)->players.count, 2 * PLAYERS);

    unlink(fixture.path);
    assert_true(engine_reload(engine, &error));
    need(engine, TASK_FACTORS);
    assert_true(engine_take_refusal(engine, &error));
    assert_int_equal(engine_slice(engine)->player_count, 2 * PLAYERS);
    close_game(&fixture);
}

TEST(a_failure_reaches_every_task_that_needed_it)
{
    Fixture fixture;
    Engine *engine = open_game(&fixture);
    list_add(&fixture.config.input.columns, "player=");
    const TaskStatus status = engine_wait(engine, TASK_COHORTS, -1);
    assert_int_equal(status.state, TASK_FAILED);
    assert_contains(status.error->message, "no player column");
    need(engine, TASK_MOVES);
    close_game(&fixture);
}

TEST(any_order_of_requests_ends_with_the_last_filter)
{
    Fixture fixture;
    Engine *engine = open_game(&fixture);
    fixture.config.model.sweeps = 10;
    fixture.config.model.trees = 2;
    Random random = random_stream(7, 0, 0);
    const Filter filters[] = {FILTER_DEFAULT, filter_of("attempt=2")};
    uint32_t last = 0;
    for (int step = 0; step < 200; step++) {
        const Task task = random_below(&random, TASK_COUNT);
        switch (random_below(&random, 5)) {
        case 0:
            engine_set_filter(engine, &filters[last = random_below(&random, 2)]);
            break;
        case 1:
            engine_set_fit(engine, random_below(&random, 2));
            break;
        case 2:
            engine_cancel(engine, task);
            break;
        default:
            engine_wait(engine, task, (int)random_below(&random, 10));
        }
    }
    need(engine, TASK_INSIGHTS);
    assert_true(filter_equal(&engine_slice(engine)->filter, &filters[last]));
    close_game(&fixture);
}

RUN_TESTS(cmocka_unit_test(only_what_is_asked_for_is_computed),
          cmocka_unit_test(results_change_together),
          cmocka_unit_test(a_change_that_fails_is_taken_back),
          cmocka_unit_test(a_reload_reads_the_new_data_or_keeps_the_old),
          cmocka_unit_test(a_failure_reaches_every_task_that_needed_it),
          cmocka_unit_test(any_order_of_requests_ends_with_the_last_filter))
