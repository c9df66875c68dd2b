/* The real program in a real pseudo-terminal. */
#include "unit/unit.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/screen_game.h"
#include "support/terminal_session.h"

#define GAME "levelscope game.csv --levels levels.csv --sweeps 5"
#define ENTER_SCREEN "\033[?1049h"
#define LEAVE_SCREEN "\033[?1049l"
#define SHOW_CURSOR "\033[?25h"
#define RIGHT "\033OC"

static const double PATIENCE = 60, QUIET = 0.3; /* seconds */

static void start(Session *session, const char *line)
{
    char *script = text_format("ulimit -c 0; export TERM=xterm-256color; %s", line);
    session_start(session, (char *[]){"sh", "-c", script, NULL}, 80, 24);
    free(script);
}

static void expect(Session *session, const char *text)
{
    if (!session_expect(session, text, PATIENCE))
        fail_msg("no '%s' in: %s", text, buffer_text(&session->output));
}

/* Ctrl-L has the whole screen sent, so that no text arrives in pieces. */
static void expect_after(Session *session, const char *keys, const char *text)
{
    session_forget(session);
    session_send(session, keys);
    session_send(session, "\f");
    expect(session, text);
}

static void open_game(Session *session, const char *line)
{
    start(session, line);
    expect(session, "search");
    session_send(session, "g");
}

/* Waits out the work in the background, whose progress would be sent. */
static void come_to_rest(Session *session)
{
    for (double before = -1; session_cpu(session) != before;) {
        before = session_cpu(session);
        session_settle(session, QUIET);
    }

    session_forget(session);
}

static void assert_ends(Session *session, int signal_number)
{
    assert_true(session_wait(session, PATIENCE));
    if (signal_number)
        assert_true(WIFSIGNALED(session->status) && WTERMSIG(session->status) == signal_number);
    else
        assert_int_equal(session->status, 0);
}

static const char *last(const char *text, const char *part)
{
    const char *found = NULL;
    for (; (text = strstr(text, part)); text++)
        found = text;
    return found;
}

static void assert_sane(const Session *session)
{
    struct termios modes;
    assert_int_equal(tcgetattr(session->slave, &modes), 0);
    assert_true((modes.c_lflag & (ECHO | ICANON | ISIG)) == (ECHO | ICANON | ISIG));
    assert_true((modes.c_iflag & (ICRNL | IXON)) == (ICRNL | IXON) && modes.c_oflag & ONLCR);
    const char *sent = buffer_text(&session->output);
    assert_true(last(sent, LEAVE_SCREEN) > last(sent, ENTER_SCREEN));
    assert_true(last(sent, SHOW_CURSOR) > last(sent, "\033[?25l"));
}

TEST(quitting_leaves_the_terminal_sane)
{
    Session session;
    open_game(&session, "exec " GAME);
    session_send(&session, "q");
    assert_ends(&session, 0);
    assert_sane(&session);
    session_free(&session);
}

TEST(signals_and_faults_leave_the_terminal_sane)
{
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGFPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        Session session;
        open_game(&session, "ASAN_OPTIONS=handle_segv=0:handle_sigfpe=0 "
                            "TSAN_OPTIONS=$TSAN_OPTIONS:handle_segv=0:handle_sigfpe=0 exec " GAME);
        kill(session.pid, numbers[i]);
        assert_ends(&session, numbers[i]);
        assert_sane(&session);
        session_free(&session);
    }
}

TEST(control_c_stops_loading_and_training)
{
    Session session;
    assert_int_equal(mkfifo("stalled", 0600), 0);
    start(&session, "exec levelscope - <>stalled");
    expect(&session, "Opening standard input");
    session_send(&session, "\003");
    assert_ends(&session, SIGINT);
    assert_sane(&session);
    session_free(&session);

    open_game(&session, "exec " GAME " --sweeps 100000 --factors 32");
    expect_after(&session, "/", "Search");
    session_forget(&session);
    session_send(&session, "\003"); /* closes the prompt only */
    expect(&session, "sort");
    session_send(&session, "\003");
    assert_ends(&session, SIGINT);
    session_free(&session);
}

/* No system can give a thread such a stack. */
TEST(the_openmp_runtime_giving_up_leaves_the_terminal_sane)
{
    Session session;
    start(&session, "OMP_STACKSIZE=900000G exec " GAME " --threads 2");
    if (!session_expect(&session, "levelscope: ", PATIENCE / 4)) /* another runtime may carry on */
        skip();
    assert_true(session_wait(&session, PATIENCE));
    assert_int_not_equal(session.status, 0);
    assert_sane(&session);
    session_free(&session);
}

TEST(keys_typed_while_the_data_loads_are_kept)
{
    Session session;
    assert_int_equal(mkfifo("slow", 0600), 0);
    start(&session, "(read -r go <slow; cat game.csv) | exec levelscope - --sweeps 5");
    expect(&session, "Opening standard input");
    session_send(&session, ":3\r/q");
    expect(&session, "kept");
    screen_game_write("slow", "go\n");
    expect(&session, "Search");
    expect_after(&session, "", "Level 3");
    expect(&session, "Search: ");
    session_send(&session, "\003\003");
    session_free(&session);
}

TEST(a_load_error_is_printed_on_a_sane_terminal)
{
    Session session;
    screen_game_write("bad.csv", "colour,shape\nred,round\n");
    start(&session, "exec levelscope bad.csv");
    assert_true(session_wait(&session, PATIENCE));
    assert_true(WIFEXITED(session.status) && WEXITSTATUS(session.status) != 0);
    assert_sane(&session);
    assert_contains(last(buffer_text(&session.output), LEAVE_SCREEN), "bad.csv");
    session_free(&session);
}

