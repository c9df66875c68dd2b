/* A scratch folder with a small simulated game in it, for the tests of the screen. */
#ifndef SUPPORT_SCREEN_GAME_H
#define SUPPORT_SCREEN_GAME_H

/* Makes the folder, enters it, and keeps the user's config out. It holds game.csv and levels.csv:
 * levels 1 to 30 with a limit of 20 and a target of 50%, but that level 7 is far too hard, level 9
 * was re-tuned midway, and level 30 has no attempts. $BUILD comes first on the PATH. */
char *screen_game_enter(void);

/* Takes what screen_game_enter returned, and removes that folder. */
void screen_game_leave(char *folder);

/* Writes a file in the folder. */
void screen_game_write(const char *name, const char *text);

#endif
