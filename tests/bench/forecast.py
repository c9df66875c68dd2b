"""Prepares data for forecast.sh and reactions.sh, and scores the forecasts."""

import csv
import math
import random
import sys
from collections import Counter, defaultdict
from statistics import mean

RULE_PER_MOVE = 0.02
COUNTED = ["level", "won", "moves_used", "move_limit", "count"]


def read(path):
    with open(path, newline="") as stream:
        yield from csv.DictReader(stream)


def write(stream, header, rows):
    csv.writer(stream, lineterminator="\n").writerows([header, *rows])


def fitted_rate(fit, limit):
    """The negative binomial's chance of at most `limit` moves."""
    n, p = float(fit["nb_n"]), float(fit["nb_p"])
    return sum(
        math.exp(math.lgamma(n + k) - math.lgamma(n) - math.lgamma(k + 1)
                 + n * math.log(p) + k * math.log1p(-p))
        for k in range(limit - int(fit["nb_shift"]) + 1))


def key(row):
    return row["level"], row["move_limit"]


def score(folder, truth_path, delta, kind="played"):
    """Over the levels that were played, or with kind "unreleased" over those that were not."""
    delta = int(delta)
    truth = {key(row): float(row["completion_rate"])
             for row in read(truth_path) if int(row["delta"]) == delta}
    chosen = {key(row) for row in read(f"{folder}/censored.csv")
              if key(row) in truth and (row["attempts"] != "0") == (kind == "played")}

    def rows_of(name):
        return [row for row in read(f"{folder}/{name}.csv") if key(row) in chosen]

    def error(rows, rate):
        return 100 * mean(abs(rate(row) - truth[key(row)]) for row in rows)

    def plain(name):
        return error([row for row in rows_of(name) if row["nb_n"]],
                     lambda row: fitted_rate(row, int(row["move_limit"]) + delta))

    ours = [row for row in rows_of("whatif") if int(row["delta"]) == delta]
    covered = mean(float(row["low"]) <= truth[key(row)] <= float(row["high"]) for row in ours)
    print(f"{error(ours, lambda row: float(row['completion_rate'])):.2f}; {covered:.0%} of {len(ours)}", end="|")
    if kind == "played":
        rule = error(rows_of("censored"),
                     lambda row: min(max(float(row["completion_rate"]) + RULE_PER_MOVE * delta, 0), 1))
        print(f"rule {rule:.2f}, censored fit {plain('censored'):.2f}, paper's fit {plain('paper'):.2f}")
    else:
        usual = mean(truth.values())
        print(f"the game's mean rate {error(ours, lambda row: usual):.2f}")


def seeds(*paths):
    """Scores several games together. Each has two paths: its forecasts, and its truth."""
    errors, rules, held = defaultdict(list), defaultdict(list), defaultdict(list)
    for forecasts, truth_path in zip(paths[::2], paths[1::2]):
        truth = {(*key(row), row["delta"]): float(row["completion_rate"]) for row in read(truth_path)}
        rows = [row for row in read(forecasts) if (*key(row), row["delta"]) in truth]
        today = {key(row): float(row["completion_rate"]) for row in rows if row["delta"] == "0"}
        for row in rows:
            delta, true = int(row["delta"]), truth[(*key(row), row["delta"])]
            errors[delta].append(abs(float(row["completion_rate"]) - true))
            rules[delta].append(abs(min(max(today[key(row)] + RULE_PER_MOVE * delta, 0), 1) - true))
            held[delta].append(float(row["low"]) <= true <= float(row["high"]))
    for delta in sorted(errors, reverse=True):
        rule = f"rule {100 * mean(rules[delta]):.2f}" if delta else ""
        print(f"{delta:+d}|{100 * mean(errors[delta]):.2f}; {mean(held[delta]):.0%} of {len(held[delta])}|{rule}")


def converged(path):
    fits = [row["status"] != "did not converge" for row in read(path) if int(row["wins"]) >= 30]
    print(f"{sum(fits)} of {len(fits)}")


def cut(path, where, cut_path, truth_path):
    """Imposes a limit, on the levels that keep 5 wins and a failure. Without a limit of its own, a
    source gives only its wins: what a failure would have needed is not known."""
    levels = defaultdict(list)
    for row in read(path):
        if row["won"] == "1" or "move_limit" in row:
            levels[row["level"]].append(row)
    attempts, truth = [], []
    for level, rows in levels.items():
        limit = int(where) + (int(rows[0]["optimal_moves"]) if where[0] == "+" else 0)

        def wins_within(moves, rows=rows):
            return sum(int(row.get("count", 1)) for row in rows
                       if row["won"] == "1" and int(row["moves_used"]) <= moves)

        total = sum(int(row.get("count", 1)) for row in rows)
        if not 5 <= wins_within(limit) < total:
            continue
        truth += [[level, limit, delta, wins_within(limit + delta) / total] for delta in range(1, 11)]
        for row in rows:
            moves = int(row["moves_used"])
            attempts.append([level, int(row["won"] == "1" and moves <= limit), min(moves, limit), limit,
                             row.get("count") or row["player"]])
    with open(cut_path, "w") as stream:
        write(stream, COUNTED[:-1] + ["count" if "count" in rows[0] else "player"], attempts)
    with open(truth_path, "w") as stream:
        write(stream, ["level", "move_limit", "delta", "completion_rate"], truth)


def count(path):
    """A reference game's unaided attempts, as counted rows."""
    counts = Counter(
        (row["level"], int(row["outcome"] == "win" and row["extra_moves"] == "0"),
         min(int(row["moves_used"]), int(row["move_limit"])), row["move_limit"])
        for row in read(path) if row["outcome"] != "quit" and row["boosters"] == "0")
    write(sys.stdout, COUNTED, ([*key, number] for key, number in counts.items()))


def game(levels):
    """Counted rows for levels of 5,000 attempts whose moves are log-normal past a minimum."""
    draw, rows = random.Random(1), []
    for level in range(1, int(levels) + 1):
        least, median, spread = draw.randint(3, 12), draw.uniform(10, 30), draw.uniform(0.25, 0.6)
        limit = least + round(median * math.exp(spread * draw.gauss(0, 0.7)))
        left, before = 5000, 0
        for moves in range(1, limit - least + 1):
            share = (1 + math.erf(math.log(moves / median) / spread / math.sqrt(2))) / 2
            expected, before = 5000 * (share - before), share
            wins = min(max(round(draw.gauss(expected, math.sqrt(expected))), 0), left)
            rows.append([level, 1, least + moves, limit, wins])
            left -= wins
        rows.append([level, 0, limit, limit, left])
    write(sys.stdout, COUNTED, rows)


if __name__ == "__main__":
    STEPS = {step.__name__: step for step in (score, seeds, converged, cut, count, game)}
    STEPS[sys.argv[1]](*sys.argv[2:])
