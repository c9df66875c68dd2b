AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(OPENMP_CFLAGS)
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror
ARFLAGS = cr

# The program

bin_PROGRAMS = levelscope
levelscope_SOURCES = src/cli/main.c
levelscope_CFLAGS = $(AM_CFLAGS) $(WARNING_CFLAGS)
levelscope_LDADD = liblevelscope.a $(DEPS_LIBS)

noinst_LIBRARIES = liblevelscope.a
liblevelscope_a_CFLAGS = $(levelscope_CFLAGS)

liblevelscope_a_SOURCES = \
	src/base/access.c src/base/access.h src/base/buffer.c src/base/buffer.h \
	src/base/calendar.c src/base/calendar.h src/base/codec.c src/base/codec.h src/base/error.c \
	src/base/error.h src/base/list.c src/base/list.h src/base/lock.c src/base/lock.h \
	src/base/memory.c src/base/memory.h src/base/output.c src/base/output.h \
	src/base/progress.c src/base/progress.h src/base/random.c src/base/random.h \
	src/base/stats.c src/base/stats.h src/base/text.c src/base/text.h src/base/utf8.c \
	src/base/utf8.h

liblevelscope_a_SOURCES += \
	src/config/blame.c src/config/blame.h src/config/config.h src/config/file.c \
	src/config/file.h src/config/options.c src/config/options.h src/config/set.c \
	src/config/yaml.c src/config/yaml.h

liblevelscope_a_SOURCES += \
	src/data/counts/carry_over.c src/data/counts/carry_over.h src/data/counts/cheats.c \
	src/data/counts/cheats.h src/data/counts/churn.c src/data/counts/churn.h \
	src/data/counts/counter.c src/data/counts/counter.h src/data/counts/filter.c \
	src/data/counts/filter.h src/data/counts/goals.c src/data/counts/goals.h \
	src/data/counts/live.c src/data/counts/live.h src/data/counts/nearby.c \
	src/data/counts/nearby.h src/data/counts/nearby_counter.c src/data/counts/nearby_counter.h \
	src/data/counts/pairs.c src/data/counts/pairs.h src/data/counts/play.c \
	src/data/counts/play.h src/data/counts/skill.c src/data/counts/skill.h \
	src/data/counts/slice.c src/data/counts/slice.h src/data/counts/slice_count.c \
	src/data/counts/slice_walk.c src/data/counts/summary_count.c \
	src/data/counts/summary_count.h src/data/counts/version.c src/data/counts/version.h \
	src/data/rows/attributes.c src/data/rows/attributes.h src/data/rows/batch.c \
	src/data/rows/batch.h src/data/rows/block.c src/data/rows/block.h \
	src/data/rows/chronology.c src/data/rows/chronology.h src/data/rows/ending.h \
	src/data/rows/fields.c src/data/rows/fields.h src/data/rows/game.c src/data/rows/game.h \
	src/data/rows/history.c src/data/rows/history.h src/data/rows/ids.c src/data/rows/ids.h \
	src/data/rows/in_house.c src/data/rows/in_house.h src/data/rows/names.c \
	src/data/rows/names.h src/data/rows/share_limits.c src/data/rows/share_limits.h \
	src/data/rows/summary.c src/data/rows/summary.h src/data/versions/catalogue.c \
	src/data/versions/catalogue.h src/data/versions/entry.h src/data/versions/histogram.c \
	src/data/versions/histogram.h src/data/versions/limit_candidates.c \
	src/data/versions/limit_candidates.h src/data/versions/limit_changes.c \
	src/data/versions/limit_changes.h src/data/versions/periods.c src/data/versions/periods.h \
	src/data/versions/setups.c src/data/versions/setups.h src/data/versions/steps.c \
	src/data/versions/steps.h src/data/versions/timeline.c src/data/versions/timeline.h

