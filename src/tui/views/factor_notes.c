#include "tui/views/factor_notes.h"

#include "report/players/factors.h"
#include "report/players/findings.h"

enum {
    NEIGHBOURS = 6,
    FOOT_CELLS = 300, /* for what is said of the level under the cursor */
};

static void draw_alike(const Insights *insights, uint32_t version, Grid line)
{
    Neighbour nearest[NEIGHBOURS];
    const size_t count = insights_sureness(insights, version) == SURE_GUESS
                             ? 0
                             : insights_neighbours(insights, version, nearest, NEIGHBOURS);
    int x = grid_text(line, 0, 0, STYLE_PLAIN, count ? "It plays most like" : "");
    for (size_t i = 0; i < count; i++)
        x = grid_printf(line, x, 0, STYLE_STRONG, "%s %s", i ? "," : "",
                        slice_level_id(insights->slice, nearest[i].version));
}

void factor_notes_draw_level(const Insights *insights, uint32_t version, Grid *grid)
{
    const int lines = MIN(1 + FOOT_CELLS / MAX(grid->width, 1), grid->height / 4);
    if (version == NO_ID || lines < 2)
        return;
    const Grid foot = grid_inset(grid_cut_bottom(grid, lines + 1));
    char *words = surroundings_words(insights, version);
    const int taken = grid_wrap(foot, 0, STYLE_PLAIN, words);
    free(words);
    draw_alike(insights, version, grid_part(foot, 0, taken, foot.width, 1));
}

void factor_notes_draw_units(const Insights *insights, Subject subject, Grid *grid)
{
    static const double NOTABLE_SHARE = 0.05;
    const double unwon =
        stats_ratio(insights->slice->unwon_pair_count, insights->slice->pair_count);
    if (!factors_counts_all(insights) && unwon > NOTABLE_SHARE)
        grid_printf(grid_cut_bottom(grid, 1), 1, 0, STYLE_WARNING,
                    "Of winners only: %.0f%% of the time, a player never won the level they tried.",
                    100 * unwon);
    grid_text(grid_cut_bottom(grid, 1), 1, 0, STYLE_DIM,
              subject == OF_LEVELS
                  ? "to pass, weak, strong: attempts up to a first win, with boosters and all"
                  : "so far, whole game: attempts to pass a level, as played and over all levels");
}
