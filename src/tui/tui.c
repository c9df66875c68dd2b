#include "tui/tui.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "tui/frame.h"
#include "tui/screen.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/terminal.h"
#include "tui/views/planning.h"

enum { TICK = 100 }; /* milliseconds between drawings of a progress bar */

/* Keys that pile up are taken together, so a held key leaves no queue of frames behind it. */
static const double MOST_MERGING = 0.05; /* seconds */

typedef struct {
    Screen screen;
    Terminal *terminal;
    bool backlog; /* keys may wait within curses, where poll cannot see them */
    int ending;   /* the signal to die by; else 0 */
} Loop;

static void paint(Loop *loop)
{
    int width, height;
    if (loop->screen.needs_repaint)
        terminal_reclaim(loop->terminal);
    loop->screen.needs_repaint = false;
    terminal_measure(loop->terminal, &width, &height);
    frame_draw(&loop->screen, width, height);
    terminal_show(loop->terminal, loop->screen.grid, loop->screen.cursor_x);
}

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
            loop->screen.needs_repaint = true;
        } else if (number != SIGINT || !screen_cancel(&loop->screen)) {
            loop->ending = number;
        }
    }
    if (!loop->ending && terminal_gone(loop->terminal))
        loop->ending = SIGHUP;
}

static void take_keys(Loop *loop)
{
    const double deadline = progress_clock() + MOST_MERGING;
    Press press;
    while (!loop->screen.quit && progress_clock() < deadline &&
           (loop->backlog = terminal_read(loop->terminal, &press))) {
        if (press.key == K_CLICK)
            screen_click(&loop->screen, press.x, press.y);
        else if (press.key != K_NONE)
            screen_key(&loop->screen, press.key);
    }
}

static bool run(Loop *loop, Error *error)
{
    loop->screen.coloured = terminal_has_colour(loop->terminal);
    if (terminal_remark(loop->terminal))
        view_say(loop->screen.view, STYLE_WARNING, "%s", terminal_remark(loop->terminal));
    while (!loop->screen.quit) {
        if (!screen_collect(&loop->screen, error))
            return false;
        if (loop->screen.quit) /* by a key that was typed ahead */
            break;
        paint(loop);
        wait_for_news(loop);
        take_signals(loop);
        if (loop->ending)
            break;
        if (!loop->screen.needs_repaint)
            take_keys(loop);
    }
    return true;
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
        ok = run(&loop, error) && planning_finish(&loop.screen, error);
        terminal_close(loop.terminal);
    }
    screen_close(&loop.screen);
    if (loop.ending)
        signals_obey(loop.ending);
    return ok;
}