liblevelscope_a_SOURCES += \
	src/input/checks/acceptance.c src/input/checks/acceptance.h src/input/checks/audit.c \
	src/input/checks/audit.h src/input/checks/missing_roles.c src/input/checks/missing_roles.h \
	src/input/checks/twin_levels.c src/input/checks/twin_levels.h \
	src/input/checks/two_meanings.c src/input/checks/two_meanings.h \
	src/input/columns/first_rows.c src/input/columns/first_rows.h src/input/columns/header.c \
	src/input/columns/header.h src/input/columns/join.c src/input/columns/join.h \
	src/input/columns/reader.c src/input/columns/reader.h src/input/columns/records.c \
	src/input/columns/records.h src/input/columns/roles.c src/input/columns/roles.h \
	src/input/input.c src/input/input.h src/input/levels/document.c \
	src/input/levels/document.h src/input/levels/document_json.c \
	src/input/levels/document_sheet.c src/input/levels/document_yaml.c \
	src/input/levels/entries.c src/input/levels/entries.h src/input/levels/level_files.c \
	src/input/levels/level_files.h src/input/levels/level_rows.c src/input/levels/level_rows.h \
	src/input/pipeline.c src/input/pipeline.h src/input/rows/count_columns.c \
	src/input/rows/count_columns.h src/input/rows/layout.c src/input/rows/layout.h \
	src/input/rows/notation.c src/input/rows/notation.h src/input/rows/outcomes.c \
	src/input/rows/outcomes.h src/input/rows/parser.c src/input/rows/parser.h \
	src/input/rows/rival_columns.c src/input/rows/rival_columns.h src/input/rows/source.c \
	src/input/rows/source.h src/input/rows/summary_cell.c src/input/rows/summary_cell.h \
	src/input/rows/summary_columns.c src/input/rows/summary_columns.h \
	src/input/rows/summary_funnel.c src/input/rows/summary_funnel.h \
	src/input/rows/summary_names.c src/input/rows/summary_names.h src/input/rows/summary_row.c \
	src/input/rows/summary_row.h src/input/rows/values.c src/input/rows/values.h \
	src/input/rows/where.c src/input/rows/where.h src/input/sql/plays.c src/input/sql/plays.h \
	src/input/sql/rows.c src/input/sql/rows.h src/input/sql/table.c src/input/sql/table.h \
	src/input/sql/text.c src/input/sql/text.h src/input/sql/time.c src/input/sql/time.h \
	src/input/sql/warehouse.c src/input/sql/warehouse.h src/input/starter.c \
	src/input/starter.h src/input/tables.c src/input/text/bounds.h src/input/text/cell.c \
	src/input/text/cell.h src/input/text/content.c src/input/text/content.h \
	src/input/text/converter.c src/input/text/converter.h src/input/text/delimited.c \
	src/input/text/delimited.h src/input/text/jsonl.c src/input/text/jsonl.h \
	src/input/text/number.c src/input/text/number.h src/input/text/paths.c \
	src/input/text/paths.h src/input/text/stream.c src/input/text/stream.h \
	src/input/text/timestamp.c src/input/text/timestamp.h

liblevelscope_a_SOURCES += \
	src/sim/board.c src/sim/board.h src/sim/levels.c src/sim/levels.h src/sim/players.c \
	src/sim/players.h src/sim/playtest.c src/sim/playtest.h src/sim/settings.h src/sim/sim.c \
	src/sim/sim.h src/sim/streams.h src/sim/world.c src/sim/world.h src/sim/write.c

