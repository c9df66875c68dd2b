/* The whole screen on a grid, with no terminal. */
#include "unit/unit.h"

#include <gsl/gsl_errno.h>
#include <locale.h>
#include <poll.h>

#include "support/screen_game.h"
#include "tui/frame.h"
#include "tui/screen.h"
#include "tui/views/views.h"

typedef struct {
    char *folder;
    Config config;
    Engine *engine;
    Screen screen;
} Rig;

static void settle(Rig *rig)
{
    Error error;
    do {
        poll(&(struct pollfd){.fd = engine_descriptor(rig->engine), .events = POLLIN}, 1, 10);
        assert_true(screen_collect(&rig->screen, &error));
        frame_draw(&rig->screen, 80, 24);
    } while (frame_activity(&rig->screen).state == TASK_BUSY);
}

static void rig_open(Rig *rig)
{
    Error error;
    setlocale(LC_CTYPE, "C.UTF-8");
    gsl_set_error_handler_off();
    rig->folder = screen_game_enter();
    config_init(&rig->config);
    list_add(&rig->config.input.data, "game.csv");
    assert_true(config_set(&rig->config, "levels", "levels.csv", &error) &&
                config_set(&rig->config, "sweeps", "10", &error));
    assert_non_null(rig->engine = engine_new(&rig->config, &error));
    assert_true(screen_open(&rig->screen, rig->engine, &rig->config, &error));
    settle(rig);
}

static void rig_close(Rig *rig)
{
    screen_close(&rig->screen);
    engine_free(rig->engine);
    config_free(&rig->config);
    screen_game_leave(rig->folder);
}

static void type(Rig *rig, const char *keys)
{
    while (*keys)
        screen_key(&rig->screen, text_next(&keys));
    settle(rig);
}

static bool shows(const Rig *rig, const char *part)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    grid_write(rig->screen.grid, stream);
    fclose(stream);
    const bool found = strstr(text, part);
    free(text);
    return found;
}

static void draw_at_every_size(Rig *rig)
{
    static const int sizes[][2] = {{1, 1},   {39, 9},  {40, 10},  {41, 120}, {400, 10}, {67, 11},
                                   {68, 15}, {80, 24}, {131, 36}, {160, 48}, {400, 120}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        frame_draw(&rig->screen, sizes[i][0], sizes[i][1]);
        assert_true(i < 2 || shows(rig, " 2"));
        assert_false(shows(rig, "nan") || shows(rig, "inf ") || shows(rig, "(null)"));
    }
}

static void tour(Rig *rig)
{
    for (size_t tab = 0; tab < VIEW_TABS; tab++) {
        type(rig, text_label("%zu", tab + 1).text);
        assert_ptr_equal(rig->screen.view->type, VIEWS[tab]);
        do {
            draw_at_every_size(rig);
            type(rig, "]");
        } while (rig->screen.view->pane > 0);
    }
}

TEST(every_pane_draws_at_every_size)
{
    Rig rig;
    rig_open(&rig);
    type(&rig, ":9\rp:7\rlla\r");
    tour(&rig);
    type(&rig, "1G"); /* a level with no attempts */
    tour(&rig);
    type(&rig, "1c");
    draw_at_every_size(&rig);
    type(&rig, "\033w");
    draw_at_every_size(&rig);
    rig_close(&rig);
}

TEST(a_filter_that_leaves_no_attempts_breaks_no_view)
{
    Rig rig;
    rig_open(&rig);
    type(&rig, "lla\rwsince=2099-01-01\r");
    tour(&rig);
    type(&rig, "1w\025\r");
    assert_true(shows(&rig, "20 → 22"));
    rig_close(&rig);
}

TEST(a_click_on_the_track_slides_the_limit)
{
    Rig rig;
    rig_open(&rig);
    int knob = 0;
    while (grid_at(rig.screen.grid, knob % 80, knob / 80).code != GLYPH_DIAMOND)
        assert_true(++knob < 80 * 24);
    screen_click(&rig.screen, 79, knob / 80);
    settle(&rig);
    assert_true(shows(&rig, "20 → 30"));
    rig_close(&rig);
}

TEST(a_cancelled_search_leaves_the_plan_as_it_was)
{
    Rig rig;
    rig_open(&rig);
    const Progress escape = {.cancelled = true};
    rig.screen.work.progress.outer = &escape;
    type(&rig, "P\r");
    assert_true(shows(&rig, "Cancelled"));
    type(&rig, "K\r");
    assert_true(shows(&rig, "Cancelled"));
    assert_int_equal(rig.screen.plan->plan.count, 0);
    rig.screen.work.progress.outer = NULL;
    type(&rig, "P\r");
    assert_true(rig.screen.plan->plan.count > 0);
    rig_close(&rig);
}

RUN_TESTS(cmocka_unit_test(a_cancelled_search_leaves_the_plan_as_it_was),
          cmocka_unit_test(every_pane_draws_at_every_size),
          cmocka_unit_test(a_filter_that_leaves_no_attempts_breaks_no_view),
          cmocka_unit_test(a_click_on_the_track_slides_the_limit))
