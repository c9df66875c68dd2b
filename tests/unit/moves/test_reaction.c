/* The forecast where players react, on a game that shares no form with the model. */
#include "base/memory.h"
#include "moves/backtest.h"
#include "support/puzzle.h"
#include "unit/unit.h"

typedef struct {
    Puzzle puzzle;
    Sample *sample;
    MoveModel *model;
} Played;

static Played play(Puzzle puzzle)
{
    puzzle.levels = puzzle.levels ? puzzle.levels : 40;
    puzzle.players = puzzle.players ? puzzle.players : 1500;
    Sample *sample = sample_new();
    return (Played){puzzle, sample, puzzle_model(&puzzle, sample)};
}

static void finish(Played played)
{
    moves_free(played.model);
    sample_free(played.sample);
}

static void check_accuracy(Played played, double most_error)
{
    for (int delta = -5; delta <= 5; delta += 10) {
        const PuzzleScore score = puzzle_score(&played.puzzle, played.model, delta);
        assert_between(score.error, 0, most_error);
        assert_between(score.coverage, 0.7, 1); /* one game of few levels: see tests/bench */
    }
}

static double error_had_nobody_reacted(Played played, int delta)
{
    MoveModel deaf = *played.model;
    deaf.shipped.reaction = (Reaction){.prior.inflation = 1};
    return puzzle_score(&played.puzzle, &deaf, delta).error;
}

static Forecast forecast_first(const MoveModel *model, int delta, Skill skill)
{
    const uint32_t version = model->slice->live[0];
    return moves_forecast(model, version, moves_limit(model, version) + delta, skill);
}

static void check_rises_through_today(const MoveModel *model, Skill skill)
{
    for (uint32_t v = 0; v < model->slice->version_count; v++) {
        double before = 0;
        for (int limit = 1; limit <= MAX_MOVES; limit += limit < 90 ? 1 : 991) {
            const Forecast forecast = moves_forecast(model, v, limit, skill);
            assert_between(forecast.rate, before - 1e-9, 1);
            assert_between(forecast.low, 0, forecast.rate + 1e-9);
            assert_between(forecast.high, forecast.rate - 1e-9, 1);
            before = forecast.rate;
        }
        assert_near(moves_forecast(model, v, moves_limit(model, v), skill).rate,
                    moves_observed(model, v, skill).rate, 1e-12);
    }
}

TEST(a_reaction_is_learnt_from_the_shipped_changes)
{
    const Played played = play((Puzzle){.changes = 20, .goal = GOAL_PIECES, .waste = 0.4});
    const Trust trust = forecast_first(played.model, 3, SKILL_ALL).trust;
    assert_int_equal(trust.state, TRUST_CHECKED);
    assert_int_equal(trust.reason, REASON_CORRECTED);
    assert_int_equal(trust.changes, 20);
    assert_near(played.model->shipped.multipliers[DIRECTION_UP], 0.6, 0.1);
    assert_near(played.model->shipped.multipliers[DIRECTION_DOWN], 0.6, 0.1);
    check_accuracy(played, 0.03);
    assert_between(error_had_nobody_reacted(played, 5), 0.05, 1);
    check_rises_through_today(played.model, SKILL_ALL);
    check_rises_through_today(played.model, SKILL_WEAK);
    finish(played);
}

TEST(a_change_in_who_plays_and_a_patch_are_no_reaction)
{
    const Puzzle games[] = {{.changes = 12, .newcomers = 3},
                            {.changes = 12, .newcomers = -3, .anonymous = true},
                            {.changes = 12, .patch = 0.1, .players = 3000, .levels = 30}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const Played played = play(games[i]);
        assert_int_equal(moves_trust(played.model).reason, REASON_NO_REACTION);
        assert_near(played.model->shipped.multipliers[DIRECTION_UP], 1, 1e-12);
        assert_near(puzzle_score(&played.puzzle, played.model, 5).error,
                    error_had_nobody_reacted(played, 5), 1e-9);
        finish(played);
    }
}

TEST(luck_that_ends_by_itself_is_no_reaction)
{
    const Played played = play((Puzzle){.levels = 100, .players = 150, .chosen = true, .seed = 5});
    const Shipped *shipped = &played.model->shipped;
    assert_int_equal(moves_trust(played.model).reason, REASON_NO_REACTION);
    double flattered = 0;
    for (const ShippedChange *at = shipped->items; at < shipped->items + shipped->count; at++)
        flattered += (at->up ? -at->like.luck : at->like.luck) / (double)shipped->count;
    assert_between(flattered, 0.02, 0.15);
    finish(played);
}

TEST(without_telling_changes_it_is_not_checked)
{
    const Played none = play((Puzzle){.levels = 12, .waste = 0.4});
    assert_int_equal(forecast_first(none.model, 3, SKILL_ALL).trust.state, TRUST_UNCHECKED);
    assert_int_equal(moves_trust(none.model).reason, REASON_NO_CHANGES);
    finish(none);
    const Played thin = play((Puzzle){.levels = 12, .players = 80, .changes = 1});
    assert_int_equal(moves_trust(thin.model).reason, REASON_THIN_CHANGES);
    finish(thin);
}

