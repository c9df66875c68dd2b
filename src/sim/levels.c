#include "sim/levels.h"

#include "base/memory.h"
#include "base/stats.h"
#include "sim/streams.h"

enum {
    TUTORIALS = 5,
    FIRST_ICE = 11, /* the levels that teach each mechanic */
    FIRST_BALLOONS = 21,
    FIRST_BOMBS = 51,
    MOST_UNRELEASED = 6,
    RUN_LENGTH = 5,
    PLANT_EVERY = 11, /* shares no factor with the episode, so faults fall on every place in it */
};

static const struct {
    double target;
    const char *label;
} EPISODE[] = {
    {0.78, "easy"}, {0.72, "easy"},   {0.66, "normal"}, {0.60, "normal"}, {0.42, "hard"},
    {0.72, "easy"}, {0.64, "normal"}, {0.58, "normal"}, {0.52, "normal"}, {0.34, "hard"},
};

/* What befell the demo. levelscope-workflows(7) names some of these levels. */
static const struct {
    int level;
    Fault fault;
} FAULTS[] = {
    {17, FAULT_TOO_HARD}, {33, FAULT_TOO_HARD}, {38, FAULT_CHURN},     {48, FAULT_TOO_HARD},
    {54, FAULT_LUCK},     {59, FAULT_DRIFT},    {65, FAULT_TOO_EASY},  {73, FAULT_BOOSTERS},
    {79, FAULT_BOUGHT},   {113, FAULT_SPIKE},   {143, FAULT_TOO_HARD}, {162, FAULT_RUN},
};

enum { MARCH_1 = 55, MARCH_19 = 73, APRIL_21 = 106 }; /* days after the launch */

static const struct {
    int level, moves, day;
} RETUNINGS[] = {
    {24, 4, MARCH_1},   {44, 3, MARCH_1},   {68, -3, MARCH_1}, {84, 5, MARCH_1},
    {15, -4, MARCH_1},  {30, -3, MARCH_1},  {19, 4, MARCH_19}, {28, -4, MARCH_19},
    {35, 4, MARCH_19},  {40, -4, MARCH_19}, {62, 5, MARCH_19}, {88, -4, MARCH_19},
    {105, 4, APRIL_21},
};

static const int AB_TESTED[] = {95, 100};
enum { B_BONUS = 3 };

const char *sim_fault_name(Fault fault)
{
    static const char *const NAMES[FAULT_COUNT] = {
        "",      "too hard", "too easy",     "spike",       "hard run",
        "churn", "boosters", "bought moves", "mostly luck", "drift",
    };
    return NAMES[fault];
}

static bool teaches(int number)
{
    return number <= TUTORIALS || number == FIRST_ICE || number == FIRST_BALLOONS ||
           number == FIRST_BOMBS;
}

/* A mechanic appears on the level that teaches it, and on some of those after. */
static bool features(int number, int first, double share, Random *random)
{
    const bool drawn = random_uniform(random) < share;
    return number == first || (number > first && !teaches(number) && drawn);
}

/* Returns the share of red. */
static double mix_colours(SimLevel *level, Random *random)
{
    const int reds = SPAWN_SLOTS / level->colours - 2 + (int)random_below(random, 5);
    for (int slot = reds; slot < SPAWN_SLOTS; slot++)
        level->recipe.spawn[slot] = (uint8_t)(1 + slot % (level->colours - 1));
    return (double)reds / SPAWN_SLOTS;
}

static void draw_recipe(SimLevel *level, int number, Random *random)
{
    Recipe *recipe = &level->recipe;
    if (features(number, FIRST_ICE, 0.4, random))
        recipe->ice = 14 + (int)random_below(random, 20);
    if (features(number, FIRST_BALLOONS, 0.35, random))
        recipe->balloons = 5 + (int)random_below(random, 8);
    recipe->bombs = features(number, FIRST_BOMBS, 0.15, random);

    /* With every colour the bottom rows clog, and obstacles there are out of reach. */
    const bool open = !teaches(number) && !recipe->ice && !recipe->balloons;
    level->colours = random_uniform(random) < 0.1 ? 3 : 4 + (open && random_below(random, 2));
    const double red_share = mix_colours(level, random);

    /* Pieces that a middling bot clears with a tap; obstacles take taps of their own. */
    static const double CLEARED[COLOURS + 1] = {[3] = 8.7, [4] = 5.2, [5] = 3.5};
    const double taps = (teaches(number) ? 9 : 18) + 10 * random_uniform(random) -
                        0.12 * recipe->ice - 0.3 * recipe->balloons;
    recipe->reds = 3 + (int)lround(taps * CLEARED[level->colours] * red_share);
}

