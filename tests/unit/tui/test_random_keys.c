/* Seeded random keys, clicks and resizes against the real program. RANDOM_KEYS sets how many, and
 * RANDOM_SEED which. */
#include "unit/unit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "support/screen_game.h"
#include "support/terminal_session.h"

static const double PATIENCE = 120; /* seconds */

/* No slash is ever sent, so an export cannot leave the scratch folder; nor the key that quits. */
static const char CONFIG[] =
    "mouse: true\nsweeps: 10\ntrees: 5\nkeys: {search: [z], quit: [Ctrl-X]}\n";

/* Whole steps, which single keys would seldom spell. */
static const char *const PHRASES[] = {
    "\033OA",
    "\033OB",
    "\033OC",
    "\033OD",
    "\033[5~",
    "\033[6~",
    "\033OH",
    "\033OF",
    "\033[3~",
    "\033[Z",
    "\033[1;2C",
    "\033[99;9~",
    "\r",
    "\r",
    "\r",
    "\t",
    "\177",
    "\025",
    "\027",
    "\022",
    "\f",
    "\033\033",
    "\033\033",
    "\033\033",
    "\033\033",
    "難",
    "e\314\201",
    "\377",
    "\342\202",
    "ta\r",
    "lla\r",
    "#1\r",
    "#10000\r",
    ":7\r",
    ":30\r",
    "z9\r",
    "sjj\r",
    "cjj \r",
    "e\r",
    "E\r",
    "f\025completion_rate<0.45\r",
    "f\025level=none\r",
    "T30%\r",
    "T\r",
    "P\r",
    "Pworst=2\r",
    "w\025attempt=1\r",
    "w\025group=A\r",
    "w\025since=2026-01-20\r",
    "w\025since=2099-01-01\r",
    "w\025aid=with\r",
    "w\025\r",
    "w\025\r",
    "C\r",
    "Cj\r\r",
    "Cjj\r..2026-01-10 2026-01-11..\r",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "]",
    "]",
};

static long setting(const char *name, long usual)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : usual;
}

/* Small sizes are the likeliest to break, and the quickest to draw. */
static void resize(Session *session, Random *random)
{
    const bool small = random_below(random, 5) > 0;
    session_resize(session, 1 + (int)random_below(random, small ? 110 : 400),
                   1 + (int)random_below(random, small ? 36 : 120));
}

static Label random_keys(Random *random)
{
    const uint32_t kind = random_below(random, 20);
    if (kind == 0)
        return text_label("\033[<%u;%u;%uM", random_below(random, 2) * 65,
                          1 + random_below(random, 90), 1 + random_below(random, 30));
    if (kind < 9)
        return text_label("%s", PHRASES[random_below(random, COUNT_OF(PHRASES))]);
    const char letter = (char)(' ' + random_below(random, '~' - ' ' + 1));
    return text_label("%c", letter == '/' ? 'z' : letter);
}

TEST(it_survives_random_keys_and_resizes)
{
    Random random = random_stream(setting("RANDOM_SEED", 1), 0, 0);
    Session session;
    char *folder = screen_game_enter();
    screen_game_write("levelscope.yaml", CONFIG);
    setenv("TERM", "xterm-256color", 1);
    session_start(&session, (char *[]){"levelscope", "game.csv", "--levels", "levels.csv", NULL},
                  80, 24);
    assert_true(session_expect(&session, "search", PATIENCE));
    for (long step = 0, steps = setting("RANDOM_KEYS", 1500); step < steps; step++) {
        session_forget(&session);
        if (random_below(&random, 25) == 0)
            resize(&session, &random);
        else
            session_send(&session, random_keys(&random).text);
        if (!session_drain(&session, PATIENCE))
            fail_msg("it stopped at step %ld: %s", step, buffer_text(&session.output));
    }
    session_send(&session, "z\033\033\033\030\030");
    assert_true(session_wait(&session, PATIENCE));
    if (session.status != 0)
        fail_msg("status %d: %s", session.status, buffer_text(&session.output));
    session_free(&session);
    screen_game_leave(folder);
}

RUN_TESTS(cmocka_unit_test(it_survives_random_keys_and_resizes))
