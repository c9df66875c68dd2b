#include "support/screen_game.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/random.h"
#include "base/text.h"

enum {
    PLAYERS = 120,
    LEVELS = 30,
    LIMIT = 20,
    HARD_LEVEL = 7,
    RETUNED_LEVEL = 9,
    START = 1767225600
};

void screen_game_write(const char *name, const char *text)
{
    FILE *file = fopen(name, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        abort();
}

static void play(Buffer *rows, int player)
{
    Random random = random_stream(1, 0, player);
    const double slowness = 0.08 * random_normal(&random);
    long time = START + player * 20000L;
    for (int level = 1; level < LEVELS; level++) {
        const int limit = level == RETUNED_LEVEL && player >= PLAYERS / 2 ? LIMIT + 3 : LIMIT;
        const double usual = level == HARD_LEVEL ? 25 : 19.5 + level % 3 * 0.5;
        for (int moves = limit + 1; moves > limit; time += 60) {
            moves = (int)ceil(usual * exp(slowness + 0.25 * random_normal(&random)));
            buffer_printf(rows, "p%d,%d,%s,%d,%d,%ld,%c\n", player, level,
                          moves <= limit ? "win" : "fail", moves <= limit ? moves : limit, limit,
                          time, 'A' + player % 2);
        }
    }
}

static void write_game(void)
{
    Buffer rows = {0}, levels = {0};
    buffer_printf(&rows, "player,level,outcome,moves_used,move_limit,time,group\n");
    for (int player = 0; player < PLAYERS; player++)
        play(&rows, player);
    buffer_printf(&levels, "level,target,label\n");
    for (int level = 1; level <= LEVELS; level++)
        buffer_printf(&levels, "%d,0.5,%s\n", level, level == HARD_LEVEL ? "難しい" : "usual");
    screen_game_write("game.csv", rows.bytes);
    screen_game_write("levels.csv", levels.bytes);
    buffer_free(&rows);
    buffer_free(&levels);
}

char *screen_game_enter(void)
{
    char *build = realpath(getenv("BUILD") ? getenv("BUILD") : ".", NULL);
    char *path = text_format("%s:%s", build, getenv("PATH"));
    char *folder =
        text_format("%s/levelscope-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0)
        abort();
    setenv("PATH", path, 1);
    setenv("XDG_CONFIG_HOME", folder, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    write_game();
    free(build);
    free(path);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void screen_game_leave(char *folder)
{
    if (chdir("/") != 0 || nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) != 0)
        abort();
    free(folder);
}
