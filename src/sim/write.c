/* The demo game as files. None of its ids or attributes needs quoting. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/stats.h"
#include "sim/sim.h"
#include "sim/world.h"

enum {
    TRUTH_REACH = 5,      /* moves either way */
    TRUTH_GAMES = 500000, /* in all, within these bounds for each grade of a level: */
    TRUTH_LEAST = 40,
    TRUTH_MOST = 500,
};

#define SIGNATURE "# Simulated telemetry, written by levelscope simulate.\n"

typedef struct {
    BatchSink sink;
    const World *world;
    FILE *stream;
    Progress *progress;
} Writer;

static const char *const OUTCOMES[] = {
    [OUTCOME_FAIL] = "fail", [OUTCOME_WIN] = "win", [OUTCOME_QUIT] = "quit"};

static bool put_attempts(BatchSink *sink, const Batch *batch, Error *error)
{
    FILE *stream = ((Writer *)sink)->stream;
    for (const Row *row = batch->rows; row < batch->rows + batch->count; row++) {
        const Label goal = row->goal_left < 0 ? (Label){""} : text_count(row->goal_left / 1000);
        fprintf(stream, "%s,%s,%s,%d,%d,%d,%d,%s,%s,%s,%d,%d\n",
                names_get(&batch->players, row->player), names_get(&batch->levels, row->level),
                OUTCOMES[row->outcome], row->moves_used, row->move_limit, row->boosters,
                row->extra_moves, goal.text, names_get(&batch->groups, row->group),
                calendar_format_time(row->time).text, row->pre_boosters, row->in_game_boosters);
    }
    return !ferror(stream) || error_system(error, "attempts.csv");
}

static bool write_attempts(Writer *writer, Error *error)
{
    fputs("player,level,outcome,moves_used,move_limit,boosters,extra_moves,goal_left,group,time,"
          "pre_boosters,in_game_boosters\n",
          writer->stream);
    writer->sink.take = put_attempts;
    return world_play(writer->world, &writer->sink, writer->progress, error);
}

static bool put_playtests(BatchSink *sink, const Batch *batch, Error *error)
{
    FILE *stream = ((Writer *)sink)->stream;
    for (const Row *row = batch->rows; row < batch->rows + batch->count; row++)
        fprintf(stream, "%s,%s,%d,%d\n", names_get(&batch->levels, row->level),
                OUTCOMES[row->outcome], row->moves_used, row->count);
    return !ferror(stream) || error_system(error, "bots.csv");
}

static bool write_bots(Writer *writer, Error *error)
{
    fputs("level,outcome,moves_used,count\n", writer->stream);
    writer->sink.take = put_playtests;
    return world_playtests(writer->world, &writer->sink, error);
}

/* Frees the table. */
static void put_table(FILE *stream, const char *key, Attributes *table)
{
    fputs(key, stream);
    for (size_t column = 0; column < table->column_count; column++)
        fprintf(stream, ",%s", table->columns[column].name);
    for (uint32_t row = 0; row < table->ids.count; row++) {
        fprintf(stream, "\n%s", names_get(&table->ids, row));
        for (size_t column = 0; column < table->column_count; column++) {
            const char *cell = attribute_text(&table->columns[column], row);
            fprintf(stream, ",%s", cell ? cell : "");
        }
    }
    fputc('\n', stream);
    attributes_free(table);
}

static bool write_levels(Writer *writer, Error *error)
{
    Attributes table = {0};
    sim_describe_levels(writer->world->levels, writer->world->settings.level_count, &table);
    put_table(writer->stream, "level", &table);
    return progress_check(writer->progress, error);
}

static bool write_players(Writer *writer, Error *error)
{
    Attributes table = {0};
    sim_describe_players(&writer->world->settings, &table);
    put_table(writer->stream, "player", &table);
    return progress_check(writer->progress, error);
}