liblevelscope_a_SOURCES += \
	src/players/evaluate/evaluation.c src/players/evaluate/evaluation.h \
	src/players/evaluate/losses.c src/players/evaluate/losses.h src/players/evaluate/split.c \
	src/players/evaluate/split.h src/players/explain/attribute_tests.c \
	src/players/explain/attribute_tests.h src/players/explain/canonical.c \
	src/players/explain/cohorts.c src/players/explain/cohorts.h src/players/explain/factors.c \
	src/players/explain/factors.h src/players/explain/findings.c \
	src/players/explain/findings.h src/players/explain/first_tries.c \
	src/players/explain/first_tries.h src/players/explain/grouping.c \
	src/players/explain/grouping.h src/players/explain/insights.c \
	src/players/explain/insights.h src/players/explain/meaning.c src/players/explain/meaning.h \
	src/players/explain/skill_bands.c src/players/explain/skill_bands.h \
	src/players/explain/surroundings.c src/players/explain/surroundings.h \
	src/players/models/baseline.c src/players/models/cold_start.c \
	src/players/models/cold_start.h src/players/models/draw.c src/players/models/draw.h \
	src/players/models/feature_block.c src/players/models/feature_block.h \
	src/players/models/features.c src/players/models/features.h src/players/models/fm.c \
	src/players/models/fm.h src/players/models/fm_bytes.c src/players/models/forest.c \
	src/players/models/forest.h src/players/models/kernels.c src/players/models/kernels.h \
	src/players/models/kernels_avx2.c src/players/models/kernels_avx512.c \
	src/players/models/kernels_portable.c src/players/models/lanes.h \
	src/players/models/lanes_batch.h src/players/models/lanes_logit.h \
	src/players/models/lanes_normal.h src/players/models/level_features.c \
	src/players/models/likelihood.h src/players/models/likelihood_logit.c \
	src/players/models/likelihood_normal.c src/players/models/model.c \
	src/players/models/model.h src/players/models/model_bytes.c src/players/models/model_ops.c \
	src/players/models/model_ops.h src/players/models/predict.c src/players/models/predict.h \
	src/players/models/prediction.c src/players/models/prediction.h src/players/models/prior.c \
	src/players/models/prior.h src/players/models/sampler.c src/players/models/trace.c \
	src/players/models/trace.h src/players/models/training.c src/players/models/training.h \
	src/players/models/tree.c src/players/models/tree.h src/players/models/triangle.h

liblevelscope_a_SOURCES += \
	src/moves/backtest.c src/moves/backtest.h src/moves/bought.c src/moves/bought.h \
	src/moves/censored.c src/moves/cumulative.c src/moves/cumulative.h src/moves/diagnosis.c \
	src/moves/diagnosis.h src/moves/failures.c src/moves/failures.h src/moves/fit.c \
	src/moves/fit.h src/moves/forecast.h src/moves/guess.c src/moves/guess.h \
	src/moves/late_wins.c src/moves/late_wins.h src/moves/like_players.c \
	src/moves/like_players.h src/moves/matrix2.h src/moves/mix.c src/moves/mix.h \
	src/moves/model.c src/moves/model.h src/moves/negbin.c src/moves/negbin.h \
	src/moves/newton.c src/moves/newton.h src/moves/paper.c src/moves/plain_tail.c \
	src/moves/plain_tail.h src/moves/rate.c src/moves/rate.h src/moves/reaction.c \
	src/moves/reaction.h src/moves/regression.c src/moves/regression.h src/moves/ridge.c \
	src/moves/ridge.h src/moves/scatter.c src/moves/scatter.h src/moves/shipped.c \
	src/moves/shipped.h src/moves/shrink.c src/moves/shrink.h src/moves/tail.c \
	src/moves/tail.h src/moves/tail_calibration.c src/moves/trust.c src/moves/trust.h \
	src/moves/unreleased.c src/moves/whatif.c

liblevelscope_a_SOURCES += \
	src/journey/chain.c src/journey/chain.h src/journey/covariates.c src/journey/covariates.h \
	src/journey/events.c src/journey/events.h src/journey/journey.h src/journey/learn.c \
	src/journey/links.c src/journey/links.h src/journey/long_breaks.c \
	src/journey/long_breaks.h src/journey/losing_streaks.c src/journey/losing_streaks.h \
	src/journey/marginal_effects.c src/journey/marginal_effects.h src/journey/pauses.c \
	src/journey/pauses.h src/journey/player_kinds.c src/journey/player_kinds.h \
	src/journey/poisson.c src/journey/poisson.h src/journey/prospect.c src/journey/prospect.h \
	src/journey/prospect_cases.c src/journey/prospect_cases.h src/journey/prospect_check.c \
	src/journey/prospect_check.h src/journey/prospects.c src/journey/prospects.h \
	src/journey/rate_regression.c src/journey/rate_regression.h src/journey/scenario.c \
	src/journey/scenario.h src/journey/step.h src/journey/visits.c src/journey/visits.h