/* Each episode is a sawtooth, and the game grows harder over its first few hundred levels. */
static void set_target(SimLevel *level, int number)
{
    const size_t place = (size_t)(number - 1) % COUNT_OF(EPISODE);
    const double ramp = 0.75 * exp(-number / 70.0) - 0.25;
    const double target = stats_logistic(stats_logit(EPISODE[place].target) + ramp);
    level->label = teaches(number) ? "tutorial" : EPISODE[place].label;
    level->target =
        teaches(number) ? (number <= TUTORIALS ? 0.96 : 0.88) : round(100 * target) / 100;
    level->aim = level->target;
}

static void spoil(SimLevel *level, Fault fault)
{
    level->fault = fault;
    if (fault == FAULT_TOO_HARD || fault == FAULT_TOO_EASY) {
        const double miss = fault == FAULT_TOO_HARD ? -1.0 : 1.0;
        level->aim = stats_logistic(stats_logit(level->target) + miss);
    } else if (fault == FAULT_SPIKE || fault == FAULT_RUN) {
        level->aim = fault == FAULT_SPIKE ? 0.13 : 0.27;
        level->target = NAN;
        level->label = "normal";
    } else if (fault == FAULT_LUCK) {
        level->recipe.reds /= 4;
        level->recipe.ice = level->recipe.balloons = 0;
        level->recipe.stars = 3;
    }
}

static void plant(SimLevel *levels, int count, int number, Fault fault)
{
    const int length = fault == FAULT_RUN ? RUN_LENGTH : 1;
    for (int i = number - 1; i < MIN(number - 1 + length, count); i++)
        if (levels[i].released && !teaches(i + 1))
            spoil(&levels[i], fault);
}

static void plant_history(SimLevel *levels, int count)
{
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        plant(levels, count, FAULTS[i].level, FAULTS[i].fault);
    for (size_t i = 0; i < COUNT_OF(RETUNINGS); i++) {
        if (RETUNINGS[i].level > count)
            continue;
        levels[RETUNINGS[i].level - 1].retuned_by = RETUNINGS[i].moves;
        levels[RETUNINGS[i].level - 1].retuned_on = RETUNINGS[i].day;
    }
    for (size_t i = 0; i < COUNT_OF(AB_TESTED) && AB_TESTED[i] <= count; i++)
        levels[AB_TESTED[i] - 1].b_bonus = B_BONUS;
}

static void plant_problems(SimLevel *levels, int count, uint64_t seed)
{
    uint64_t turn = random_mix(seed) % FAULT_COUNT;
    for (int number = FIRST_ICE + 2; number <= count; number += PLANT_EVERY)
        plant(levels, count, number, (Fault)(1 + turn++ % (FAULT_COUNT - 1)));
}

SimLevel *sim_design_levels(const SimSettings *settings)
{
    const int count = settings->level_count, unreleased = MIN(count / 40, MOST_UNRELEASED);
    SimLevel *levels = NEW(SimLevel, count);
    for (int i = 0; i < count; i++) {
        Random random = sim_stream(settings->seed, STREAM_DESIGN, i, 0);
        draw_recipe(&levels[i], i + 1, &random);
        set_target(&levels[i], i + 1);
        levels[i].released = i < count - unreleased;
    }
    if (settings->plant == PLANT_NATURAL)
        plant_history(levels, count);
    else if (settings->plant == PLANT_PROBLEMS)
        plant_problems(levels, count, settings->seed);
    return levels;
}

static void set_number(Attributes *table, const char *id, const char *name, double value)
{
    const size_t column = attributes_add_column(table, name);
    if (!isnan(value))
        attributes_set(table, id, column, text_label("%g", value).text);
}

void sim_describe_levels(const SimLevel *levels, int count, Attributes *table)
{
    static const char *const SPAWN[COLOURS] = {"spawn_red", "spawn_green", "spawn_blue",
                                               "spawn_yellow", "spawn_purple"};
    for (int i = 0; i < count; i++) {
        const SimLevel *level = &levels[i];
        const Label id = text_label("%d", i + 1);
        set_number(table, id.text, "move_limit", level->limit);
        set_number(table, id.text, "target", level->target);
        attributes_set(table, id.text, attributes_add_column(table, "label"), level->label);
        set_number(table, id.text, "colours", level->colours);
        set_number(table, id.text, "reds", level->recipe.reds);
        set_number(table, id.text, "ice", level->recipe.ice);
        set_number(table, id.text, "balloons", level->recipe.balloons);
        set_number(table, id.text, "bombs", level->recipe.bombs);
        set_number(table, id.text, "stars", level->recipe.stars);
        int weights[COLOURS] = {0};
        for (int slot = 0; slot < SPAWN_SLOTS; slot++)
            weights[level->recipe.spawn[slot]]++;
        for (int colour = 0; colour < COLOURS; colour++)
            set_number(table, id.text, SPAWN[colour], weights[colour]);
    }
}