/* From games of its own, which neither set the limits nor appear in the telemetry. */
static bool write_truth(Writer *writer, Error *error)
{
    const SimSettings *settings = &writer->world->settings;
    const SimLevel *levels = writer->world->levels;
    const int games = CLAMP(TRUTH_GAMES / GRADES / settings->level_count, TRUTH_LEAST, TRUTH_MOST);
    Playtest *playtests = playtest_levels(settings, levels, STREAM_TRUTH, games, writer->progress);
    Panel *panel = panel_new(settings, levels);
    fputs("level,move_limit,delta,completion_rate,games\n", writer->stream);
    for (int i = 0; i < settings->level_count; i++) {
        for (int delta = -TRUTH_REACH; delta <= TRUTH_REACH; delta++) {
            const double taps = sim_useful_taps(&levels[i], levels[i].limit + delta);
            fprintf(writer->stream, "%d,%d,%d,%.4f,%d\n", i + 1, levels[i].limit, delta,
                    panel_rate(panel, &playtests[i], taps), games * GRADES);
        }
        panel_advance(panel, &playtests[i]);
    }
    free(panel);
    free(playtests);
    return progress_check(writer->progress, error);
}

static bool write_planted(Writer *writer, Error *error)
{
    fputs("level,problem\n", writer->stream);
    for (int i = 0; i < writer->world->settings.level_count; i++)
        if (writer->world->levels[i].fault != FAULT_NONE)
            fprintf(writer->stream, "%d,%s\n", i + 1,
                    sim_fault_name(writer->world->levels[i].fault));
    return progress_check(writer->progress, error);
}

static bool write_config(Writer *writer, Error *error)
{
    fputs(SIGNATURE "name: Demo game\n"
                    "simulated: true\n"
                    "data: attempts.csv\n"
                    "levels: levels.csv\n"
                    "players: players.csv\n"
                    "bots: bots.csv\n"
                    "spawn_weights: [" SIM_SPAWN_WEIGHTS "]\n",
          writer->stream);
    fprintf(writer->stream, "purchase_price: %g\nbooster_price: %g\n", SIM_PURCHASE_PRICE,
            SIM_BOOSTER_PRICE);
    return progress_check(writer->progress, error);
}

/* The config comes first: its signature lets a later run replace what an interrupted one left. */
static const struct {
    const char *name;
    bool (*write)(Writer *writer, Error *error);
} FILES[] = {
    {"levelscope.yaml", write_config}, {"attempts.csv", write_attempts},
    {"levels.csv", write_levels},      {"players.csv", write_players},
    {"bots.csv", write_bots},          {"truth.csv", write_truth},
    {"planted.csv", write_planted},
};

static bool holds_simulation(const char *folder)
{
    char *path = text_format("%s/%s", folder, FILES[0].name), line[sizeof SIGNATURE];
    FILE *stream = fopen(path, "r");
    free(path);
    if (!stream)
        return false;
    const bool ours = fgets(line, sizeof line, stream) && strcmp(line, SIGNATURE) == 0;
    fclose(stream);
    return ours;
}

/* A studio's own files may go by the same names. */
static bool claim_folder(const char *folder, Error *error)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return error_system(error, folder);
    if (holds_simulation(folder))
        return true;
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(FILES) && ok; i++) {
        char *path = text_format("%s/%s", folder, FILES[i].name);
        struct stat status;
        if (stat(path, &status) == 0)
            ok = error_set(
                error, ERROR_DATA,
                "%s is not from an earlier simulation and would be lost; choose another folder",
                path);
        free(path);
    }
    return ok;
}

static bool write_file(Writer *writer, const char *folder, size_t file, Error *error)
{
    char *path = text_format("%s/%s", folder, FILES[file].name);
    Output output;
    const bool opened = output_open(&output, path, error);
    free(path);
    if (!opened)
        return false;
    writer->stream = output.stream;
    if (FILES[file].write(writer, error))
        return output_commit(&output, error);
    output_abandon(&output);
    return false;
}

bool sim_write(const SimSettings *settings, const char *folder, Progress *progress, Error *error)
{
    if (!claim_folder(folder, error))
        return false;
    World world;
    Writer writer = {.world = &world, .progress = progress};
    bool ok = world_build(&world, settings, progress, error);
    for (size_t file = 0; file < COUNT_OF(FILES) && ok; file++)
        ok = write_file(&writer, folder, file, error);
    world_free(&world);
    return ok;
}