liblevelscope_a_SOURCES += \
	src/tuning/ab_test.c src/tuning/ab_test.h src/tuning/compare.c src/tuning/compare.h \
	src/tuning/comparison.c src/tuning/comparison.h src/tuning/episode.c src/tuning/episode.h \
	src/tuning/groups.c src/tuning/groups.h src/tuning/keep_players.c \
	src/tuning/keep_players.h src/tuning/last_week.c src/tuning/last_week.h \
	src/tuning/outliers.c src/tuning/outliers.h src/tuning/plan.c src/tuning/plan.h \
	src/tuning/plan_effect.c src/tuning/plan_effect.h src/tuning/plan_journey.c \
	src/tuning/plan_journey.h src/tuning/plan_state.c src/tuning/plan_state.h \
	src/tuning/problem.h src/tuning/problems.c src/tuning/problems.h src/tuning/propose.c \
	src/tuning/propose.h src/tuning/propose_levels.c src/tuning/score.c src/tuning/score.h \
	src/tuning/score_journey.c src/tuning/score_journey.h src/tuning/search.c \
	src/tuning/search.h src/tuning/search_difficulty.c src/tuning/search_players.c \
	src/tuning/search_reactions.c src/tuning/sequential.c src/tuning/sequential.h \
	src/tuning/swaps.c src/tuning/swaps.h src/tuning/targets.c src/tuning/targets.h

liblevelscope_a_SOURCES += \
	src/store/archive.c src/store/archive.h src/store/cache.c src/store/cache.h \
	src/store/import.c src/store/import.h src/store/level_edits.c src/store/level_edits.h \
	src/store/manifest.c src/store/manifest.h src/store/plan_file.c src/store/plan_file.h \
	src/store/plan_yaml.c src/store/plan_yaml.h src/store/project.c src/store/project.h \
	src/store/stored_catalogue.c src/store/stored_catalogue.h src/store/stored_game.c \
	src/store/stored_game.h src/store/stored_models.c src/store/stored_models.h \
	src/store/stored_slice.c src/store/stored_slice.h src/store/stored_table.c \
	src/store/stored_table.h

liblevelscope_a_SOURCES += \
	src/engine/dataset.c src/engine/dataset.h src/engine/engine.c src/engine/engine.h \
	src/engine/job.h src/engine/learner.c src/engine/learner.h src/engine/schedule.c \
	src/engine/schedule.h src/engine/task.h src/engine/task_threads.c \
	src/engine/task_threads.h src/engine/tasks.c

liblevelscope_a_SOURCES += \
	src/render/axis.c src/render/axis.h src/render/chart.c src/render/chart.h \
	src/render/chart_draw.c src/render/chart_map.c src/render/chart_svg.c \
	src/render/csv_json.c src/render/csv_json.h src/render/diff.c src/render/diff.h \
	src/render/glyph.c src/render/glyph.h src/render/grid.c src/render/grid.h \
	src/render/html.c src/render/html.h src/render/legend.c src/render/legend.h \
	src/render/listing.c src/render/listing.h src/render/listing_draw.c \
	src/render/listing_filter.c src/render/listing_sort.c src/render/page.c src/render/page.h \
	src/render/page_draw.c src/render/plot.c src/render/plot.h src/render/plot_areas.c \
	src/render/plot_areas.h src/render/plot_layers.c src/render/plot_layers.h \
	src/render/plot_lines.c src/render/plot_lines.h src/render/plot_points.c \
	src/render/plot_points.h src/render/row_order.c src/render/row_order.h src/render/scale.c \
	src/render/scale.h src/render/scatter.c src/render/scatter.h src/render/table.c \
	src/render/table.h src/render/theme.c src/render/theme.h src/render/write.c \
	src/render/write.h

