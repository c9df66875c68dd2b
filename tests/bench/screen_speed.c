/* screen_speed COMMAND...: presses every key in every pane of every view, in a pseudo-terminal of
 * 80x24, and prints "NAME VALUE" lines for tests/bench/screen.sh. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "base/progress.h"
#include "base/stats.h"
#include "support/terminal_session.h"
#include "tui/views/views.h"

static const double PATIENCE = 900, PAUSE = 0.012, REST = 0.25, IDLE = 5,
                    FRAME = 0.008; /* seconds */

/* Keys are parted by '|'. Each is timed by itself, and so is each letter typed at a prompt. A
 * step ends with Esc where a view may have left a question open. */
static const char *const STEPS[] = {
    "j|j|k",
    "l|l|h",
    "L|H",
    "\033[6~|\033[5~",
    "G|g",
    "+|-|0",
    "g|\r|\033",
    "/|7|7|\r|\033",
    "n|N",
    ":|7|8|\r|\033",
    "s|j|j|\r|\033", /* in Trust a third j opens the test of the player models: minutes of work */
    "S|S",
    "s|G|\r|\033",
    "/|z|z|\r|\033",
    "c|j| |\r|\033",
    "x|\033",
    "y|\033",
    "t|\033",
    "l|a|\r|\033",
    "u|U|u",
    "#|7|8|\r|\033",
    "p|j|p",
    "?|j|\033",
    "i|\033",
    "\f",
    "f|\025|w|>|0|\r|\033|\033",
    "f|\025|l|e|v|e|l|~|1|\r|\033|\033",
};

/* The keys that plan, from the Curve, the Plan and the Levels. Each plan is undone again. */
static const char *const PLANNING_STEPS[] = {
    "2|g|A|\r|j|l|l|h|L",
    "T|7|0|,|4|0|%|\r|t|5|5|%|\r",
    "X|9|0|0|\r|a|j|d|u|u|u|\033",
    "5|K|\r|j|]|j|7|8|u",
    "5|P|1|.|.|2|0|0|\r|j|]|j|u",
    "5|P|w|o|r|s|t|=|9|\r|u",
    "5|P|\r|j|]|j|2|7|8|1|l|a|\r|u|u",
    "2|A|1|.|.|6|0|0|0|\r|j|l|\033",
};

/* Seconds for each key. */
typedef struct {
    double *values, slowest;
    size_t count, capacity;
    Label slowest_key;
} Times;

typedef struct {
    Session session;
    Times waited;   /* from the key to the last byte of its repaint, or of its progress line */
    Times worked;   /* in processor time, which other load on the machine hardly changes */
    Times finished; /* for a search or a save: processor time until it is over */
    bool planning;
} Timings;

/* Waits until the program uses no more time and sends nothing for so long. */
static void rest(Session *session, double seconds)
{
    for (double before = -1; session_cpu(session) != before;) {
        before = session_cpu(session);
        session_settle(session, seconds);
    }
}

/* The seconds from the key to the last byte of its repaint; NaN if nothing changed. */
static double press(Session *session, const char *key)
{
    session_forget(session);
    const double start = progress_clock();
    session_send(session, key);
    const double first_wait = strcmp(key, "\033") == 0 ? 2 * PAUSE : PAUSE;
    bool heard = session_read(session, first_wait);
    for (double before = -1; !heard && session_cpu(session) != before;) {
        before = session_cpu(session);
        heard = session_read(session, PAUSE);
    }
    session_settle(session, PAUSE);
    return heard ? session->heard - start : NAN;
}

static void record(Times *times, Label key, double seconds)
{
    if (isnan(seconds))
        return;
    RESERVE(times->values, times->capacity, times->count + 1);
    times->values[times->count++] = seconds;
    if (seconds > times->slowest) {
        times->slowest = seconds;
        times->slowest_key = key;
    }
}

/* A key that sets off work between keys, as by showing a long list, is charged only until its
 * repaint. */
static void time_key(Timings *timings, const View *view, const char *step, const char *key)
{
    const Label name = text_label("'%c' after '%c' in %s, pane %d", *key < ' ' ? '^' : *key,
                                  *step < ' ' ? '^' : *step, view->type->name, view->pane + 1);
    const double before = session_cpu(&timings->session), waited = press(&timings->session, key);
    const double worked = fmin(session_cpu(&timings->session) - before, waited);
    record(&timings->waited, name, waited);
    record(&timings->worked, name, isnan(waited) ? NAN : worked);
    if (worked > FRAME && !isnan(waited))
        fprintf(stderr, "%.0f ms of work for %s\n", 1000 * worked, name.text);
    rest(&timings->session, timings->planning ? REST : PAUSE);
    if (timings->planning && *key == '\r')
        record(&timings->finished, name, session_cpu(&timings->session) - before);
}

