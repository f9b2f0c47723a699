"""Holding rows out, and dealing them into folds. Equal examples stay together, for every seed."""

from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.train.seeds import generator

Rows = NDArray[np.int64]
_BANDS = 5  # of a regression's values, which are shared out as classes are


def copies(inputs: Any) -> Rows:
    """For each row of an array or a DataFrame, the first row that is equal to it."""
    if isinstance(inputs, np.ndarray):
        rows = np.ascontiguousarray(inputs).reshape(len(inputs), -1)
        hashes = np.fromiter(map(xxhash.xxh3_64_intdigest, rows), np.uint64, len(rows))
    elif not _all_differ(hashes := _hashes(inputs.iloc[:, :4])):  # a few columns often suffice
        hashes = _hashes(inputs)
    if _all_differ(hashes):  # the usual case, and far quicker to see
        return np.arange(len(hashes))
    _, firsts, places = np.unique(hashes, return_index=True, return_inverse=True)
    return firsts[places]


def hold_out(targets: NDArray[Any], groups: Rows, count: int) -> tuple[Rows, Rows]:
    """The rows to keep, and about `count` to hold out: of each class its share.

    Rows with one number in `groups`, as from `copies`, go to one side.
    """
    by_class, strata, sizes, places = _by_class(targets, groups, "hold out")
    if len(by_class) < 2:
        raise UserError("the data is too small to split: it has just one distinct example")
    members = np.bincount(strata)
    rank = np.arange(len(strata)) - np.repeat(members.cumsum() - members, members)
    # Each class is spread evenly from 0 to 1, so that any start of the order is a fair share.
    order = by_class[np.argsort((rank + 0.5) / np.repeat(members, members), kind="stable")]
    order = order[sizes[order] <= max(count, sizes.min())]
    taken = min(len(by_class) - 1, np.searchsorted(sizes[order].cumsum(), count) + 1)
    is_held = np.zeros(len(by_class), bool)
    is_held[order[:taken]] = True
    return np.flatnonzero(~is_held[places]), np.flatnonzero(is_held[places])


def folds(targets: NDArray[Any], groups: Rows, count: int) -> NDArray[np.int64]:
    """Each row's fold, from 1. Each fold gets its share of each class."""
    by_class, strata, sizes, places = _by_class(targets, groups, "folds")
    if not 2 <= count <= len(by_class):
        raise UserError(f"--folds must be from 2 to {len(by_class):,} for this data, not {count:,}")
    fold_of = np.empty(len(by_class), np.int64)
    fold_of[by_class[np.lexsort((-sizes[by_class], strata))]] = np.arange(len(by_class)) % count
    return fold_of[places] + 1


def as_index(rows: Rows) -> Rows | slice:
    """A slice where the rows follow one another, since that takes them without a copy."""
    return slice(rows[0], rows[-1] + 1) if len(rows) and (np.diff(rows) == 1).all() else rows


def _by_class(targets: NDArray[Any], groups: Rows, purpose: str) -> tuple[Rows, Rows, Rows, Rows]:
    """The groups, shuffled within each class; their classes; each one's size; each row's group."""
    if (np.diff(groups) > 0).all():  # each row is a group, with no need to sort
        firsts = places = np.arange(len(groups))
        sizes = np.ones(len(groups), np.int64)
    else:
        _, firsts, places, sizes = np.unique(groups, True, True, True)
    strata = targets[firsts]
    if strata.dtype.kind == "f":
        strata = np.searchsorted(np.quantile(strata, np.arange(1, _BANDS) / _BANDS), strata)
    strata = strata.astype(np.min_scalar_type(strata.max()))  # NumPy sorts small types by radix
    shuffled = generator(0, purpose).permutation(len(strata))
    by_class = shuffled[np.argsort(strata[shuffled], kind="stable")]
    return by_class, strata[by_class], sizes, places


def _all_differ(hashes: NDArray[np.uint64]) -> bool:
    return bool(np.diff(np.sort(hashes)).all())


def _hashes(table: Any) -> NDArray[np.uint64]:
    """pandas' own hash takes half as long as reading the file."""
    columns = [
        column.cat.codes.to_numpy() if column.dtype == "category" else column.to_numpy()
        for _, column in table.items()
    ]
    hashes, block = np.empty(len(table), np.uint64), 2**15
    for start in range(0, len(table), block):
        mixed = hashes[start : start + block]
        mixed[:] = 0
        for column in columns:
            mixed ^= (column[start : start + block] + 0.0).view(np.uint64)  # -0.0 becomes 0.0
            mixed ^= mixed >> 32
            mixed *= 0x9E3779B97F4A7C15
            mixed ^= mixed >> 29
    return hashes