liblevelscope_a_SOURCES += \
	src/report/data/caveats.c src/report/data/caveats.h src/report/data/check.c \
	src/report/data/check.h src/report/data/imports.c src/report/data/imports.h \
	src/report/data/left_out.c src/report/data/left_out.h src/report/data/summary_notes.c \
	src/report/data/summary_notes.h src/report/game/anchors.h src/report/game/briefing.c \
	src/report/game/briefing.h src/report/game/html_report.c src/report/game/html_report.h \
	src/report/game/last_week.c src/report/game/last_week.h src/report/game/overview.c \
	src/report/game/overview.h src/report/game/trust.c src/report/game/trust.h \
	src/report/game/warnings.c src/report/game/warnings.h src/report/journey/funnel.c \
	src/report/journey/funnel.h src/report/journey/totals.c src/report/journey/totals.h \
	src/report/journey/usual.c src/report/journey/usual.h src/report/journey/words.c \
	src/report/journey/words.h src/report/levels/detail.c src/report/levels/detail.h \
	src/report/levels/level_page.c src/report/levels/level_page.h src/report/levels/levels.c \
	src/report/levels/levels.h src/report/moves/backtest.c src/report/moves/backtest.h \
	src/report/moves/backtest_unreleased.c src/report/moves/diagnosis.c \
	src/report/moves/diagnosis.h src/report/moves/diagnosis_examples.c \
	src/report/moves/diagnosis_figures.c src/report/moves/forecast_words.c \
	src/report/moves/forecast_words.h src/report/moves/level_chart.c \
	src/report/moves/level_chart.h src/report/moves/trust_summary.c \
	src/report/moves/trust_summary.h src/report/moves/whatif.c src/report/moves/whatif.h \
	src/report/players/cohorts.c src/report/players/cohorts.h src/report/players/evaluation.c \
	src/report/players/evaluation.h src/report/players/factor_charts.c \
	src/report/players/factors.c src/report/players/factors.h src/report/players/findings.c \
	src/report/players/findings.h src/report/players/importances.c \
	src/report/players/importances.h src/report/players/meanings.c \
	src/report/players/meanings.h src/report/players/player.c src/report/players/player.h \
	src/report/players/predictions.c src/report/players/predictions.h \
	src/report/players/prospects.c src/report/players/prospects.h src/report/tuning/ab_test.c \
	src/report/tuning/ab_test.h src/report/tuning/change_columns.h src/report/tuning/compare.c \
	src/report/tuning/compare.h src/report/tuning/comparison.c src/report/tuning/comparison.h \
	src/report/tuning/curve.c src/report/tuning/curve.h src/report/tuning/episode.c \
	src/report/tuning/episode.h src/report/tuning/level_edits.c \
	src/report/tuning/level_edits.h src/report/tuning/plan.c src/report/tuning/plan.h \
	src/report/tuning/problems.c src/report/tuning/problems.h src/report/tuning/proposals.c \
	src/report/tuning/proposals.h src/report/tuning/score.c src/report/tuning/score.h \
	src/report/tuning/swaps.c src/report/tuning/swaps.h

liblevelscope_a_SOURCES += \
	src/tui/export.c src/tui/export.h src/tui/frame.c src/tui/frame.h src/tui/screen.c \
	src/tui/screen.h src/tui/terminal/keys.c src/tui/terminal/keys.h \
	src/tui/terminal/signals.c src/tui/terminal/signals.h src/tui/terminal/terminal.c \
	src/tui/terminal/terminal.h src/tui/terminal/terminfo.c src/tui/terminal/terminfo.h \
	src/tui/tui.c src/tui/tui.h src/tui/turn.c src/tui/turn.h src/tui/views/comparer.c \
	src/tui/views/comparer.h src/tui/views/curve.c src/tui/views/episode.c \
	src/tui/views/episode.h src/tui/views/factor_findings.c src/tui/views/factor_findings.h \
	src/tui/views/factor_notes.c src/tui/views/factor_notes.h src/tui/views/factor_sheet.c \
	src/tui/views/factor_sheet.h src/tui/views/factors.c src/tui/views/journey.c \
	src/tui/views/level_cost.c src/tui/views/level_forecast.c src/tui/views/level_list.c \
	src/tui/views/level_list.h src/tui/views/level_panel.c src/tui/views/level_panel.h \
	src/tui/views/levels.c src/tui/views/notes.c src/tui/views/overview.c src/tui/views/plan.c \
	src/tui/views/planning.c src/tui/views/planning.h src/tui/views/players.c \
	src/tui/views/proposing.c src/tui/views/slider.c src/tui/views/slider.h \
	src/tui/views/trust.c src/tui/views/views.c src/tui/views/views.h \
	src/tui/widgets/actions.c src/tui/widgets/actions.h src/tui/widgets/bars.c \
	src/tui/widgets/bars.h src/tui/widgets/browser.c src/tui/widgets/browser.h \
	src/tui/widgets/menu.c src/tui/widgets/menu.h src/tui/widgets/pager.c \
	src/tui/widgets/pager.h src/tui/widgets/prompt.c src/tui/widgets/prompt.h \
	src/tui/widgets/scroll.c src/tui/widgets/scroll.h src/tui/widgets/state.h \
	src/tui/widgets/view.c src/tui/widgets/view.h

