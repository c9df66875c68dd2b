#include "report/moves/diagnosis.h"

#include <gsl/gsl_sort.h>

#include "base/stats.h"
#include "config/options.h"
#include "report/moves/forecast_words.h"

enum { EXTREMES = 5 }; /* levels listed at each end of the ranking by randomness */

static const double TELLING_P = 0.05; /* over all the attributes together */

static const char *const CLUSTERS[] = {"central", "bound", "narrow"};
static const char *const DEVIATIONS[] = {NULL, "pile-up", "early failures", "shape"};

static const Column EFFECT_COLUMNS[] = {
    {"attribute", "attribute", "from the levels table", .kind = KIND_TEXT},
    {"failure_odds", "odds of a bad fit", "multiplied by this, for one standard deviation more",
     .kind = KIND_NUMBER},
    {"failure_p", "p", "its p-value", KIND_NUMBER, .decimals = 3},
    {"rate_error", "fitted - observed", "points, for one standard deviation more", KIND_POINTS,
     .decimals = 2},
    {"rate_error_p", "p", "its p-value", KIND_NUMBER, .decimals = 3},
    {"finding", "finding", "what stands out, allowing for the number of attributes",
     .kind = KIND_TEXT},
};

static const Column RANDOMNESS_COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"scale", "scale", "(1 - p) / p: the spread of moves", .kind = KIND_NUMBER},
    {"randomness", "rank", "live levels that have a smaller scale", .kind = KIND_RATE},
    {"verdict", "in this game", "in words", .kind = KIND_TEXT},
};

static const Column DEVIATION_COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"deviation", "deviation", "its kind", .kind = KIND_TEXT},
    {"detail", "what was seen", "in words", .kind = KIND_TEXT},
};

static const Column LEVEL_COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"version", "ver", "its version", .kind = KIND_ID},
    {"status", "status", "how well the curve fits", .kind = KIND_TEXT},
    {"left_mean", "left", "the mean of the moves left on a win", .kind = KIND_NUMBER},
    {"left_variance", "variance", "their variance", .kind = KIND_NUMBER},
    {"nb_n", "n", "the negative binomial's n", .kind = KIND_NUMBER},
    {"nb_p", "p", "its p", KIND_NUMBER, .decimals = 3},
    {"nb_mean", "mean", "its mean", .kind = KIND_NUMBER},
    {"cluster", "cluster", "central, bound or narrow", .kind = KIND_TEXT},
    {"ks", "KS", "the largest gap between the wins and the fit", KIND_NUMBER, .decimals = 3},
    {"completion_rate", "win%", "observed", .kind = KIND_RATE},
    {"fitted_rate", "fit%", "what the fit gives", .kind = KIND_RATE},
    {"corrected_rate", "corrected", "the same after the linear correction", .kind = KIND_RATE},
    {"scale", "scale", "(1 - p) / p, unshifted", .kind = KIND_NUMBER},
    {"randomness", "random", "live levels that have a smaller scale", .kind = KIND_RATE},
    {"pile_up", "pile-up", "wins in the last two moves, over those expected", .kind = KIND_NUMBER},
    {"deviation", "deviation", "how behaviour deviates, if it does", .kind = KIND_TEXT},
};

char *diagnosis_describe(const Diagnosis *diagnosis)
{
    int good = 0;
    for (size_t i = 0; i < diagnosis->level_count; i++)
        good += diagnosis->model->levels[diagnosis->levels[i].version].fit.status == STATUS_GOOD;
    if (!diagnosis->level_count)
        return text_copy("No level has wins enough to judge the curve drawn over them.");
    return text_format("The curve drawn over the histogram fits %s of %s well.",
                       text_count(good).text,
                       text_counted((int64_t)diagnosis->level_count, "level").text);
}

static void add_summary(Page *page, const Diagnosis *diagnosis)
{
    const double count = (double)diagnosis->level_count;
    char *fits = diagnosis_describe(diagnosis);
    page_text(page, STYLE_STRONG, "%s", fits);
    free(fits);
    page_fact(page, (Column){"fit", "Fit", .kind = KIND_TEXT},
              value_text(option_choice("fit", (int)diagnosis->model->kind).text));
    page_fact(page, (Column){"levels", "Levels", "live, with 30 wins or more", .kind = KIND_COUNT},
              value_number(count));
    page_fact(page,
              (Column){"converged", "Converged", "a best curve was found; 85% in the paper",
                       .kind = KIND_RATE},
              value_number(diagnosis->converged / count));
    page_fact(page,
              (Column){"close", "Close", "the curve follows the wins closely; 99% in the paper",
                       .kind = KIND_RATE},
              value_number(diagnosis->close / count));
    page_text(page, STYLE_DIM,
              "The figures are those of \"Statistical Modelling of Level Difficulty in Puzzle "
              "Games\", on this game. A poor fit does not spoil the forecast, which has its "
              "own back-test.");
}

