/* Findings on a game with one planted mechanic, and on the same game with its tables shuffled. */
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "engine/learner.h"
#include "players/explain/surroundings.h"
#include "players/models/triangle.h"
#include "report/players/findings.h"
#include "support/sample.h"
#include "unit/unit.h"

enum { PLAYERS = 700, LEVELS = 90, ICY = 41, THIN = 60 };

static double normal_of(int kind, int index)
{
    Random random = random_stream(7, kind, index);
    return random_normal(&random);
}

static int ice_of(int level)
{
    return level == ICY ? 12 : (int)CLAMP(4 * normal_of(0, level) + 2, 0, 9);
}

static int rocks_of(int level)
{
    return level == ICY ? 9 : level * 7 % 5;
}

static double dread_of(int player)
{
    return normal_of(2, player) + (player % 2 ? 0.6 : -0.6);
}

/* Rocks make a level harder for all. Ice is hard for some, more often on phones. */
static double log_odds(int player, int level)
{
    const double weakness = normal_of(1, player) + (player % 3 == 0);
    return 0.2 * rocks_of(level) - 0.7 + 0.15 * normal_of(3, level) +
           (0.6 + 0.15 * normal_of(4, level)) * weakness +
           0.1 * (ice_of(level) - 3) * dread_of(player);
}

/* Frost only goes with ice, and stars with nothing. With a seed, each row gets another's cells. */
static void write_tables(Sample *sample, uint64_t shuffle)
{
    Random random = random_stream(shuffle, 0, 0);
    for (int level = 1; level <= LEVELS; level++) {
        const int like = shuffle ? (int)random_below(&random, 1000) : level;
        sample_table(&sample->game.level_table, "level frost ice rocks stars theme",
                     "%d %f %d %d %f t%d", level, ice_of(like) + 3 * normal_of(5, like),
                     ice_of(like), rocks_of(like), exp(2 * normal_of(6, like)), like % 11 % 7);
    }
    for (int player = 1; player <= PLAYERS; player++) {
        const int like = shuffle ? (int)random_below(&random, 6000) : player;
        sample_table(&sample->game.player_table, "player device source age", "%d %s %s %d", player,
                     like % 2 ? "phone" : "tablet", like % 3 ? "organic" : "ads", 20 + like % 37);
    }
}

typedef struct {
    Sample *sample;
    Learner *learner;
    Factors *factors;
    Insights *insights;
} Study;

static Study study_of(ModelKind kind, uint64_t shuffle)
{
    Study study = {sample_new()};
    Random random = random_stream(1, 1, 0);
    for (int player = 1; player <= PLAYERS; player++)
        for (int level = 1; level <= LEVELS; level++) {
            const double failing = stats_logistic(log_odds(player, level));
            if (level != THIN || player <= 21)
                sample_rows(study.sample, "player level attempts wins", "%d %d %d 1", player, level,
                            1 + (int)(log(random_uniform(&random)) / log(failing)));
        }
    write_tables(study.sample, shuffle);
    Error error;
    Config config;
    config_init(&config);
    config.model.sweeps = 100;
    const Slice *slice = sample_slice(study.sample, "");
    Learner *learner = study.learner =
        learner_build(&(LearnerSource){&config, kind, slice}, NULL, &error);
    study.factors = factors_build(learner->model, &learner->training, NULL, &error);
    study.insights =
        insights_build(slice, learner->model, &learner->training, study.factors, NULL, &error);
    config_free(&config);
    return study;
}

static void study_free(Study study)
{
    insights_free(study.insights);
    factors_free(study.factors);
    learner_free(study.learner);
    sample_free(study.sample);
}

static const FactorFinding *finding_of(const FactorFindings *findings, FindingKind kind,
                                       const char *column)
{
    for (const FactorFinding *f = findings->items; f < findings->items + findings->count; f++)
        if (f->kind == kind && f->association.trait.column &&
            strcmp(f->association.trait.column->name, column) == 0)
            return f;
    fail_msg("no finding on %s", column);
    return NULL;
}

static size_t count_named(const FactorFindings *findings)
{
    size_t named = 0;
    for (size_t i = 0; i < findings->count; i++)
        named += findings->items[i].association.trait.column != NULL;
    return named;
}

static void assert_says(char *text, const char *part)
{
    assert_contains(text, part);
    free(text);
}