liblevelscope_a_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/caveat.c src/cli/caveat.h \
	src/cli/cmd_apply.c src/cli/cmd_backtest.c src/cli/cmd_bands.c src/cli/cmd_check.c \
	src/cli/cmd_cohorts.c src/cli/cmd_compare.c src/cli/cmd_demo.c src/cli/cmd_diagnose.c \
	src/cli/cmd_evaluate.c src/cli/cmd_factors.c src/cli/cmd_import.c src/cli/cmd_init.c \
	src/cli/cmd_journey.c src/cli/cmd_levels.c src/cli/cmd_plan.c src/cli/cmd_predict.c \
	src/cli/cmd_problems.c src/cli/cmd_report.c src/cli/cmd_screen.c src/cli/cmd_show.c \
	src/cli/cmd_simulate.c src/cli/cmd_sql.c src/cli/cmd_train.c src/cli/cmd_whatif.c \
	src/cli/command.c src/cli/command.h src/cli/complete.c src/cli/complete.h \
	src/cli/demo_levels.c src/cli/demo_levels.h src/cli/level_choice.c src/cli/level_choice.h \
	src/cli/unused.c src/cli/unused.h src/cli/usage.c src/cli/usage.h src/cli/wait.c \
	src/cli/wait.h

# What is installed with it

dist_man_MANS = \
	man/levelscope-formats.5 man/levelscope-journey.7 man/levelscope-keys.7 \
	man/levelscope-levels.5 man/levelscope-methods.7 man/levelscope-plan.5 \
	man/levelscope-players.7 man/levelscope-project.5 man/levelscope-summaries.5 \
	man/levelscope-workflows.7 man/levelscope.1 man/levelscope.yaml.5
dist_doc_DATA = README.md ARCHITECTURE.md config.example.yaml

bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
dist_bash_DATA = share/bash/levelscope
dist_zsh_DATA = share/zsh/_levelscope
dist_fish_DATA = share/fish/levelscope.fish

# Tests and benchmarks. Each program has one source file of its own name.

LDADD = $(check_LIBRARIES) $(levelscope_LDADD) $(CMOCKA_LIBS)
check_LIBRARIES = tests/libsupport.a tests/libfuzz.a
tests_libfuzz_a_SOURCES = tests/fuzz/driver.c tests/fuzz/fuzz.h
tests_libsupport_a_SOURCES = \
	tests/support/audience.c tests/support/audience.h tests/support/crowd.c \
	tests/support/crowd.h tests/support/drawing.c tests/support/drawing.h \
	tests/support/puzzle.c tests/support/puzzle.h tests/support/sample.c \
	tests/support/sample.h tests/support/screen_game.c tests/support/screen_game.h \
	tests/support/season.c tests/support/season.h tests/support/terminal_session.c \
	tests/support/terminal_session.h tests/support/toy.c tests/support/toy.h \
	tests/support/travellers.c tests/support/travellers.h tests/unit/unit.h

unit_tests = \
	tests/unit/base/test_base tests/unit/config/test_config tests/unit/data/counts/test_filter \
	tests/unit/data/counts/test_first_clears tests/unit/data/counts/test_skill \
	tests/unit/data/counts/test_slice tests/unit/data/rows/test_game \
	tests/unit/data/rows/test_share_limits tests/unit/data/versions/test_steps \
	tests/unit/data/versions/test_versions tests/unit/engine/test_engine \
	tests/unit/input/rows/test_values tests/unit/input/test_chunks \
	tests/unit/journey/test_journey tests/unit/journey/test_poisson \
	tests/unit/journey/test_prospects tests/unit/moves/test_checks tests/unit/moves/test_fits \
	tests/unit/moves/test_forecast tests/unit/moves/test_like_players \
	tests/unit/moves/test_reaction tests/unit/moves/test_unreleased \
	tests/unit/players/evaluate/test_evaluation tests/unit/players/evaluate/test_split \
	tests/unit/players/explain/test_canonical tests/unit/players/explain/test_findings \
	tests/unit/players/explain/test_first_tries tests/unit/players/explain/test_insights \
	tests/unit/players/models/test_cold_start tests/unit/players/models/test_features \
	tests/unit/players/models/test_forest tests/unit/players/models/test_kernels \
	tests/unit/players/models/test_model_bytes tests/unit/players/models/test_models \
	tests/unit/players/models/test_posterior tests/unit/players/models/test_prediction \
	tests/unit/render/test_chart tests/unit/render/test_grid tests/unit/render/test_listing \
	tests/unit/render/test_plot tests/unit/render/test_write tests/unit/sim/test_sim \
	tests/unit/store/test_cache tests/unit/store/test_level_edits \
	tests/unit/store/test_project tests/unit/tui/terminal/test_terminal \
	tests/unit/tui/test_random_keys tests/unit/tui/test_screen \
	tests/unit/tui/widgets/test_keys tests/unit/tuning/test_compare \
	tests/unit/tuning/test_keep_players tests/unit/tuning/test_plan \
	tests/unit/tuning/test_plan_journey tests/unit/tuning/test_problems \
	tests/unit/tuning/test_targets tests/unit/tuning/test_verdicts