static Label describe_effect(const AttributeEffect *effect, double bound)
{
    const char *fit = effect->failure.estimate > 0 ? "fits worse" : "fits better";
    const char *rate = effect->error.estimate > 0 ? "fitted higher" : "fitted lower";
    const bool on_fit = effect->failure.p_value < bound, on_rate = effect->error.p_value < bound;
    return text_label("%s%s%s", on_fit ? fit : "", on_fit && on_rate ? ", " : "",
                      on_rate ? rate : "");
}

static void add_attributes(Page *page, const Diagnosis *diagnosis)
{
    page_section(page, "attributes", "Attributes that go with bad fits and wrong rates");
    if (!diagnosis->model->slice->game->level_table.column_count)
        page_text(page, STYLE_DIM, "Give a levels table with --levels to test its attributes.");
    if (!diagnosis->effect_count)
        return;
    Table *table = table_new(EFFECT_COLUMNS, COUNT_OF(EFFECT_COLUMNS));
    for (size_t i = 0; i < diagnosis->effect_count; i++) {
        const AttributeEffect *effect = &diagnosis->effects[i];
        const Label finding = describe_effect(effect, TELLING_P / (double)diagnosis->effect_count);
        TABLE_ADD(table, value_text(effect->name), value_number(exp(effect->failure.estimate)),
                  value_number(effect->failure.p_value), value_number(effect->error.estimate),
                  value_number(effect->error.p_value),
                  value_text(*finding.text ? finding.text : NULL));
    }
    page_table(page, table);
    page_text(page, STYLE_DIM,
              "For one standard deviation more of each attribute, with the others held still. A "
              "dash means too few levels, or that all fitted alike.");
}

static void add_randomness(Page *page, const Diagnosis *diagnosis)
{
    const MoveModel *model = diagnosis->model;
    uint32_t *versions = NEW(uint32_t, diagnosis->level_count);
    double *scales = NEW(double, diagnosis->level_count);
    size_t *order = NEW(size_t, diagnosis->level_count), count = 0;
    for (size_t i = 0; i < diagnosis->level_count; i++) {
        versions[count] = diagnosis->levels[i].version;
        scales[count] = -model->levels[versions[count]].fit.scale;
        count += !isnan(model->levels[versions[count]].randomness);
    }
    gsl_sort_index(order, scales, 1, count);
    Table *table = table_new(RANDOMNESS_COLUMNS, COUNT_OF(RANDOMNESS_COLUMNS));
    for (size_t rank = 0; rank < count; rank++) {
        const uint32_t version = versions[order[rank]];
        const LevelFit *level = &model->levels[version];
        if (rank < EXTREMES || rank + EXTREMES >= count)
            TABLE_ADD(table, value_text(slice_level_id(model->slice, version)),
                      value_number(level->fit.scale), value_number(level->randomness),
                      value_text(fit_randomness_name(level->randomness)));
    }
    page_section(page, "randomness", "The most and least random levels");
    page_table(page, table);
    free(versions);
    free(scales);
    free(order);
}

static char *describe_deviation(const LevelDiagnosis *level, const Fit *fit)
{
    if (level->deviation == DEVIATION_PILE_UP)
        return text_format("wins come %.1f times as fast just before the limit", level->pile_up);
    if (level->deviation == DEVIATION_EARLY)
        return text_format("%s of attempts fail short of the limit",
                           text_percent(level->early).text);
    return text_format(fit_is_narrow(fit) ? "too narrow for a negative binomial (KS %.3f)"
                                          : "not a negative binomial (KS %.3f)",
                       fit->ks);
}

static void add_deviations(Page *page, const Diagnosis *diagnosis)
{
    const MoveModel *model = diagnosis->model;
    Table *table = table_new(DEVIATION_COLUMNS, COUNT_OF(DEVIATION_COLUMNS));
    for (Deviation kind = DEVIATION_PILE_UP; kind <= DEVIATION_SHAPE; kind++) {
        for (size_t i = 0; i < diagnosis->level_count; i++) {
            const LevelDiagnosis *level = &diagnosis->levels[i];
            if (level->deviation != kind)
                continue;
            char *detail = describe_deviation(level, &model->levels[level->version].fit);
            TABLE_ADD(table, value_text(slice_level_id(model->slice, level->version)),
                      value_text(DEVIATIONS[kind]), value_text(detail));
            free(detail);
        }
    }
    page_section(page, "deviations", "Levels where behaviour deviates");
    page_text(page, STYLE_DIM, "%s.",
              table->row_count ? text_counted((int64_t)table->row_count, "level").text : "None");
    page_table(page, table);
}

