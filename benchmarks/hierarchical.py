"""The traced hierarchical run against SciPy's `linkage`, and how it grows."""

from functools import partial
from math import log

from scipy.cluster.hierarchy import linkage

from clustersteps.algorithms import Space, hierarchical
from clustersteps.algorithms.core.linkages import LINKAGES
from clustersteps.data.samples import sample

from .timing import seconds

SIZES = (500, 1000, 2000)


def traced(points, name):
    return list(hierarchical(Space(points), name))


def main():
    print(f"| Linkage | Ours at {SIZES}, s | ÷ SciPy at {SIZES[-1]} | Exponent of N |")
    samples = [sample("uniform", size, 1).points for size in SIZES]
    for name in LINKAGES:
        ours = [seconds(partial(traced, points, name)) for points in samples]
        theirs = seconds(partial(linkage, samples[-1], name))
        growth = log(ours[-1] / ours[0]) / log(SIZES[-1] / SIZES[0])
        times = ", ".join(f"{time:.2f}" for time in ours)
        print(f"| {name} | {times} | {ours[-1] / theirs:.0f}× | {growth:.2f} |")


if __name__ == "__main__":
    main()
