/* Insights, and the skill bands and cohorts that rest on them. */
#include "base/memory.h"
#include "engine/learner.h"
#include "players/explain/cohorts.h"
#include "players/explain/skill_bands.h"
#include "report/players/cohorts.h"
#include "support/audience.h"
#include "unit/unit.h"

typedef struct {
    Sample *sample;
    Learner *learner;
    Factors *factors;
    Insights *insights;
} Study;

static Study study_of(Sample *sample, ModelKind kind)
{
    Error error;
    const Slice *slice = sample_slice(sample, "");
    Config config;
    config_init(&config);
    config.model.sweeps = 80;
    Study study = {sample, learner_build(&(LearnerSource){&config, kind, slice}, NULL, &error)};
    config_free(&config);
    assert_non_null(study.learner);
    study.factors = factors_build(study.learner->model, &study.learner->training, NULL, &error);
    study.insights = insights_build(slice, study.learner->model, &study.learner->training,
                                    study.factors, NULL, &error);
    assert_non_null(study.insights);
    return study;
}

static void study_free(Study study)
{
    insights_free(study.insights);
    factors_free(study.factors);
    learner_free(study.learner);
    sample_free(study.sample);
}

static Cohorts *cohorts_of(const Study *study, const char *by, Error *error)
{
    return cohorts_build(study->insights, study->learner->model, &study->learner->training, by,
                         &(Request){.ahead = 10, .groups = 4, .stuck = 10}, NULL, error);
}

TEST(skill_and_the_levels_that_test_it_are_found)
{
    const Audience audience = {600, 50, .spread = 0.6};
    Study study = study_of(audience_play(audience), MODEL_FM);
    const Insights *insights = study.insights;
    double percentiles[600], truth[600];
    for (int p = 0; p < audience.players; p++) {
        percentiles[p] = insights->percentiles[p];
        truth[p] = -audience_weakness(audience, p + 1);
    }
    assert_between(stats_spearman(percentiles, truth, audience.players), 0.75, 1);
    assert_near(stats_mean(percentiles, audience.players), 0.5, 1e-6);
    for (int i = 0; i < 5; i++) {
        assert_int_equal((insights->by_gap[i] + 1) % AUDIENCE_TRICKY, 0);
        assert_int_not_equal((insights->by_gap[49 - i] + 1) % AUDIENCE_TRICKY, 0);
    }

    const Meaning *meanings = insights->meanings[OF_LEVELS];
    assert_between(meanings[0].with_attempts, 0.95, 1);
    assert_int_equal(meanings[0].stands_for, STANDS_DIFFICULTY);
    assert_int_equal(meanings[1].stands_for, STANDS_SKILL);
    assert_int_equal(meanings[2].benefit, BENEFIT_NONE);
    assert_false(meanings[1].tracks_order);

    Neighbour nearest[60];
    assert_int_equal(insights_neighbours(insights, 1, nearest, 60), 49);
    for (int i = 1; i < 49; i++)
        assert_true(nearest[i - 1].distance <= nearest[i].distance && nearest[i].version != 1);
    Neighbour first;
    assert_int_equal(insights_neighbours(insights, 1, &first, 1), 1);
    assert_int_equal(first.version, nearest[0].version);
    assert_int_not_equal((first.version + 1) % AUDIENCE_TRICKY, 0);
    study_free(study);
}

TEST(a_factor_that_skill_needs_is_worth_having)
{
    Study study = study_of(audience_play((Audience){400, 50, .spread = 0.8}), MODEL_FM_LOGIT);
    assert_int_equal(study.insights->meanings[OF_LEVELS][1].benefit, BENEFIT_HELPS);
    assert_int_equal(study.insights->meanings[OF_PLAYERS][2].benefit, BENEFIT_NONE);
    study_free(study);
}

TEST(a_factor_that_follows_the_order_is_marked)
{
    Study study = study_of(audience_play((Audience){500, 50, .drift = 1.5}), MODEL_FM);
    const Meaning *meaning = &study.insights->meanings[OF_LEVELS][1];
    assert_true(meaning->tracks_order);
    assert_int_equal(meaning->stands_for, STANDS_LEVEL_ORDER);
    study_free(study);
}

TEST(a_tiny_game_is_not_judged)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level attempts wins",
                "a 1 1 1; b 1 2 1; c 1 6 1; d 1 4 0; a 2 1 1");
    Study study = study_of(sample, MODEL_FM);
    const Insights *insights = study.insights;
    assert_near(insights->levels[0].variance, 7 / 3.0, 1e-9);
    assert_true(isnan(insights->levels[1].variance) && isnan(insights->percentiles[3]));
    assert_int_equal(insights->player_count, 4);
    assert_int_equal(insights->judged_count + insights->gap_count, 0);
    assert_int_equal(insights->meanings[OF_LEVELS][0].stands_for, STANDS_UNREADABLE);
    assert_int_equal(insights->findings.count, 0);
    study_free(study);
}