TEST(what_was_planted_is_named_and_nothing_else)
{
    for (ModelKind kind = MODEL_FM; kind <= MODEL_FM_LOGIT; kind++) {
        const Study study = study_of(kind, 0);
        const FactorFindings *findings = &study.insights->findings;
        const FactorFinding *ice = finding_of(findings, FINDING_GROUP, "ice");
        assert_says(finding_headline(study.insights, ice),
                    "Levels with much ice are hard for a group of players");
        assert_between(ice->level_count, LEVELS / 6.0, LEVELS / 3.0);
        for (uint32_t i = 0; i < ice->level_count; i++)
            assert_true(ice_of((int)ice->levels[i] + 1) >= ice->cut);
        double dread = 0;
        for (uint32_t i = 0; i < ice->player_count; i++)
            dread += dread_of((int)ice->players[i] + 1) / ice->player_count;
        assert_between(dread, 1.1, 2);
        assert_true(ice->there.group / ice->there.average >
                    1.2 * ice->elsewhere.group / ice->elsewhere.average);

        const FactorFinding *device = finding_of(findings, FINDING_MEMBERS, "device");
        const bool phone = strcmp(device->association.trait.value, "phone") == 0;
        assert_true(phone ? device->with > 2 * device->without
                          : device->without > 2 * device->with);
        assert_says(
            finding_headline(study.insights, finding_of(findings, FINDING_PLAYER_SKILL, "source")),
            "Players whose source is ads are weaker");
        assert_near(finding_of(findings, FINDING_DIFFICULTY, "rocks")->association.slope, 0.18,
                    0.05);
        for (size_t i = 0; i < findings->count; i++) {
            const Attribute *column = findings->items[i].association.trait.column;
            assert_true(!column || !strstr("frost stars theme age", column->name));
            assert_int_not_equal(findings->items[i].kind, FINDING_SKILL);
        }
        study_free(study);
    }
}

TEST(shuffled_tables_are_not_named)
{
    const Study study = study_of(MODEL_FM, 1);
    Insights *insights = study.insights;
    const FactorFinding *unnamed = findings_group(&insights->findings, 2);
    assert_says(finding_detail(insights, unnamed), "No column of the levels table explains it");
    const MeaningSource source = {insights->slice, study.factors, insights->furthest,
                                  insights->least_levels};
    int games = 0;
    for (uint64_t shuffle = 1; shuffle <= 150; shuffle++) {
        write_tables(study.sample, shuffle);
        FactorFindings findings = findings_build(&source, insights->meanings);
        games += count_named(&findings) > 0;
        findings_free(&findings);
    }
    assert_between(games, 0, 4);
    study_free(study);
}

/* Both wander slowly through the game, so their rows are far from independent. */
TEST(two_drifts_are_no_finding)
{
    enum { ROWS = 200 };
    int found = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = random_stream(seed, 0, 0);
        double x[ROWS] = {0}, y[ROWS] = {0};
        for (int i = 1; i < ROWS; i++) {
            x[i] = 0.9 * x[i - 1] + random_normal(&random);
            y[i] = 0.9 * y[i - 1] + random_normal(&random);
        }
        const Traits traits = {ROWS, 1, &(Trait){&(Attribute){0}}, x};
        Association associations[ASSOCIATIONS_MOST];
        found += (int)traits_associate(
            &traits, &(TraitTest){y, .in_order = true, .discount = 1, .least_p = 0.05},
            associations);
    }
    assert_between(found, 2, 20);
}

TEST(a_level_is_set_beside_those_around_it)
{
    const Study study = study_of(MODEL_FM, 0);
    const Surroundings icy = surroundings_of(study.insights, ICY - 1);
    assert_int_equal(icy.harder, 1);
    assert_string_equal(icy.causes[0].finding->association.trait.column->name, "rocks");
    assert_says(surroundings_words(study.insights, ICY - 1),
                "It is hard on the players of finding 1");
    assert_says(surroundings_words(study.insights, ICY - 1), "ice is 12");
    assert_int_not_equal(insights_sureness(study.insights, THIN - 1), SURE_FIRM);
    assert_int_equal(insights_sureness(study.insights, THIN), SURE_FIRM);
    study_free(study);
}

/* The fitted v2 is some mix of the true loadings, which a regression finds. */
TEST(a_levels_doubt_is_as_large_as_its_error)
{
    const Study study = study_of(MODEL_FM_LOGIT, 1);
    const Factors *factors = study.factors;
    const float *v2 = factors_column(&factors->levels, 2);
    double gram[TRIANGLE(3)] = {0}, mix[3] = {0}, squares = 0;
    for (int v = 0; v < LEVELS; v++) {
        const double x[] = {1, ice_of(v + 1), normal_of(4, v + 1)};
        triangle_add_outer(gram, 1, x, 3);
        vector_add(mix, v2[v], x, 3);
    }
    triangle_factor(gram, 3);
    triangle_solve(gram, mix, 3);
    for (int v = 0; v < LEVELS; v++) {
        const double truth = vector_dot(mix, (double[]){1, ice_of(v + 1), normal_of(4, v + 1)}, 3);
        squares += pow((v2[v] - truth) / factors_doubt(factors, v, 2), 2) / LEVELS;
    }
    assert_between(sqrt(squares), 0.7, 1.3);
    assert_true(factors_doubt(factors, THIN - 1, 0) > 3 * factors_doubt(factors, THIN, 0));
    study_free(study);
}

RUN_TESTS(cmocka_unit_test(what_was_planted_is_named_and_nothing_else),
          cmocka_unit_test(shuffled_tables_are_not_named),
          cmocka_unit_test(two_drifts_are_no_finding),
          cmocka_unit_test(a_level_is_set_beside_those_around_it),
          cmocka_unit_test(a_levels_doubt_is_as_large_as_its_error))
