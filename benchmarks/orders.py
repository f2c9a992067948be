"""A thousand orders, against loops over pyclustering's BSAS and scikit-learn's KMeans.

pyclustering is needed only here: `pip install pyclustering`. Both sides shuffle for themselves.
"""

import numpy as np
from pyclustering.cluster.bsas import bsas
from sklearn.cluster import KMeans

from clustersteps.lab import experiments
from clustersteps.runs.spec import RunSpec
from clustersteps.topics.registry import METHODS

from .timing import seconds

ORDERS = 1000


def compared(name, sample, fields, peer):
    spec = RunSpec.of(METHODS[name], sample, fields)
    points, random = spec.dataset.points, np.random.RandomState(0)

    def afresh():
        experiments.bench.cache_clear()
        experiments.census(spec, ORDERS, experiments.here)

    ours = seconds(afresh)
    theirs = seconds(lambda: [peer(random.permutation(points)) for _ in range(ORDERS)], 1)
    print(
        f"| {name} | {sample} | {len(points)} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}× |"
    )


def main():
    print("| Algorithm | Data | Objects | Ours, s | Peer, s | Ratio |")
    for sample in ("blobs", "uniform"):
        compared(
            "threshold",
            sample,
            {"n": "1000", "t": "2"},
            lambda x: bsas(x.tolist(), len(x), 2).process(),
        )
    compared("kmeans", "iris", {"k": "3"}, lambda x: KMeans(3, init=x[:3], n_init=1, tol=0).fit(x))


if __name__ == "__main__":
    main()
