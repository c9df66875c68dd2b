"""scikit-learn's forest on the rows that forest.c wrote. Prints lines of "NAME VALUE".

usage: forest.py FOLDER WIDTH TREES ROWS LEAF THREADS
"""

import sys
import time

import numpy as np
import sklearn
from sklearn.ensemble import RandomForestRegressor

folder = sys.argv[1]
width, trees, rows, leaf, threads = map(int, sys.argv[2:])
train, test = (
    np.fromfile(f"{folder}/{name}", np.float32).reshape(-1, 1 + width) for name in ("train", "test")
)
features = np.ascontiguousarray(train[:, 1:])
forest = RandomForestRegressor(
    trees, max_features=1.0, max_samples=rows, min_samples_leaf=leaf, n_jobs=threads, random_state=1
)
start = time.perf_counter()
forest.fit(features, train[:, 0])
print(f"peer.seconds {time.perf_counter() - start:.1f}")
misses = forest.predict(test[:, 1:]) - test[:, 0]
print(f"peer.rmse {np.sqrt(np.mean(misses**2)):.4f}")
print(f"peer.importance {forest.feature_importances_[0]:.3f}")
print(f"peer.version {sklearn.__version__}")
