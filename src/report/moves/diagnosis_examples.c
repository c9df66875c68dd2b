/* Fig. 8 of "Statistical Modelling of Level Difficulty in Puzzle Games". */
#include "report/moves/diagnosis.h"

static const char *const AGREEMENT_NAMES[AGREEMENTS] = {"good", "middling", "poor"};

static const Column COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"agreement", "agreement", "among levels about as hard", .kind = KIND_TEXT},
    {"completion_rate", "win%", "observed", .kind = KIND_RATE},
    {"fitted_rate", "fit%", "the curve's area up to the limit", .kind = KIND_RATE},
};

enum { REACH = 2 }; /* the curve is drawn to this many times the limit */

/* The curve is not scaled to the wins, so the gap between their areas is the error in the rate. */
static Chart *example_chart(const MoveModel *model, uint32_t version, const char *title)
{
    const Version *level = &model->slice->versions[version];
    const int size = REACH * level->limit + 1;
    double *wins = NEW(double, size), *fitted = NEW(double, size);
    for (int move = 0; move < size; move++)
        wins[move] = move <= level->limit && move < level->moves.size
                         ? (double)histogram_at(&level->moves, move).wins /
                               (double)level->moves.attempt_count
                         : NAN;
    negbin_masses(model->levels[version].fit.curve, size, fitted);
    Chart *chart = chart_new(title, (Axis){slice_unit_name(model->slice), .kind = AXIS_WHOLE},
                             (Axis){"share of attempts", .kind = AXIS_PERCENT});
    chart_add(chart, (Series){SERIES_BARS, "wins", STYLE_DATA, size, .y = wins});
    chart_add(chart, (Series){SERIES_LINE, "fitted curve", STYLE_FIT, size, .y = fitted});
    chart_rule(chart, (Rule){"limit", .at = level->limit});
    free(wins);
    free(fitted);
    return chart;
}

void diagnosis_add_examples(Page *page, const Diagnosis *diagnosis)
{
    const MoveModel *model = diagnosis->model;
    if (!diagnosis->examples[0][0])
        return;
    page_section(page, "examples", "Good, middling and poor fits (Fig. 8)");
    page_text(page, STYLE_DIM,
              "Among the levels nearest to 20%% and to 40%% completion: where the curve's "
              "completion rate is closest to the real one, typical, and furthest from it.");
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    page_table(page, table);
    for (int row = 0; row < EXAMPLE_ROWS && diagnosis->examples[row][0]; row++) {
        for (Agreement kind = 0; kind < AGREEMENTS; kind++) {
            const LevelDiagnosis *level = diagnosis->examples[row][kind];
            const char *id = slice_level_id(model->slice, level->version);
            const double fitted = model->levels[level->version].fit.rate;
            TABLE_ADD(table, value_text(id), value_text(AGREEMENT_NAMES[kind]),
                      value_number(level->observed), value_number(fitted));
            char *title =
                text_format("Level %s, %s: %s fitted, %s seen", id, AGREEMENT_NAMES[kind],
                            text_percent(fitted).text, text_percent(level->observed).text);
            page_chart(page, example_chart(model, level->version, title));
            free(title);
        }
    }
}