static void add_aid(Page *page, const Diagnosis *diagnosis)
{
    const AidLink *aid = &diagnosis->aid;
    const Support has = diagnosis->model->slice->has;
    page_section(page, "boosters", "Boosters and fits that fail");
    if (!has.boosters && !has.extra_moves) {
        page_text(page, STYLE_DIM, "This needs a boosters or extra_moves column.");
        return;
    }
    if (!aid->failed_count || !aid->good_count)
        page_text(page, STYLE_PLAIN, "%s fit failed or is poor, so there is nothing to compare.",
                  aid->failed_count ? "Every" : "No");
    else if (aid->effect.p_value < TELLING_P)
        page_text(page, STYLE_STRONG, "Where the curve fits badly, players use %s help.%s",
                  aid->effect.estimate > 0 ? "more" : "less",
                  aid->effect.estimate > 0 ? " Attempts with boosters are left out, which may bend "
                                             "the histogram. --attempt 1 shows first tries alone."
                                           : "");
    else
        page_text(page, STYLE_PLAIN,
                  "Players use about as much help where the curve fits badly as elsewhere.");
    page_fact(page, (Column){"bad_fits", "Bad fits", "levels: failed or poor", .kind = KIND_COUNT},
              value_number(aid->failed_count));
    page_fact(page,
              (Column){"aided_on_bad", "Help there", "attempts with boosters or bought moves",
                       .kind = KIND_RATE},
              value_number(aid->failed_share));
    page_fact(page,
              (Column){"aided_on_good", "Elsewhere", "in the paper, bad fits had up to 18% more",
                       .kind = KIND_RATE},
              value_number(aid->good_share));
    page_fact(page,
              (Column){"p", "p-value", "how often chance alone gives such a gap", KIND_NUMBER,
                       .decimals = 3},
              value_number(aid->effect.p_value));
}

static void add_bots(Page *page, const Line *line)
{
    if (!line->count)
        return;
    page_section(page, "bots", "Bots against players");
    page_fact(page, (Column){"levels", "Levels", "live, with playtests", .kind = KIND_COUNT},
              value_number(line->count));
    if (isnan(line->slope)) {
        page_text(page, STYLE_WARNING, "Too few to compare bots with players.");
        return;
    }
    page_fact(page,
              (Column){"slope", "Slope", "of log odds on log(limit / the bots' 5th percentile)",
                       .kind = KIND_NUMBER},
              value_number(line->slope));
    page_fact(page, (Column){"intercept", "Intercept", .kind = KIND_NUMBER},
              value_number(line->intercept));
    page_fact(page,
              (Column){"r2", "R²", "how much of the levels' difficulty the bots explain",
                       .kind = KIND_RATE},
              value_number(line->r2));
    page_fact(page,
              (Column){"margin", "Margin",
                       "points that a level near 50% lies off that line, at 90%",
                       .kind = KIND_ERROR},
              value_number(stats_logistic(Z_90 * line->spread) - 0.5));
}

void diagnosis_add_levels(Page *page, const Diagnosis *diagnosis)
{
    const MoveModel *model = diagnosis->model;
    Table *table = table_new(LEVEL_COLUMNS, COUNT_OF(LEVEL_COLUMNS));
    for (size_t i = 0; i < diagnosis->level_count; i++) {
        const LevelDiagnosis *level = &diagnosis->levels[i];
        const Fit *fit = &model->levels[level->version].fit;
        TABLE_ADD(table, value_text(slice_level_id(model->slice, level->version)),
                  value_text(model->slice->versions[level->version].name),
                  value_text(fit_status_name(fit->status)), value_number(level->left.mean),
                  value_number(level->left.variance), value_number(fit->curve.n),
                  value_number(fit->curve.p), value_number(negbin_mean(fit->curve)),
                  value_text(CLUSTERS[level->cluster]), value_number(fit->ks),
                  value_number(level->observed), value_number(fit->rate),
                  value_number(level->corrected), value_number(fit->scale),
                  value_number(model->levels[level->version].randomness),
                  value_number(level->pile_up), value_text(DEVIATIONS[level->deviation]));
    }
    page_section(page, "levels", "Every level");
    page_table(page, table);
    page->main = "levels";
}

Page *diagnosis_page(const Diagnosis *diagnosis)
{
    Page *page = page_new("How well the negative binomial describes this game");
    page_section(page, "summary", NULL);
    if (!diagnosis->level_count) {
        page_text(page, STYLE_WARNING, "The diagnosis needs %s.",
                  diagnosis->model->slice->has.moves ? "a level with 30 wins"
                                                     : "a moves_used or moves_left column");
        return page;
    }
    add_summary(page, diagnosis);
    diagnosis_add_figures(page, diagnosis);
    add_attributes(page, diagnosis);
    add_aid(page, diagnosis);
    add_randomness(page, diagnosis);
    add_deviations(page, diagnosis);
    add_bots(page, &diagnosis->bots);
    return page;
}
