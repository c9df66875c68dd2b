#include "tui/turn.h"

#include <errno.h>
#include <unistd.h>

#include "tui/frame.h"

bool turn_open(Turn *turn, Screen *screen, Error *error)
{
    *turn = (Turn){.screen = screen};
    return pipe(turn->pipe) == 0 || error_system(error, "cannot make a pipe");
}

void turn_close(Turn *turn)
{
    close(turn->pipe[0]);
    close(turn->pipe[1]);
    free(turn->presses.items);
}

static void *run(void *argument)
{
    Turn *turn = argument;
    Screen *screen = turn->screen;
    for (size_t i = 0; i < turn->presses.count && !screen->quit; i++) {
        const Press press = turn->presses.items[i];
        if (press.key == K_CLICK)
            screen_click(screen, press.x, press.y);
        else
            screen_key(screen, press.key);
    }
    turn->ok = screen->quit || screen_collect(screen, &turn->error);
    if (turn->ok && !screen->quit)
        frame_draw(screen, turn->width, turn->height);
    while (write(turn->pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
    return NULL;
}

bool turn_begin(Turn *turn, Presses *presses, int width, int height, Error *error)
{
    free(turn->presses.items);
    turn->presses = *presses;
    *presses = (Presses){0};
    turn->width = width;
    turn->height = height;
    progress_begin(&turn->screen->work.progress, NULL, 0);
    errno = pthread_create(&turn->thread, NULL, run, turn);
    return errno == 0 || error_system(error, "cannot start a thread");
}

int turn_descriptor(const Turn *turn)
{
    return turn->pipe[0];
}

bool turn_end(Turn *turn, Error *error)
{
    pthread_join(turn->thread, NULL);
    while (read(turn->pipe[0], &(char){0}, 1) < 0 && errno == EINTR)
        continue;
    if (!turn->ok)
        *error = turn->error;
    return turn->ok;
}
