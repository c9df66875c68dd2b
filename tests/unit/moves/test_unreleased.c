#include "base/memory.h"
#include "moves/backtest.h"
#include "moves/ridge.h"
#include "support/sample.h"
#include "unit/unit.h"

enum { RELEASED = 24, NEW_LEVEL = RELEASED + 1, LIMIT = 30 };

/* Bots take 30% longer than people, give or take a quirk of each level. */
static NegBin people(int level)
{
    return (NegBin){14 + level % 11, 0.4, 0};
}

static NegBin bots_of(int level)
{
    return (NegBin){1.3 * people(level).n * (1 + 0.05 * sin(7.0 * level)), 0.4, 0};
}

/* A limit of 0 is none. */
static void add_attempts(Sample *sample, int level, NegBin curve, int limit)
{
    enum { ATTEMPTS = 20000, LONGEST = 150 };
    double masses[LONGEST + 1];
    negbin_masses(curve, LONGEST + 1, masses);
    const Label named = limit ? text_label("%d", limit) : (Label){"-"};
    for (int move = 1; move <= (limit ? limit : LONGEST); move++)
        if (ATTEMPTS * masses[move] >= 1)
            sample_rows(sample, "level outcome moves_used move_limit count", "%d win %d %s %.0f",
                        level, move, named.text, ATTEMPTS * masses[move]);
    if (limit)
        sample_rows(sample, "level outcome moves_used move_limit count", "%d fail %d %d %.0f",
                    level, limit, limit, ATTEMPTS * (1 - negbin_cdf(curve, limit)));
}

typedef struct {
    const char *placeholder; /* the new level's limit in the table */
    bool no_bots;
    int wins, fails; /* on the new level */
    bool in_house;   /* they are a tester's */
} Setting;

typedef struct {
    Sample *game, *bots;
    MoveModel *model;
} Studio;

static Studio open_studio(Setting setting)
{
    Studio studio = {sample_new(), sample_new(), NULL};
    for (int level = 1; level <= NEW_LEVEL; level++) {
        add_attempts(studio.bots, level, bots_of(level), 0);
        sample_table(&studio.game->game.level_table, "level move_limit jelly", "%d %s %.0f", level,
                     level == NEW_LEVEL && setting.placeholder ? setting.placeholder : "30",
                     people(level).n + 2 * sin(3.0 * level));
        if (level <= RELEASED)
            add_attempts(studio.game, level, people(level), LIMIT);
    }
    sample_next_file(studio.game);
    for (int i = 0; i < setting.wins + setting.fails; i++) {
        sample_rows(studio.game, "player level outcome moves_used move_limit", "p%d %d %s 30", i,
                    NEW_LEVEL, i < setting.wins ? "win 24" : "fail 30");
        if (setting.in_house)
            sample_table(&studio.game->game.player_table, "player in_house", "p%d true", i);
    }
    Error error;
    studio.model = moves_build(sample_slice(studio.game, ""),
                               setting.no_bots ? NULL : sample_slice(studio.bots, ""), FIT_CENSORED,
                               NULL, &error);
    return studio;
}

static void close_studio(Studio studio)
{
    moves_free(studio.model);
    sample_free(studio.game);
    sample_free(studio.bots);
}

static Forecast forecast_under(Setting setting, int limit)
{
    const Studio studio = open_studio(setting);
    const Forecast forecast = moves_forecast(studio.model, RELEASED, limit, SKILL_ALL);
    close_studio(studio);
    return forecast;
}

TEST(bots_forecast_every_limit_whatever_the_placeholder)
{
    for (int limit = 18; limit <= 42; limit += 12) {
        const Forecast forecast = forecast_under((Setting){0}, limit);
        assert_int_equal(forecast.basis, BASIS_BOTS);
        assert_between(negbin_cdf(people(NEW_LEVEL), limit), forecast.low, forecast.high);
        assert_near(forecast.rate, negbin_cdf(people(NEW_LEVEL), limit), 0.06);
        assert_near(forecast_under((Setting){"60"}, limit).rate, forecast.rate, 1e-12);
        assert_near(forecast_under((Setting){"-"}, limit).rate, forecast.rate, 1e-12);
    }
}