fuzz_programs = \
	tests/fuzz/fuzz_config tests/fuzz/fuzz_levels tests/fuzz/fuzz_plan tests/fuzz/fuzz_tables \
	tests/fuzz/fuzz_telemetry

script_tests = \
	tests/cli/ab_test.sh tests/cli/apply.sh tests/cli/bad_input.sh tests/cli/check.sh \
	tests/cli/containers.sh tests/cli/formats.sh tests/cli/journey.sh tests/cli/moves.sh \
	tests/cli/players.sh tests/cli/project.sh tests/cli/release.sh tests/cli/report.sh \
	tests/cli/shared_files.sh tests/cli/simulate.sh tests/cli/sql.sh tests/cli/sql_duckdb.sh \
	tests/cli/summaries.sh tests/cli/swaps.sh tests/cli/threads.sh tests/cli/tuning.sh \
	tests/cli/two_readings.sh tests/cli/unused.sh tests/cli/usage.sh tests/docs/completions.sh \
	tests/docs/in_step.sh tests/docs/workflows.sh tests/fuzz/fuzz.sh tests/screen/apply.sh \
	tests/screen/episode.sh tests/screen/journey.sh tests/screen/levels.sh \
	tests/screen/overview.sh tests/screen/plan.sh tests/screen/players.sh \
	tests/screen/summary.sh tests/screen/terminal.sh

bench_programs = \
	tests/bench/first_screen tests/bench/forest tests/bench/journey_game tests/bench/players \
	tests/bench/screen_speed tests/bench/seasons tests/bench/second_game \
	tests/bench/slice_time

check_PROGRAMS = $(unit_tests) $(fuzz_programs) $(bench_programs)
TESTS = $(script_tests) $(unit_tests)
TEST_EXTENSIONS = .sh
AM_TESTS_ENVIRONMENT = export BUILD='$(abs_builddir)' TOP='$(abs_srcdir)' CMOCKA_MESSAGE_OUTPUT=TAP \
	OMP_WAIT_POLICY=passive;
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash

# make bench BENCH='open forecast' runs only those.
.PHONY: bench
bench: levelscope $(bench_programs)
	BUILD='$(abs_builddir)' bash $(srcdir)/tests/bench/run.sh $(BENCH)

EXTRA_DIST = \
	$(script_tests) quickstart share/cells.awk share/install-packages share/picture \
	share/screen.png tests/bench/README.md tests/bench/counting.sh tests/bench/explain.sh \
	tests/bench/forecast.py tests/bench/forecast.sh tests/bench/forecast_scipy.py \
	tests/bench/forest.py tests/bench/forest.sh tests/bench/journey.sh tests/bench/learning.sh \
	tests/bench/lib.sh tests/bench/open.sh tests/bench/players.sh tests/bench/project.sh \
	tests/bench/reactions.sh tests/bench/run.sh tests/bench/screen.sh tests/bench/tuning.sh \
	tests/bench/unreleased.sh tests/bench/verdicts.sh tests/fixtures tests/fuzz/seeds \
	tests/lib.sh tests/screen/lib.sh tests/warehouse/lib.sh tests/warehouse/random_table.awk \
	tests/warehouse/run.sh tests/warehouse/spark_session.py
