/* first_screen COMMAND...: prints the seconds until levelscope shows the list of levels. */
#include <stdio.h>
#include <stdlib.h>

#include "base/progress.h"
#include "support/terminal_session.h"

static const double PATIENCE = 900; /* seconds */

int main(int argc, char *argv[])
{
    if (argc < 2) {
        fputs("usage: first_screen COMMAND...\n", stderr);
        return 2;
    }
    setenv("TERM", "xterm-256color", 1);
    Session session;
    const double start = progress_clock();
    session_start(&session, argv + 1, 80, 24);
    /* The key bar offers to search only once there are levels to find. */
    const bool shown = session_expect(&session, "search", PATIENCE);
    if (shown)
        printf("%.3f\n", session.heard - start);
    else
        fprintf(stderr, "first_screen: no list of levels: %s\n", buffer_text(&session.output));
    session_free(&session);
    return !shown;
}