TEST(a_dropped_connection_ends_it_with_the_plan_saved)
{
    static const char *const lines[] = {"exec " GAME " --plan dropped.yaml",
                                        "trap '' HUP; exec " GAME " --plan dropped.yaml"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Session session;
        open_game(&session, lines[i]);
        expect_after(&session, "llaa note\r", "Planned level 1.");
        expect_after(&session, "/half typed", "half");
        session_hang_up(&session);
        assert_ends(&session, SIGHUP);
        assert_int_equal(unlink("dropped.yaml"), 0);
        session_free(&session);
    }
}

TEST(a_stalled_connection_does_not_hold_off_sigterm)
{
    Session session;
    open_game(&session, "exec " GAME);
    come_to_rest(&session); /* or it could stall on a progress bar, before it reads the key */
    assert_int_equal(tcflow(session.slave, TCOOFF), 0);
    session_send(&session, "\f");
    assert_true(session_drain(&session, PATIENCE));
    kill(session.pid, SIGTERM);
    assert_ends(&session, SIGTERM);
    session_free(&session);
}

/* Arrows come in both of their forms, and a sequence that is no key of ours does nothing. */
TEST(every_common_terminal_works)
{
    static const char *const names[] = {"vt100",          "linux", "screen", "tmux",
                                        "xterm-256color", "putty", "xterm",  "tmux-256color"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Session session;
        char *line = text_format("TERM=%s exec " GAME, names[i]);
        open_game(&session, line);
        expect_after(&session, "\033[B\033OB\033[25;7~\033[C\033OCa", "Level 3: limit 20 → 22");
        session_send(&session, "\025\033");
        expect_after(&session, "", "search");
        session_send(&session, "q");
        assert_ends(&session, 0);
        session_free(&session);
        free(line);
    }
}

TEST(an_unknown_or_missing_terminal_falls_back_and_says_so)
{
    Session session;
    start(&session, "TERM=teletype-9000 exec " GAME);
    expect(&session, "search");
    expect_after(&session, "", "TERM 'teletype-9000' is unknown here, so xterm is assumed.");
    session_free(&session);
    start(&session, "unset TERM; exec " GAME);
    expect(&session, "search");
    expect_after(&session, "", "TERM is not set, so vt100 is assumed.");
    session_free(&session);
    start(&session, "TERM=dumb exec " GAME);
    expect(&session, "levelscope levels");
    session_free(&session);
}

TEST(escape_needs_no_further_key)
{
    Session session;
    open_game(&session, "exec " GAME);
    expect_after(&session, "/", "Search");
    session_forget(&session);
    session_send(&session, "\033");
    expect(&session, "sort");
    session_free(&session);
}

TEST(it_is_quiet_when_idle_and_sparing_when_sliding)
{
    enum { MOST_BYTES = 1024, HELD = 200 };
    Session session;
    open_game(&session, "exec " GAME);
    come_to_rest(&session);
    assert_false(session_read(&session, 1));
    for (int step = 0; step < 18; step++) {
        session_forget(&session);
        session_send(&session, RIGHT);
        assert_true(session_read(&session, PATIENCE));
        session_settle(&session, QUIET / 3);
        assert_in_range(session.output.length, 1, MOST_BYTES);
    }

    /* Keys that piled up while it was stopped cost a few frames, not one each. */
    kill(session.pid, SIGSTOP);
    session_forget(&session);
    for (int step = 0; step < HELD; step++)
        session_send(&session, step % 2 ? "l" : "h");
    session_send(&session, "a");
    kill(session.pid, SIGCONT);
    expect(&session, "Note");
    assert_in_range(session.output.length, 1, HELD * 50);
    expect_after(&session, "", "limit 20 → 38");
    session_free(&session);
}

TEST(the_mouse_is_opt_in)
{
    Session session;
    open_game(&session, "exec " GAME);
    assert_null(strstr(buffer_text(&session.output), "1000h"));
    session_free(&session);

    open_game(&session, "exec " GAME " --mouse");
    assert_contains(buffer_text(&session.output), "1000h");
    expect_after(&session, "\033[<0;5;7M\033[<0;5;7m", "Level 5");
    expect_after(&session, "\033[<65;5;7M", "Level 6");
    expect_after(&session, "\033[<0;15;1M\033[<0;15;1m", "[2 Curve]");
    kill(session.pid, SIGABRT);
    assert_ends(&session, SIGABRT);
    assert_contains(buffer_text(&session.output), "1000l");
    session_free(&session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quitting_leaves_the_terminal_sane),
        cmocka_unit_test(signals_and_faults_leave_the_terminal_sane),
        cmocka_unit_test(control_c_stops_loading_and_training),
        cmocka_unit_test(the_openmp_runtime_giving_up_leaves_the_terminal_sane),
        cmocka_unit_test(keys_typed_while_the_data_loads_are_kept),
        cmocka_unit_test(a_load_error_is_printed_on_a_sane_terminal),
        cmocka_unit_test(a_dropped_connection_ends_it_with_the_plan_saved),
        cmocka_unit_test(a_stalled_connection_does_not_hold_off_sigterm),
        cmocka_unit_test(every_common_terminal_works),
        cmocka_unit_test(an_unknown_or_missing_terminal_falls_back_and_says_so),
        cmocka_unit_test(escape_needs_no_further_key),
        cmocka_unit_test(it_is_quiet_when_idle_and_sparing_when_sliding),
        cmocka_unit_test(the_mouse_is_opt_in),
    };
    char *folder = screen_game_enter();
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    screen_game_leave(folder);
    return failed != 0;
}