TEST(winners_who_linger_do_not_mislead_it)
{
    for (GoalKind goal = GOAL_ABSENT; goal <= GOAL_NOISE; goal++) {
        const Played played =
            play((Puzzle){.changes = 12, .goal = goal, .linger = 0.6, .buy = 0.2});
        check_accuracy(played, 0.025);
        finish(played);
    }
    const Played unchecked = play((Puzzle){.linger = 0.6});
    assert_int_equal(forecast_first(unchecked.model, -3, SKILL_ALL).trust.state, TRUST_DOUBTFUL);
    check_accuracy(unchecked, 0.025);
    check_rises_through_today(unchecked.model, SKILL_ALL);
    finish(unchecked);
}

TEST(a_long_run_up_to_late_wins_is_taken_off)
{
    const Played lingering = play((Puzzle){.linger = 0.6});
    assert_between(lingering.model->shipped.reaction.prior.swelling, 0, 0.05);
    finish(lingering);
    const Played squandering = play((Puzzle){.squander = 0.6});
    for (int delta = -5; delta <= 5; delta += 10) {
        const PuzzleScore score = puzzle_score(&squandering.puzzle, squandering.model, delta);
        assert_between(score.error, 0, error_had_nobody_reacted(squandering, delta) / 2);
        assert_between(score.coverage, 0.8, 1);
    }
    finish(squandering);
}

TEST(failures_and_bought_moves_reveal_winners_who_idle)
{
    const Played fair = play((Puzzle){.goal = GOAL_SHARE, .buy = 0.5});
    assert_true(fair.model->failures_heard);
    assert_near(fair.model->shipped.reaction.prior.inflation, 1, 0);
    finish(fair);
    const Played idle = play((Puzzle){.goal = GOAL_SHARE, .buy = 0.5, .idle = 0.5});
    assert_int_equal(moves_trust(idle.model).reason, REASON_SPARE_MOVES);
    for (int delta = -5; delta <= 5; delta += 10)
        assert_between(puzzle_score(&idle.puzzle, idle.model, delta).error, 0,
                       error_had_nobody_reacted(idle, delta) / 2);
    finish(idle);
}

TEST(the_interval_reaches_the_wins_of_players_who_had_resigned)
{
    const Played played = play((Puzzle){.seed = 1, .players = 3000, .resign = 0.5});
    assert_between(puzzle_score(&played.puzzle, played.model, 5).coverage, 0.85, 1);
    finish(played);
}

TEST(without_moves_it_goes_as_far_as_the_changes_did)
{
    const Played played = play((Puzzle){.changes = 20, .hide_moves = true});
    const Forecast near = forecast_first(played.model, 2, SKILL_ALL);
    assert_int_equal(near.basis, BASIS_CHANGES);
    assert_int_equal(near.trust.reason, REASON_CHANGES_ALONE);
    assert_int_equal(forecast_first(played.model, 20, SKILL_ALL).basis, BASIS_NONE);
    check_accuracy(played, 0.045);
    /* Sliding a level back to its old limit gives nearly the rate that it had. */
    const Shipped *shipped = &played.model->shipped;
    const Slice *slice = played.model->slice;
    Reaction usual = shipped->reaction;
    usual.departures = NULL;
    double own = 0, by_game = 0;
    for (const ShippedChange *at = shipped->items; at < shipped->items + shipped->count; at++) {
        const int limit = slice->versions[at->before].limit;
        const double was = slice_rate(slice, at->before);
        own += fabs(moves_forecast(played.model, at->after, limit, SKILL_ALL).rate - was);
        by_game += fabs(
            moves_forecast_under(played.model, &usual, at->after, limit, SKILL_ALL).rate - was);
    }
    assert_between(own / by_game, 0, 0.6);
    finish(played);
}

static Trial trial(double forecast, double real)
{
    return (Trial){{{forecast, 0}, {forecast, 0}}, {real, 0.05 * 0.05}, 0};
}

static Reaction learn(const double *multipliers, size_t count, const double *without)
{
    ReactionFit *fit = reaction_fit_new((ReactionPrior){.inflation = 1});
    for (size_t i = 0; i < count; i++)
        reaction_fit_add(fit, (Trial[]){trial(-1, -multipliers[i]), trial(1, multipliers[i])});
    const Reaction reaction = reaction_fit_result(
        fit, without ? (Trial[]){trial(-1, -*without), trial(1, *without)} : NULL);
    reaction_fit_free(fit);
    return reaction;
}

static Gap one_logit_up(Reaction reaction)
{
    return reaction_apply(&reaction.corrections[DIRECTION_UP], (Shifts){{1, 0}, {1, 0}});
}

