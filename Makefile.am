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
	src/data/block.c src/data/block.h src/data/filter.c src/data/filter.h src/data/game.c \
	src/data/game.h src/data/histogram.c src/data/histogram.h src/data/ids.c src/data/ids.h \
	src/data/names.c src/data/names.h src/data/pairs.c src/data/pairs.h src/data/slice.h

liblevelscope_a_SOURCES += \
	src/input/bounds.h src/input/cell.c src/input/cell.h src/input/delimited.c \
	src/input/delimited.h src/input/header.c src/input/header.h src/input/input.c \
	src/input/input.h src/input/jsonl.c src/input/jsonl.h src/input/layout.c \
	src/input/layout.h src/input/number.c src/input/number.h src/input/outcomes.c \
	src/input/outcomes.h src/input/parser.c src/input/parser.h src/input/paths.c \
	src/input/paths.h src/input/pipeline.c src/input/pipeline.h src/input/reader.c \
	src/input/reader.h src/input/records.c src/input/records.h src/input/roles.c \
	src/input/roles.h src/input/sample.c src/input/sample.h src/input/source.c \
	src/input/source.h src/input/stream.c src/input/stream.h src/input/tables.c \
	src/input/timestamp.c src/input/timestamp.h src/input/verdict.c src/input/verdict.h \
	src/input/where.c src/input/where.h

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
	src/players/grouping.c src/players/grouping.h src/players/insights.c \
	src/players/insights.h src/players/kernels.c src/players/kernels.h src/players/kind.h \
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
	src/moves/backtest.h src/moves/diagnosis.h src/moves/fit.h src/moves/forecast.h \
	src/moves/model.h src/moves/negbin.h src/moves/regression.h

liblevelscope_a_SOURCES += \
	src/tuning/compare.h src/tuning/plan.h src/tuning/problems.h src/tuning/propose.h \
	src/tuning/targets.h

liblevelscope_a_SOURCES += \
	src/store/plan_file.h

liblevelscope_a_SOURCES += \
	src/engine/dataset.c src/engine/dataset.h src/engine/engine.c src/engine/engine.h \
	src/engine/learner.c src/engine/learner.h src/engine/schedule.c src/engine/schedule.h \
	src/engine/task.h src/engine/tasks.c

liblevelscope_a_SOURCES += \
	src/report/chart.c src/report/chart.h src/report/chart_draw.c src/report/chart_svg.c \
	src/report/cohorts.h src/report/evaluation.h src/report/factors.h src/report/glyph.c \
	src/report/glyph.h src/report/grid.c src/report/grid.h src/report/html.c \
	src/report/html.h src/report/listing.c src/report/listing.h src/report/listing_draw.c \
	src/report/listing_filter.c src/report/listing_sort.c src/report/machine.c \
	src/report/machine.h src/report/page.c src/report/page.h src/report/page_draw.c \
	src/report/player.h src/report/plot.c src/report/plot.h src/report/scale.c \
	src/report/scale.h src/report/table.c src/report/table.h src/report/write.c \
	src/report/write.h

liblevelscope_a_SOURCES += \
	src/tui/actions.c src/tui/actions.h src/tui/browser.c src/tui/browser.h src/tui/keys.c \
	src/tui/keys.h src/tui/menu.c src/tui/menu.h src/tui/pager.c src/tui/pager.h \
	src/tui/prompt.c src/tui/prompt.h src/tui/scroll.c src/tui/scroll.h src/tui/tui.h \
	src/tui/view.h

liblevelscope_a_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/cmd_demo.c src/cli/cmd_screen.c \
	src/cli/cmd_simulate.c src/cli/command.c src/cli/command.h src/cli/complete.c \
	src/cli/complete.h src/cli/usage.c src/cli/usage.h src/cli/wait.c src/cli/wait.h

# What is installed with it

dist_man_MANS =
dist_doc_DATA = README.md ARCHITECTURE.md config.example.yaml

bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
dist_bash_DATA = share/bash/levelscope
dist_zsh_DATA = share/zsh/_levelscope
dist_fish_DATA = share/fish/levelscope.fish

# Tests and benchmarks. Each program has one source file of its own name.

LDADD = tests/libsupport.a $(levelscope_LDADD) $(CMOCKA_LIBS)
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/sample.c tests/support/sample.h tests/support/terminal_session.c \
	tests/support/terminal_session.h tests/unit/unit.h

unit_tests = \
	tests/unit/test_base tests/unit/test_config

fuzz_tests =

script_tests = \
	tests/cli/usage.sh tests/docs/completions.sh tests/docs/in_step.sh

bench_programs = \
	tests/bench/first_screen

check_PROGRAMS = $(unit_tests) $(fuzz_tests) $(bench_programs)
TESTS = $(script_tests) $(unit_tests) $(fuzz_tests)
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

EXTRA_DIST = quickstart share/install-packages tests/fixtures $(script_tests) \
	tests/bench/lib.sh tests/bench/run.sh tests/lib.sh tests/screen/lib.sh
