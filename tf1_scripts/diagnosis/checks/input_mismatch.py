"""Held-out or predicted inputs are scaled otherwise than those trained on."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure.meter import CHUNK, Meter
from tf1_scripts.diagnosis.measure.scores import Array, described, is_clearly_better
from tf1_scripts.diagnosis.watch.rows import Row, flat

_FAR = 20  # times the size of the training inputs, or that much smaller: no proof is needed
_APART = 0.4  # standard deviations between two means, or the log of a ratio of two spreads
_MIN_VALUES, _MIN_WIDTH = 100, 4
_MAX_COLUMNS = 200  # of a table, whose columns may each have a scale of their own
_FIX = "Prepare all inputs with the same code, and with the training rows' mean and spread."


def find(case: Case) -> Iterator[Slip]:
    meter, sets = case.meter, case.sets
    if not (meter and sets) or case.causes & {"split_mismatch", "bad_inputs"}:
        return
    inputs = slice(len(meter.layout.inputs))
    if any(part.dtype.kind not in "fu" for part in meter.rows[0][inputs]):
        return
    trained, reported = flat(meter.rows[:CHUNK], inputs), set()
    for found in [sets.held_out, *sets.others] if sets.held_out else ():
        rows = found.rows[:CHUNK]
        table = flat(rows, inputs)
        if not found.evaluation or table.shape != (len(rows), trained.shape[1]):
            continue
        # Another set may be an altered copy on purpose.
        cost = _cost(meter, rows, table, trained) if found is sets.held_out else ""
        if cost or _is_far(table, trained):
            reported.update(found.identities)
            message = f"{_ranges(table, trained)} {cost}{_FIX}"
            yield Slip(found.evaluation.place, message, spoils=found is sets.held_out)
    stored = case.training.evaluations.unlabelled.rows
    for evaluation in case.training.evaluations:
        keys = [key for key in evaluation.identities[:CHUNK] if key in stored]
        if keys and not evaluation.is_labelled and reported.isdisjoint(keys):
            table = flat([stored[key] for key in keys], inputs)
            if _is_far(table, trained):
                yield Slip(evaluation.place, f"{_ranges(table, trained)} {_FIX}", spoils=True)


def _is_far(table: Array, trained: Array) -> bool:
    if table.size < _MIN_VALUES or table.shape[1] < _MIN_WIDTH or not np.ptp(table):
        return False
    ratio = np.sqrt(np.square(table).mean() / np.square(trained).mean())
    return bool(ratio > _FAR or ratio < 1 / _FAR)


def _ranges(table: Array, trained: Array) -> str:
    here, there = (
        f"from {a.min():.3g} to {a.max():.3g} with a mean of {a.mean():.3g}"
        for a in (table, trained)
    )
    return f"The inputs here run {here}, and those trained on {there}."


def _cost(meter: Meter, rows: Sequence[Row], table: Array, trained: Array) -> str:
    """In words, if the rows do clearly better once they are brought to the training rows' scale."""
    as_they_are = None
    axis: Any
    for axis in (None, 0) if table.shape[1] <= _MAX_COLUMNS and len(table) >= 20 else (None,):
        mean, spread = trained.mean(axis), trained.std(axis)
        own_mean, own_spread = table.mean(axis), table.std(axis)
        apart = np.maximum(abs(own_mean - mean) / spread, abs(np.log(own_spread / spread)))
        if not np.any(
            np.isfinite(apart)
            & (apart > _APART + 3 / np.sqrt(len(table) if axis == 0 else table.size))
        ):
            continue
        standard = np.nan_to_num((table - own_mean) / own_spread, posinf=0, neginf=0)
        as_they_are = as_they_are or meter.score(rows)
        for sign in (1, -1) if axis is None else (1,):  # dark on light, or light on dark
            rescaled = meter.score(
                list(map(_refilled, rows, mean + sign * spread * standard, strict=True))
            )
            if is_clearly_better(rescaled, as_they_are):
                return (
                    f"{len(rows):,} of these rows get {described(as_they_are)}, and brought to "
                    f"that scale {described(rescaled)}. "
                )
    return ""


def _refilled(row: Row, values: Array) -> Row:
    """With `values` in the place of its first numbers."""
    parts = []
    for part in row:
        head, values = values[: part.size], values[part.size :]
        parts.append(head.reshape(part.shape).astype(part.dtype) if head.size else part)
    return tuple(parts)