static void print_times(const char *name, Times *times)
{
    printf("%s_median %.1f\n", name, 1000 * stats_quantile(times->values, times->count, 0.5));
    printf("%s_p99 %.1f\n", name, 1000 * stats_quantile(times->values, times->count, 0.99));
    printf("%s_slowest %.0f ms, %s\n", name, 1000 * times->slowest, times->slowest_key.text);
    free(times->values);
}

static void time_step(Timings *timings, const View *view, const char *step)
{
    TextList keys = {0};
    for (const char *key = step; *key; key += strcspn(key, "|"), key += *key == '|')
        list_add(&keys, "%.*s", (int)strcspn(key, "|"), key);
    for (size_t i = 0; i < keys.count; i++)
        time_key(timings, view, step, keys.items[i]);
    list_free(&keys);
}

static void time_view(Timings *timings, size_t tab)
{
    View view = {.type = VIEWS[tab]};
    do {
        time_step(timings, &view, text_label("%zu", tab + 1).text);
        if (view.pane > 0)
            time_step(timings, &view, "]");
        rest(&timings->session, REST);
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            press(&timings->session, text_label("%zu", tab + 1).text); /* Enter may have left it */
            time_step(timings, &view, STEPS[i]);
        }
    } while (view.type->panes && view.type->panes[++view.pane]);
}

static void time_planning(Timings *timings)
{
    static const ViewType PLANNING = {.name = "planning"};
    timings->planning = true;
    for (size_t i = 0; i < COUNT_OF(PLANNING_STEPS); i++)
        time_step(timings, &(View){.type = &PLANNING, .pane = (int)i}, PLANNING_STEPS[i]);
    timings->planning = false;
}

static void time_slider(Session *session)
{
    enum { LEVELS = 20, STEPS_EACH = 20 };
    double seconds[LEVELS * STEPS_EACH], bytes[LEVELS * STEPS_EACH];
    for (int i = 0; i < LEVELS * STEPS_EACH; i++) {
        const int step = i % STEPS_EACH; /* five up, ten down, five up */
        if (step == 0)
            press(session, "\033[6~");
        rest(session, PAUSE); /* a late repaint must not count towards the next key */
        seconds[i] = press(session, step < 5 || step >= 15 ? "\033OC" : "\033OD");
        bytes[i] = (double)session->output.length;
    }
    printf("slider_ms %.1f\n", 1000 * stats_quantile(seconds, COUNT_OF(seconds), 0.99));
    printf("slider_bytes %.0f\n", stats_quantile(bytes, COUNT_OF(bytes), 1));
    printf("slider_median_bytes %.0f\n", stats_quantile(bytes, COUNT_OF(bytes), 0.5));
}

static void watch_idle(Session *session)
{
    rest(session, REST);
    session_forget(session);
    const double before = session_cpu(session);
    session_read(session, IDLE);
    printf("idle_ms %.3f\nidle_bytes %zu\n", 1000 * (session_cpu(session) - before),
           session->output.length);
}

int main(int argc, char *argv[])
{
    Timings timings = {0};
    if (argc < 2) {
        fputs("usage: screen_speed COMMAND...\n", stderr);
        return 2;
    }
    setenv("TERM", "xterm-256color", 1);
    session_start(&timings.session, argv + 1, 80, 24);
    if (!session_expect(&timings.session, "search", PATIENCE)) {
        fprintf(stderr, "screen_speed: no list of levels: %s\n",
                buffer_text(&timings.session.output));
        return 1;
    }
    session_send(&timings.session, "g");
    rest(&timings.session, REST);
    time_slider(&timings.session);
    time_planning(&timings);
    for (size_t tab = 0; tab < VIEW_TABS; tab++)
        time_view(&timings, tab);
    watch_idle(&timings.session);
    printf("keys %zu\n", timings.waited.count);
    print_times("waited", &timings.waited);
    print_times("worked", &timings.worked);
    print_times("finished", &timings.finished);
    const double dropped = progress_clock();
    session_hang_up(&timings.session);
    session_wait(&timings.session, PATIENCE);
    printf("hang_up_ms %.0f\n", 1000 * (progress_clock() - dropped));
    const bool lived =
        WIFSIGNALED(timings.session.status) && WTERMSIG(timings.session.status) == SIGHUP;
    session_free(&timings.session);
    return !lived;
}
