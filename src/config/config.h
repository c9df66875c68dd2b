/* Everything that a user can set, from the YAML file and the flags. One row of the table in
 * options.c stands behind each field, with its default, its range and its help. */
#ifndef CONFIG_CONFIG_H
#define CONFIG_CONFIG_H

#include <stdbool.h>

#include "base/list.h"

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } Format;
typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } Decimal;
typedef enum { QUOTES_AUTO, QUOTES_DOUBLE, QUOTES_BACKSLASH, QUOTES_NONE } Quotes;
typedef enum { UNIT_AUTO, UNIT_MOVES, UNIT_SECONDS } Unit;
typedef enum { FIT_CENSORED, FIT_PAPER } FitKind;
typedef enum { OF_LEVELS, OF_PLAYERS } Subject;
typedef enum { DIALECT_SPARK, DIALECT_POSTGRES, DIALECT_DUCKDB } Dialect;
typedef enum {
    MODEL_BASELINE,
    MODEL_FOREST,
    MODEL_FM,
    MODEL_FM_FEATURES,
    MODEL_FM_LOGIT,
    MODEL_AUTO, /* the best for the job; also the number of real models */
} ModelKind;

/* How to read telemetry. A text that is not set is NULL. */
typedef struct {
    char *name; /* of the game */
    TextList data;
    char *levels, *players;
    TextList bots;
    TextList columns;            /* ROLE=NAME; a later one wins */
    TextList outcomes;           /* win=VALUE, fail=VALUE, quit=VALUE */
    TextList where;              /* COLUMN=VALUE[,VALUE...] or COLUMN!=VALUE */
    TextList header;             /* the column names of files that have none */
    TextList features;           /* numeric columns to keep for the player models */
    char *limit_key, *level_key; /* in the game's level files */
    TextList converters;         /* KIND=COMMAND */
    TextList in_house;           /* player ids */
    char *separator, *encoding, *time_format;
    Decimal decimal;
    Quotes quotes;
    Unit unit;
    bool strict;
    bool simulated; /* label the data as simulated */
} InputConfig;

/* Which attempts count. data/counts/filter.h parses the texts. */
typedef struct {
    char *since, *until, *attempt, *aid, *cohort, *group;
    bool count_quits, count_replays, count_cheats, count_outdated;
    int churn_days;
} FilterConfig;

typedef struct {
    FitKind fit;
    ModelKind model;
    int factors, sweeps, trees, seed;
    int threads;            /* 0 for every core */
    TextList spawn_weights; /* columns of the levels table */
} ModelConfig;

/* 0 where none is given; with neither there is no revenue. */
typedef struct {
    double purchase, booster;
} Prices;

typedef struct {
    char *target;      /* "0.4", "40%" or "2.5 attempts" */
    TextList bands;    /* LABEL=TARGET or LABEL=LOW..HIGH */
    TextList patterns; /* FIRST..LAST=TARGET,TARGET,... */
    bool overrule;     /* they come before any other target */
    int max_change;
    char *range; /* FIRST..LAST, by level id */
    char *plan;  /* the plan file */
    Prices prices;
    int changes; /* that --keep-players proposes */
    double max_purchase_loss;
} TuningConfig;

typedef struct {
    char *theme;
    TextList colours; /* ROLE=COLOUR */
    TextList keys;    /* ACTION=KEY[ KEY...] */
    TextList level_columns;
    bool mouse;
} ScreenConfig;

typedef struct {
    Format format;
    bool ascii;
    bool blocks;               /* no Braille */
    const ScreenConfig *looks; /* where the output is a terminal with colours; else NULL */
    char *filter;              /* completion_rate<0.3 label=hard */
    char *sort;                /* a column; "-column" for descending */
    TextList select;           /* the columns to show */
    char *section;             /* which table of a command that gives several */
    int width, height;
    char *out;
} OutputConfig;

/* What one command is asked; flags only. A number that is not set is 0. */
typedef struct {
    TextList levels; /* --level */
    TextList deltas; /* --delta */
    char *player;
    int limit;
    bool all_versions, by_skill;
    Subject of;
    int finding;
    char *pairs, *history; /* predict */
    int stuck;
    char *into, *remove; /* import */
    bool list;
    Dialect dialect; /* sql */
    char *table;
    TextList hide;    /* backtest */
    double holdout;   /* evaluate */
    TextList observe; /* evaluate */
    int test_after, max_factors;
    char *by;                     /* cohorts, compare */
    int ahead, groups;            /* cohorts, bands */
    int arms;                     /* bands */
    char *before, *after, *split; /* compare */
    char *intended_split;
    char *note; /* plan */
    TextList swap;
    int worst;
    bool save, export, keep_players;
    bool total;                    /* journey */
    bool write;                    /* apply */
    int player_count, level_count; /* simulate */
    char *plant;
} Request;

/* One value, where the user gave it. */
typedef struct {
    const struct Option *option;
    char *text;
    int line; /* in the config file; 0 on the command line */
} GivenValue;

/* What stands in a Config's `typed` for the operands. */
#define TYPED_DATA "DATA"

typedef struct {
    InputConfig input;
    FilterConfig filter;
    ModelConfig model;
    TuningConfig tuning;
    OutputConfig output;
    ScreenConfig screen;
    Request request;
    char *path;     /* the config file */
    TextList given; /* the flags of the options that the user set, in either place */
    TextList typed; /* those of them that are on the command line */
    GivenValue *values;
    size_t value_count, value_capacity;
} Config;

/* Every option at its default. */
void config_init(Config *config);
void config_free(Config *config);

/* Sets an option by its flag's name, as --NAME VALUE would. */
MUST_CHECK bool config_set(Config *config, const char *name, const char *value, Error *error);

/* Reads the list of the option `name` as whole numbers from low to high, at most `room` of them. */
MUST_CHECK bool config_integers(const TextList *texts, const char *name, int low, int high,
                                int *numbers, size_t room, Error *error);

#endif
