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
	src/base/buffer.c src/base/buffer.h src/base/calendar.c src/base/calendar.h \
	src/base/error.c src/base/error.h src/base/list.c src/base/list.h src/base/memory.c \
	src/base/memory.h src/base/output.c src/base/output.h src/base/progress.c \
	src/base/progress.h src/base/random.c src/base/random.h src/base/stats.c \
	src/base/stats.h src/base/text.c src/base/text.h

liblevelscope_a_SOURCES += \
	src/config/config.c src/config/config.h src/config/file.c src/config/file.h \
	src/config/options.c src/config/options.h src/config/yaml.c src/config/yaml.h

liblevelscope_a_SOURCES += \
	src/data/attributes.c src/data/attributes.h src/data/batch.c src/data/batch.h \
	src/data/block.c src/data/block.h src/data/catalogue.c src/data/catalogue.h \
	src/data/caveats.c src/data/caveats.h src/data/census.c src/data/census.h \
	src/data/chronology.c src/data/chronology.h src/data/eras.c src/data/eras.h \
	src/data/filter.c src/data/filter.h src/data/game.c src/data/game.h src/data/histogram.c \
	src/data/histogram.h src/data/history.c src/data/history.h src/data/ids.c src/data/ids.h \
	src/data/ledger.c src/data/ledger.h src/data/live.c src/data/live.h src/data/lookup.c \
	src/data/names.c src/data/names.h src/data/pairs.c src/data/pairs.h src/data/piles.c \
	src/data/piles.h src/data/play.c src/data/play.h src/data/slice.c src/data/slice.h \
	src/data/spells.c src/data/standing.c src/data/standing.h src/data/version.c \
	src/data/version.h src/data/walk.c

liblevelscope_a_SOURCES += \
	src/input/audit.c src/input/audit.h src/input/bounds.h src/input/cell.c src/input/cell.h \
	src/input/delimited.c src/input/delimited.h src/input/glance.c src/input/glance.h \
	src/input/header.c src/input/header.h src/input/input.c src/input/input.h \
	src/input/join.c src/input/join.h src/input/jsonl.c src/input/jsonl.h src/input/layout.c \
	src/input/layout.h src/input/number.c src/input/number.h src/input/outcomes.c \
	src/input/outcomes.h src/input/parser.c src/input/parser.h src/input/paths.c \
	src/input/paths.h src/input/pipeline.c src/input/pipeline.h src/input/reader.c \
	src/input/reader.h src/input/records.c src/input/records.h src/input/roles.c \
	src/input/roles.h src/input/source.c src/input/source.h src/input/sql_rows.c \
	src/input/sql_rows.h src/input/sql_text.c src/input/sql_text.h src/input/starter.c \
	src/input/starter.h src/input/stream.c src/input/stream.h src/input/tables.c \
	src/input/timestamp.c src/input/timestamp.h src/input/uneven.c src/input/uneven.h \
	src/input/verdict.c src/input/verdict.h \
	src/input/warehouse.c src/input/warehouse.h src/input/where.c src/input/where.h

liblevelscope_a_SOURCES += \
	src/sim/board.c src/sim/board.h src/sim/levels.c src/sim/levels.h src/sim/players.c \
	src/sim/players.h src/sim/playtest.c src/sim/playtest.h src/sim/sim.c src/sim/sim.h \
	src/sim/streams.h src/sim/world.c src/sim/world.h src/sim/write.c

liblevelscope_a_SOURCES += \
	src/players/baseline.c src/players/bytes.c src/players/bytes.h src/players/canonical.c \
	src/players/canonical.h src/players/cohorts.c src/players/cohorts.h \
	src/players/cold_start.c src/players/cold_start.h src/players/draw.c src/players/draw.h \
	src/players/evaluation.c src/players/evaluation.h src/players/factors.c \
	src/players/factors.h src/players/feature_block.c src/players/feature_block.h \
	src/players/features.c src/players/features.h src/players/forest.c src/players/forest.h \
	src/players/grouping.c src/players/grouping.h src/players/inquiry.c \
	src/players/inquiry.h src/players/insights.c src/players/insights.h \
	src/players/kernels.c src/players/kernels.h src/players/kind.h \
	src/players/level_features.c src/players/likelihood.h src/players/likelihood_logit.c \
	src/players/likelihood_normal.c src/players/machine.c src/players/machine.h \
	src/players/machine_bytes.c src/players/meaning.c src/players/meaning.h \
	src/players/model.c src/players/model.h src/players/model_bytes.c \
	src/players/prediction.c src/players/prediction.h src/players/prior.c \
	src/players/prior.h src/players/sampler.c src/players/skill_bands.c \
	src/players/skill_bands.h src/players/split.c src/players/split.h src/players/trace.c \
	src/players/trace.h src/players/training.c src/players/training.h src/players/tree.c \
	src/players/tree.h src/players/trial.c src/players/trial.h src/players/triangle.h

