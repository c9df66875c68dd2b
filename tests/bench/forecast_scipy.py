"""Both fits again in SciPy, for forecast.sh: forecast_scipy.py censored|paper COUNTED OURS LEVELS"""

import sys
import time
from collections import defaultdict

import numpy as np
from forecast import read
from scipy import optimize, special, stats


def histograms(path):
    """By level: the wins on each move from 0 to the limit, and the failures."""
    wins, fails = {}, defaultdict(int)
    for row in read(path):
        bins = wins.setdefault(row["level"], np.zeros(int(row["move_limit"]) + 1))
        if row["won"] == "1":
            bins[int(row["moves_used"])] += int(row["count"])
        else:
            fails[row["level"]] += int(row["count"])
    return wins, fails


def fit_censored(wins, fails):
    """The unshifted fit's scale."""
    moves = np.arange(len(wins))

    def cost(at):
        centre, scale = np.exp(at)
        n, p = centre / scale, 1 / (1 + scale)
        return -(wins @ stats.nbinom.logpmf(moves, n, p) + fails * stats.nbinom.logsf(moves[-1], n, p))

    found = optimize.minimize(cost, [np.log(len(wins)), 1], method="Nelder-Mead",
                              bounds=[(-5, 15), (np.log(1e-3), 12)], options={"xatol": 1e-6})
    return np.exp(found.x[1])


def fit_paper(wins):
    """The distance, the completion rate and whether it converged, from the best of 16 starts."""
    limit = len(wins) - 1
    moves, shares = np.arange(1, limit + 1), wins[1:] / wins[1:].sum()

    def curve(at):
        centre, scale = np.exp(at)
        return centre / scale, 1 / (1 + scale)

    def gaps(at):
        return special.softmax(stats.nbinom.logpmf(moves, *curve(at))) - shares

    bounds = np.log([[1e-3, 1 / 999], [1e9, 999]])
    fits = [optimize.least_squares(gaps, np.log([n * (1 - p) / p, (1 - p) / p]), bounds=bounds,
                                   xtol=1e-12, ftol=1e-12, gtol=1e-12)
            for n in np.geomspace(2, 8 * limit, 4) for p in (0.05, 0.35, 0.65, 0.9)]
    distance, (n, p) = min((abs(np.cumsum(fit.fun)).max(), curve(fit.x)) for fit in fits)
    return distance, stats.nbinom.cdf(limit, n, p), p > 0.00101


def main(kind, counted, ours_path, levels):
    wins, fails = histograms(counted)
    everyone = list(read(ours_path))
    ours = everyone[:int(levels)]
    start = time.perf_counter()
    if kind == "censored":
        gap = max(abs(fit_censored(wins[row["level"]], fails[row["level"]]) - float(row["scale"]))
                  for row in ours)
        print(f"{gap:.5f}|{(time.perf_counter() - start) * len(everyone) / len(ours):.0f}")
        return
    theirs = np.array([fit_paper(wins[row["level"]]) for row in ours])
    mine = np.array([(float(row["ks"]),
                      stats.nbinom.cdf(int(row["move_limit"]), float(row["nb_n"]), float(row["nb_p"])),
                      row["status"] != "did not converge") for row in ours])
    gaps = abs(theirs - mine)
    print(f"D {gaps[:, 0].max():.5f}, rate {100 * gaps[:, 1].max():.3f} points, "
          f"{gaps[:, 2].sum():.0f} of {len(ours)} verdicts differ")


main(*sys.argv[1:])