TEST(bands_are_equal_and_arms_match)
{
    Sample *sample = audience_play((Audience){203, 30, .spread = 0.8});
    sample_rows(sample, "player level attempts wins time", "204 1 1 1 0; 205 1 3 1 0");
    Study study = study_of(sample, MODEL_FM_LOGIT);
    SkillBands *bands = skill_bands_build(study.insights, 4, 3, 1),
               *other = skill_bands_build(study.insights, 4, 3, 2);
    int sizes[5][3] = {0}, totals[3] = {0}, moved = 0;
    double skills[3] = {0};
    for (uint32_t p = 0; p < 205; p++) {
        sizes[bands->bands[p]][bands->arms[p]]++;
        totals[bands->arms[p]]++;
        skills[bands->arms[p]] += study.factors->skill[p];
        moved += bands->arms[p] != other->arms[p];
        assert_int_equal(bands->bands[p] == 0, p >= 203);
    }
    for (int arm = 0; arm < 3; arm++) {
        for (int band = 1; band <= 4; band++)
            assert_between(sizes[band][arm], 16, 17);
        assert_between(totals[arm], 68, 69);
        assert_near(skills[arm] / totals[arm], skills[0] / totals[0], 0.06);
    }
    assert_between(moved, 100, 170);
    assert_int_equal(bands->bands[study.insights->by_skill[0]], 1);
    skill_bands_free(bands);
    skill_bands_free(other);
    study_free(study);
}

TEST(a_wall_shows_before_a_weak_cohort_reaches_it)
{
    Study study =
        study_of(audience_play((Audience){300, 40, .spread = 0.6, .wall = 24, .newcomers = 100}),
                 MODEL_FM_LOGIT);
    Error error;
    Cohorts *cohorts = cohorts_of(&study, NULL, &error);
    assert_string_equal(cohorts_by(cohorts), "start week");
    assert_int_equal(cohorts->count, 2);
    const Cohort *old = &cohorts->items[0], *young = &cohorts->items[1];
    assert_string_equal(cohort_name(cohorts, young, &(Label){0}), "2026-01-26");
    assert_int_equal(old->active + old->ahead_count, 0);
    assert_int_equal(young->active, 100);
    assert_true(young->interval.low > old->interval.high && young->compared == COHORT_WEAKER);

    assert_int_equal(young->ahead_count, 10);
    for (uint32_t i = 0; i < 10; i++) {
        const LevelAhead *level = &young->ahead[i];
        assert_int_equal(level->version, 20 + i);
        assert_int_equal(level->players, 100);
        assert_int_equal(level->wall, level->version == 23);
    }
    /* The truth is the mean of (1 + exp(-2 - 0.3 z))^-10, for z normal around 1. */
    assert_near(young->ahead[3].stuck, 0.38, 0.07);
    cohorts_free(cohorts);
    study_free(study);
}

TEST(cohorts_follow_attributes)
{
    Sample *sample = audience_play((Audience){41, 10, .spread = 1});
    for (int player = 1; player <= 40; player++)
        sample_table(&sample->game.player_table, "player age shop name", "%d %d %s n%d", player,
                     player, player % 4 ? "web" : "app", player);
    Study study = study_of(sample, MODEL_FM);
    const struct {
        const char *by, *name;
        size_t count, at, players;
    } cases[] = {{"age", "11 to 20", 5, 1, 10},  {"shop", "app", 3, 0, 10},
                 {"shop", "unknown", 3, 2, 1},   {"name", "other", 26, 24, 16},
                 {"month", "2026-01", 1, 0, 41}, {"skill", "band 1 (weakest)", 4, 0, 10}};
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Cohorts *cohorts = cohorts_of(&study, cases[i].by, &error);
        assert_int_equal(cohorts->count, cases[i].count);
        assert_string_equal(cohort_name(cohorts, &cohorts->items[cases[i].at], &(Label){0}),
                            cases[i].name);
        assert_int_equal(cohorts->items[cases[i].at].players, cases[i].players);
        cohorts_free(cohorts);
    }
    assert_null(cohorts_of(&study, "height", &error));
    assert_contains(error.message, "start, skill, age, shop, name");
    study_free(study);
}

RUN_TESTS(cmocka_unit_test(skill_and_the_levels_that_test_it_are_found),
          cmocka_unit_test(a_factor_that_skill_needs_is_worth_having),
          cmocka_unit_test(a_factor_that_follows_the_order_is_marked),
          cmocka_unit_test(a_tiny_game_is_not_judged),
          cmocka_unit_test(bands_are_equal_and_arms_match),
          cmocka_unit_test(a_wall_shows_before_a_weak_cohort_reaches_it),
          cmocka_unit_test(cohorts_follow_attributes))