liblevelscope_a_SOURCES += \
	src/moves/backtest.c src/moves/backtest.h src/moves/bought.c src/moves/bought.h \
	src/moves/calibrate.c src/moves/censored.c src/moves/cumulative.c src/moves/cumulative.h \
	src/moves/diagnosis.c src/moves/diagnosis.h src/moves/fit.c src/moves/fit.h \
	src/moves/forecast.c src/moves/forecast.h src/moves/mix.c src/moves/mix.h \
	src/moves/model.c src/moves/model.h src/moves/negbin.c src/moves/negbin.h \
	src/moves/newton.c src/moves/newton.h src/moves/outlook.c src/moves/outlook.h \
	src/moves/paper.c src/moves/pile.c src/moves/pile.h src/moves/plane.h \
	src/moves/regression.c src/moves/regression.h src/moves/shrink.c src/moves/shrink.h \
	src/moves/tail.c src/moves/tail.h src/moves/whatif.c

liblevelscope_a_SOURCES += \
	src/tuning/compare.c src/tuning/compare.h src/tuning/mix.c src/tuning/mix.h \
	src/tuning/outliers.c src/tuning/outliers.h src/tuning/plan.c src/tuning/plan.h \
	src/tuning/problems.c src/tuning/problems.h src/tuning/propose.c src/tuning/propose.h \
	src/tuning/survey.h src/tuning/survey_difficulty.c src/tuning/survey_players.c \
	src/tuning/survey_reactions.c src/tuning/targets.c src/tuning/targets.h

liblevelscope_a_SOURCES += \
	src/store/archive.c src/store/archive.h src/store/codec.c src/store/codec.h \
	src/store/import.c src/store/import.h src/store/manifest.c src/store/manifest.h \
	src/store/plan_file.c src/store/plan_file.h src/store/plan_yaml.c src/store/plan_yaml.h \
	src/store/project.c src/store/project.h src/store/staging.c src/store/staging.h \
	src/store/stored_game.c src/store/stored_game.h src/store/stored_slice.c \
	src/store/stored_slice.h

liblevelscope_a_SOURCES += \
	src/engine/dataset.c src/engine/dataset.h src/engine/engine.c src/engine/engine.h \
	src/engine/learner.c src/engine/learner.h src/engine/schedule.c src/engine/schedule.h \
	src/engine/task.h src/engine/tasks.c

liblevelscope_a_SOURCES += \
	src/report/answers.c src/report/answers.h src/report/backtest.c src/report/backtest.h \
	src/report/chart.c src/report/chart.h src/report/chart_draw.c src/report/chart_svg.c \
	src/report/check.c src/report/check.h src/report/cohorts.c src/report/cohorts.h \
	src/report/compare.c src/report/compare.h src/report/curve.c src/report/curve.h \
	src/report/detail.c src/report/detail.h src/report/diagnosis.c src/report/diagnosis.h \
	src/report/diagnosis_figures.c src/report/digest.c src/report/digest.h \
	src/report/evaluation.c src/report/evaluation.h src/report/factor_charts.c \
	src/report/factors.c src/report/factors.h src/report/glyph.c src/report/glyph.h \
	src/report/grid.c src/report/grid.h src/report/html.c src/report/html.h \
	src/report/importances.c src/report/importances.h src/report/imports.c \
	src/report/imports.h src/report/level_chart.c src/report/level_chart.h \
	src/report/level_page.c src/report/level_page.h src/report/levels.c src/report/levels.h \
	src/report/listing.c src/report/listing.h src/report/listing_draw.c \
	src/report/listing_filter.c src/report/listing_sort.c src/report/machine.c \
	src/report/machine.h src/report/page.c src/report/page.h src/report/page_draw.c \
	src/report/plan.c src/report/plan.h src/report/player.c src/report/player.h \
	src/report/plot.c src/report/plot.h src/report/problems.c src/report/problems.h \
	src/report/scale.c src/report/scale.h src/report/scatter.c src/report/scatter.h \
	src/report/table.c src/report/table.h src/report/whatif.c src/report/whatif.h \
	src/report/write.c src/report/write.h

liblevelscope_a_SOURCES += \
	src/tui/actions.c src/tui/actions.h src/tui/browser.c src/tui/browser.h \
	src/tui/comparer.c src/tui/comparer.h src/tui/export.c src/tui/export.h src/tui/frame.c \
	src/tui/frame.h src/tui/keys.c src/tui/keys.h src/tui/level_forecast.c \
	src/tui/level_list.c src/tui/level_list.h src/tui/level_panel.c src/tui/level_panel.h \
	src/tui/meanings.c src/tui/meanings.h \
	src/tui/menu.c src/tui/menu.h src/tui/pager.c src/tui/pager.h src/tui/planning.c \
	src/tui/planning.h src/tui/prompt.c src/tui/prompt.h src/tui/proposing.c \
	src/tui/screen.c src/tui/screen.h src/tui/scroll.c src/tui/scroll.h src/tui/signals.c \
	src/tui/signals.h src/tui/slider.c src/tui/slider.h src/tui/terminal.c \
	src/tui/terminal.h src/tui/theme.c src/tui/theme.h src/tui/tui.c src/tui/tui.h \
	src/tui/view.c src/tui/view.h src/tui/view_curve.c src/tui/view_factors.c \
	src/tui/view_levels.c src/tui/view_models.c src/tui/view_notes.c src/tui/view_plan.c \
	src/tui/view_players.c src/tui/views.c