TEST(attributes_alone_give_a_wider_forecast)
{
    const Forecast bots = forecast_under((Setting){0}, LIMIT);
    const Forecast attributes = forecast_under((Setting){.no_bots = true}, LIMIT);
    assert_int_equal(attributes.basis, BASIS_ATTRIBUTES);
    assert_between(negbin_cdf(people(NEW_LEVEL), LIMIT), attributes.low, attributes.high);
    assert_true(attributes.high - attributes.low > 1.5 * (bots.high - bots.low));
}

TEST(first_attempts_move_the_forecast_by_their_weight)
{
    const double guess = forecast_under((Setting){0}, LIMIT).rate;
    const Forecast one = forecast_under((Setting){.wins = 1}, LIMIT);
    assert_true(one.tried && one.basis == BASIS_BOTS);
    assert_between(one.rate - guess, 0.0005, 0.02);
    double last = guess;
    for (int wins = 2; wins < 20; wins *= 3) {
        const double rate = forecast_under((Setting){.wins = wins, .fails = 4 * wins}, LIMIT).rate;
        assert_between(rate, 0.2, last - 0.01);
        last = rate;
    }
    const Forecast many = forecast_under((Setting){.wins = 20, .fails = 80}, LIMIT);
    assert_int_equal(many.basis, BASIS_OBSERVED);
    assert_near(many.rate, 0.2, 1e-12);
}

TEST(in_house_players_never_take_over)
{
    const double guess = forecast_under((Setting){0}, LIMIT).rate;
    const Forecast staff = forecast_under((Setting){.wins = 300, .in_house = true}, LIMIT);
    assert_true(staff.tried && staff.basis == BASIS_BOTS);
    assert_between(staff.rate - guess, 0.001, 0.05);
}

TEST(the_back_test_holds_out_the_released_levels)
{
    const Studio studio = open_studio((Setting){0});
    Error error;
    Backtest *backtest = backtest_build(studio.model, (int[]){1}, 1, NULL, &error);
    const Score *scores = backtest->unreleased;
    assert_int_equal(scores[GUESS_BOTS].levels, RELEASED);
    assert_between(scores[GUESS_BOTS].error, 0.01, scores[GUESS_ATTRIBUTES].error);
    assert_between(scores[GUESS_ATTRIBUTES].error, 0, scores[GUESS_AVERAGE].error);
    assert_between(scores[GUESS_BOTS].coverage, 0.85, 1);
    backtest_free(backtest);
    close_studio(studio);
}

/* The numbers are scikit-learn's: Ridge(alpha=0.03), refitted without each row. */
TEST(a_teaching_row_is_predicted_without_itself)
{
    float values[] = {-1.5F, -1.1F, -0.7F, -0.4F, 0, 0.3F, 0.8F, 1.2F, 1.4F, 2};
    const double y[] = {-2.9, -2.4, -1.2, -0.9, 0.2, 0.5, 1.7, 2.2, 3.0, NAN};
    Regressed fits[COUNT_OF(y)];
    ridge_predict(&(FeatureBlock){COUNT_OF(y), 1, values}, y, fits);
    assert_near(fits[0].mean, -3.026095, 1e-5);
    assert_near(fits[9].mean, 4.022222, 1e-5);
}

RUN_TESTS(cmocka_unit_test(bots_forecast_every_limit_whatever_the_placeholder),
          cmocka_unit_test(attributes_alone_give_a_wider_forecast),
          cmocka_unit_test(first_attempts_move_the_forecast_by_their_weight),
          cmocka_unit_test(in_house_players_never_take_over),
          cmocka_unit_test(the_back_test_holds_out_the_released_levels),
          cmocka_unit_test(a_teaching_row_is_predicted_without_itself))