TEST(the_multiplier_is_the_mean_with_its_error_and_stays_at_one_unless_clear)
{
    const Gap clear = one_logit_up(learn((double[]){0.66, 0.74, 0.68, 0.72, 0.7, 0.7}, 6, NULL));
    assert_near(clear.size, 0.7, 0.005);
    assert_between(sqrt(clear.variance), 0.05 / sqrt(6), 0.05);
    assert_near(one_logit_up(learn((double[]){0.92, 1, 0.96, 0.96}, 4, NULL)).size, 1, 0);
}

TEST(scatter_widens_the_interval_and_then_makes_it_doubtful)
{
    const Reaction scattered = learn((double[]){0.5, 0.9, 0.55, 0.85, 0.6, 0.8, 0.7, 0.7}, 8, NULL);
    assert_between(sqrt(one_logit_up(scattered).variance), 0.12, 0.22);
    assert_int_equal(trust_judge((Claim){.reaction = &scattered}).state, TRUST_CHECKED);
    const Reaction backwards = learn((double[]){-0.5, -0.2, -0.4, 0.1, -0.3}, 5, NULL);
    assert_int_equal(trust_judge((Claim){.reaction = &backwards}).reason, REASON_SCATTERED);
    assert_between(one_logit_up(backwards).size, 0, 0.3);
}

/* Forty changes all come out a tenth too large. */
static Reaction learn_with_drift(double rises, double shared)
{
    ReactionFit *fit = reaction_fit_new((ReactionPrior){.inflation = 1});
    for (int i = 0; i < 40; i++) {
        Trial trials[] = {trial(-1, -1.1), trial(1, 1.1)};
        trials[DIRECTION_UP].shared = i < 40 * rises ? shared : -shared;
        trials[DIRECTION_DOWN].shared = -trials[DIRECTION_UP].shared;
        reaction_fit_add(fit, trials);
    }
    const Reaction reaction = reaction_fit_result(fit, NULL);
    reaction_fit_free(fit);
    return reaction;
}

TEST(an_error_that_all_the_changes_share_does_not_average_out)
{
    assert_false(learn_with_drift(0, 0.1).clear);
    assert_false(learn_with_drift(1, 0.1).clear);
    assert_true(learn_with_drift(1, 0.1).checked);
    assert_true(learn_with_drift(0.5, 0.3).clear);
    const Reaction all_cuts = learn_with_drift(0, 0.3);
    assert_int_equal(trust_judge((Claim){.reaction = &all_cuts}).reason, REASON_CONFOUNDED);
}

TEST(a_change_that_is_left_out_leaves_no_trace)
{
    const double multipliers[] = {0.7, 0.75, 0.65, 1.6};
    const Reaction left_out = learn(multipliers, 4, &multipliers[3]);
    assert_int_equal(left_out.changes, 3);
    assert_near(one_logit_up(left_out).size, one_logit_up(learn(multipliers, 3, NULL)).size, 1e-9);
}

TEST(the_back_test_cannot_learn_a_change_from_itself)
{
    const Played played = play((Puzzle){.levels = 12, .players = 6000, .changes = 1, .waste = 0.7});
    assert_true(played.model->shipped.reaction.clear);
    Error error;
    Backtest *backtest = backtest_build(played.model, (int[]){1}, 1, NULL, &error);
    assert_int_equal(backtest->change_count, 1);
    assert_near(backtest->changes[0].forecast.rate, backtest->changes[0].rates[METHOD_NO_REACTION],
                0);
    assert_false(backtest->changes[0].covered);
    backtest_free(backtest);
    finish(played);
}

RUN_TESTS(cmocka_unit_test(a_reaction_is_learnt_from_the_shipped_changes),
          cmocka_unit_test(a_change_in_who_plays_and_a_patch_are_no_reaction),
          cmocka_unit_test(luck_that_ends_by_itself_is_no_reaction),
          cmocka_unit_test(an_error_that_all_the_changes_share_does_not_average_out),
          cmocka_unit_test(without_telling_changes_it_is_not_checked),
          cmocka_unit_test(winners_who_linger_do_not_mislead_it),
          cmocka_unit_test(a_long_run_up_to_late_wins_is_taken_off),
          cmocka_unit_test(failures_and_bought_moves_reveal_winners_who_idle),
          cmocka_unit_test(the_interval_reaches_the_wins_of_players_who_had_resigned),
          cmocka_unit_test(without_moves_it_goes_as_far_as_the_changes_did),
          cmocka_unit_test(the_multiplier_is_the_mean_with_its_error_and_stays_at_one_unless_clear),
          cmocka_unit_test(scatter_widens_the_interval_and_then_makes_it_doubtful),
          cmocka_unit_test(a_change_that_is_left_out_leaves_no_trace),
          cmocka_unit_test(the_back_test_cannot_learn_a_change_from_itself))