liblevelscope_a_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/caveat.c src/cli/caveat.h \
	src/cli/cmd_backtest.c src/cli/cmd_bands.c src/cli/cmd_check.c src/cli/cmd_cohorts.c \
	src/cli/cmd_compare.c src/cli/cmd_demo.c src/cli/cmd_diagnose.c src/cli/cmd_evaluate.c \
	src/cli/cmd_factors.c src/cli/cmd_import.c src/cli/cmd_init.c src/cli/cmd_levels.c \
	src/cli/cmd_plan.c src/cli/cmd_predict.c src/cli/cmd_problems.c src/cli/cmd_report.c \
	src/cli/cmd_screen.c src/cli/cmd_show.c src/cli/cmd_simulate.c src/cli/cmd_sql.c \
	src/cli/cmd_train.c src/cli/cmd_whatif.c src/cli/command.c src/cli/command.h \
	src/cli/complete.c src/cli/complete.h src/cli/level_choice.c src/cli/level_choice.h \
	src/cli/usage.c src/cli/usage.h src/cli/wait.c src/cli/wait.h

# What is installed with it

dist_man_MANS = \
	man/levelscope-formats.5 man/levelscope-keys.7 man/levelscope-methods.7 \
	man/levelscope-plan.5 man/levelscope-players.7 man/levelscope-project.5 \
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
	tests/support/sample.c tests/support/sample.h tests/support/screen_game.c \
	tests/support/screen_game.h tests/support/terminal_session.c \
	tests/support/terminal_session.h tests/support/toy.c tests/support/toy.h \
	tests/unit/unit.h

unit_tests = \
	tests/unit/test_base tests/unit/test_canonical tests/unit/test_chart \
	tests/unit/test_cold_start tests/unit/test_compare tests/unit/test_config \
	tests/unit/test_engine tests/unit/test_evaluation tests/unit/test_features \
	tests/unit/test_filter tests/unit/test_forecast tests/unit/test_forest \
	tests/unit/test_game tests/unit/test_grid tests/unit/test_input_chunks \
	tests/unit/test_input_values tests/unit/test_insights tests/unit/test_kernels \
	tests/unit/test_listing tests/unit/test_model_bytes tests/unit/test_models \
	tests/unit/test_move_checks tests/unit/test_move_fits tests/unit/test_plan \
	tests/unit/test_posterior tests/unit/test_prediction tests/unit/test_problems \
	tests/unit/test_project tests/unit/test_random_keys tests/unit/test_screen \
	tests/unit/test_screen_keys tests/unit/test_sim tests/unit/test_slice \
	tests/unit/test_split tests/unit/test_standing tests/unit/test_targets \
	tests/unit/test_terminal tests/unit/test_versions tests/unit/test_write

fuzz_programs = \
	tests/fuzz/fuzz_config tests/fuzz/fuzz_plan tests/fuzz/fuzz_tables \
	tests/fuzz/fuzz_telemetry

script_tests = \
	tests/cli/bad_input.sh tests/cli/check.sh tests/cli/formats.sh tests/cli/moves.sh \
	tests/cli/players.sh tests/cli/project.sh tests/cli/report.sh tests/cli/simulate.sh \
	tests/cli/sql.sh tests/cli/threads.sh tests/cli/tuning.sh tests/cli/usage.sh \
	tests/docs/completions.sh tests/docs/in_step.sh tests/docs/workflows.sh \
	tests/fuzz/fuzz.sh tests/screen/levels.sh tests/screen/plan.sh tests/screen/players.sh \
	tests/screen/terminal.sh

bench_programs = \
	tests/bench/first_screen tests/bench/forest tests/bench/players tests/bench/screen_speed \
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

EXTRA_DIST = quickstart share/install-packages tests/fixtures tests/fuzz/seeds $(script_tests) \
	tests/bench/README.md tests/bench/forecast.py tests/bench/forecast.sh \
	tests/bench/forecast_scipy.py tests/bench/forest.py tests/bench/forest.sh \
	tests/bench/lib.sh tests/bench/open.sh tests/bench/players.sh tests/bench/project.sh \
	tests/bench/run.sh tests/bench/screen.sh tests/bench/tuning.sh tests/lib.sh \
	tests/screen/lib.sh tests/warehouse/lib.sh tests/warehouse/run.sh \
	tests/warehouse/spark_session.py
