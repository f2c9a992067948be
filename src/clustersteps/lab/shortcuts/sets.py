"""Sets of objects as the bits of a whole number, which are quick to combine and to remember."""

from collections.abc import Iterator, Sequence

import numpy as np

from clustersteps.algorithms.core.arrays import Mask


def as_set(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def as_mask(objects: int, size: int) -> Mask:
    packed = np.frombuffer(objects.to_bytes(-(-size // 8), "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


def everything(size: int) -> int:
    return (1 << size) - 1


def lowest(objects: int) -> int:
    return (objects & -objects).bit_length() - 1


def each(objects: int) -> Iterator[int]:
    while objects:
        bit = objects & -objects
        yield bit.bit_length() - 1
        objects ^= bit


def connected(objects: int, links: Sequence[int]) -> Iterator[int]:
    """The connected pieces of these objects. Object x is linked both ways with `links[x]`."""
    while objects:
        piece = fresh = objects & -objects
        while fresh:
            reached = 0
            for x in each(fresh):
                reached |= links[x]
            fresh = reached & objects & ~piece
            piece |= fresh
        yield piece
        objects ^= piece
