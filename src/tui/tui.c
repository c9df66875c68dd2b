#include "tui/tui.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "tui/frame.h"
#include "tui/screen.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/terminal.h"
#include "tui/turn.h"
#include "tui/views/planning.h"

/* In milliseconds. */
enum {
    TICK = 100,  /* between drawings of a progress bar */
    FRAME = 10,  /* after which a turn shows the work that it has named */
    STALL = 500, /* after which any turn shows that it is working */
};

typedef struct {
    Screen screen;
    Terminal *terminal;
    Turn turn;
    Presses presses;  /* that pile up are taken in one turn, so a held key leaves no queue */
    bool backlog;     /* the next turn has something to do that poll cannot see */
    bool disturbed;   /* something else may have written on the terminal */
    bool interrupted; /* by Ctrl-C */
    int ending;       /* the signal to die by; else 0 */
} Loop;

/* An idle screen has no timer. It first uses the wait to sort a long list by each of its columns.
 */
static void wait_for_news(const Loop *loop)
{
    struct pollfd sources[] = {
        {.fd = terminal_descriptor(loop->terminal), .events = POLLIN},
        {.fd = signals_descriptor(), .events = POLLIN},
        {.fd = engine_descriptor(loop->screen.engine), .events = POLLIN},
    };
    const bool busy = frame_activity(&loop->screen).state == TASK_BUSY;
    const double tick = busy ? progress_clock() + TICK / 1000.0 : INFINITY;
    Listing *list = loop->screen.drawn_list;
    while (list && !loop->backlog && poll(sources, COUNT_OF(sources), 0) == 0 &&
           listing_prepare(list))
        if (progress_clock() > tick)
            return;
    poll(sources, COUNT_OF(sources), loop->backlog ? 0 : busy ? TICK : -1);
}

static void take_signals(Loop *loop)
{
    for (int number; !loop->ending && (number = signals_next());) {
        if (number == SIGTSTP) {
            terminal_yield(loop->terminal);
            signals_obey(SIGTSTP);
        } else if (number == SIGWINCH || number == SIGCONT) {
            loop->disturbed = true;
        } else if (number == SIGINT && !loop->interrupted) {
            loop->interrupted = true;
        } else {
            loop->ending = number;
        }
    }
    if (!loop->ending && terminal_gone(loop->terminal))
        loop->ending = SIGHUP;
}

/* A terminal that was disturbed is set up again before it is read. */
static void take_keys(Loop *loop)
{
    enum { MOST_AT_ONCE = 256 };
    Presses *presses = &loop->presses;
    Press press;
    for (int i = 0; i < MOST_AT_ONCE && !loop->ending && !loop->disturbed &&
                    (loop->backlog = terminal_read(loop->terminal, &press));
         i++) {
        RESERVE(presses->items, presses->capacity, presses->count + 1);
        presses->items[presses->count] = press;
        presses->count += press.key != K_NONE;
    }
}

static void measure(Loop *loop, int *width, int *height)
{
    if (loop->disturbed)
        terminal_reclaim(loop->terminal);
    loop->disturbed = false;
    terminal_measure(loop->terminal, width, height);
}

/* Esc or Ctrl-C stops work that can be stopped. Other keys wait for the next turn. */
static void offer_stop(Loop *loop)
{
    Chore *work = &loop->screen.work;
    const bool escaped = loop->presses.count == 1 && loop->presses.items[0].key == K_ESCAPE;
    if (!work->progress.stage || !work->stoppable ||
        !(escaped || loop->interrupted || loop->ending))
        return;
    progress_cancel(&work->progress);
    loop->presses.count -= escaped;
    loop->interrupted = false;
}

static void show_work(Loop *loop)
{
    int width, height;
    measure(loop, &width, &height);
    Grid line = frame_draw_work(&loop->screen, width);
    terminal_show_last_line(loop->terminal, line);
    grid_free(&line);
}

/* Answers the terminal until the turn is over. */
static void attend(Loop *loop)
{
    struct pollfd sources[] = {
        {.fd = turn_descriptor(&loop->turn), .events = POLLIN},
        {.fd = signals_descriptor(), .events = POLLIN},
        {.fd = terminal_descriptor(loop->terminal), .events = POLLIN},
    };
    const double stall = progress_clock() + STALL / 1000.0;
    poll(sources, 1, FRAME);
    while (!sources[0].revents) {
        take_signals(loop);
        take_keys(loop);
        offer_stop(loop);
        const bool shown = loop->screen.work.progress.stage || progress_clock() > stall;
        if (shown && !loop->ending)
            show_work(loop);
        poll(sources, loop->ending || loop->disturbed ? 1 : COUNT_OF(sources),
             shown ? TICK : FRAME / 4);
    }
}

static bool take_turn(Loop *loop, Error *error)
{
    int width, height;
    measure(loop, &width, &height);
    if (!turn_begin(&loop->turn, &loop->presses, width, height, error))
        return false;
    attend(loop);
    if (!turn_end(&loop->turn, error))
        return false;
    if (loop->screen.quit || loop->ending)
        return true;
    int columns, lines;
    loop->disturbed |= loop->screen.needs_repaint;
    loop->screen.needs_repaint = false;
    measure(loop, &columns, &lines);
    terminal_show(loop->terminal, loop->screen.grid, loop->screen.cursor_x);
    loop->backlog |=
        loop->presses.count || loop->interrupted || columns != width || lines != height;
    return true;
}

static bool run(Loop *loop, Error *error)
{
    loop->screen.coloured = terminal_has_colour(loop->terminal);
    if (terminal_remark(loop->terminal))
        view_say(loop->screen.view, STYLE_WARNING, "%s", terminal_remark(loop->terminal));
    while (!loop->ending) {
        if (!take_turn(loop, error))
            return false;
        if (loop->screen.quit || loop->ending)
            break;
        wait_for_news(loop);
        take_signals(loop);
        if (loop->interrupted && !screen_cancel(&loop->screen))
            loop->ending = SIGINT;
        loop->interrupted = false;
        take_keys(loop);
    }
    return true;
}

static bool run_turns(Loop *loop, Error *error)
{
    if (!turn_open(&loop->turn, &loop->screen, error))
        return false;
    const bool ok = run(loop, error);
    turn_close(&loop->turn);
    free(loop->presses.items);
    return ok;
}

bool tui_run(Engine *engine, const Config *config, Error *error)
{
    if (list_has(&config->input.data, "-") && isatty(STDIN_FILENO))
        return error_set(error, ERROR_USAGE,
                         "standard input is the terminal: pipe the data in, or name its file");
    Loop loop = {0};
    Theme theme;
    bool ok = screen_open(&loop.screen, engine, config, error) &&
              theme_load(&theme, &config->screen, error) &&
              (loop.terminal = terminal_open(&theme, config->screen.mouse, error));
    if (ok) {
        ok = run_turns(&loop, error) && planning_finish(&loop.screen, error);
        terminal_close(loop.terminal);
    }
    screen_close(&loop.screen);
    if (loop.ending)
        signals_obey(loop.ending);
    return ok;
}
