"""Chooses the held-out rows: those the script evaluated, or else the loader's unused splits."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.measure.scores import noise
from tf1_scripts.diagnosis.watch import rows
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.diagnosis.watch.training import CLEAN, Training

_PROBES = 2_000  # rows that stand for a whole set


class Split(NamedTuple):
    columns: rows.Columns
    keys: list[int]


class HeldOut(NamedTuple):
    rows: list[rows.Row]
    origin: str
    is_whole: bool = True


def splits(training: Training, loaded: Any) -> dict[str, Split]:
    """The loader's splits, in the shapes and types that the model is fed."""
    layout, example = training.layout, next(iter(training.train_rows.rows.values()), ())
    if not (loaded and layout and len(layout.inputs) == 1 and 0 < len(example) <= 2):
        return {}
    found = {}
    for name, split in loaded._asdict().items():
        arrays = [np.asarray(array) for array in (split.images, split.labels)[: len(example)]]
        if [array[:1].size for array in arrays] == [part.size for part in example]:
            columns = [
                array.reshape(-1, *part.shape).astype(part.dtype, copy=False)
                for array, part in zip(arrays, example, strict=True)
            ]
            found[name] = Split(columns, layout.fingerprints(columns))
    return found


def choose(meter: Meter, loader: dict[str, Split]) -> HeldOut:
    training = meter.training
    fed, origin = training.other_rows, "the script's own evaluations"
    mixed = {key for key, found in training.evaluations.items() if not training.is_clean(found)}
    clean: dict[object, list[int]] = {}
    for key in fed.rows:
        if fed.sources[key] not in mixed:
            clean.setdefault(fed.sources[key], []).append(key)
    if clean:
        sets = _without_originals(meter, list(clean.values()))
        return HeldOut(fed.shuffled(key for keys in sets for key in keys), origin, fed.is_whole)
    if unused := _unused(training, loader):
        return unused
    if fed.rows:
        return HeldOut(fed.shuffled(), f"{origin}, less those trained on", fed.is_whole)
    if any(map(training.is_clean, training.evaluations.values())):
        raise NoGap("the rows that it did not train on were never fed with their labels")
    raise NoGap("it fed no held-out rows to the placeholders that it trains with")


def _without_originals(meter: Meter, sets: list[list[int]]) -> list[list[int]]:
    """A script that trains on altered copies may evaluate the originals, which only look new.

    They give themselves away by scoring clearly better than another of its sets.
    """
    training = meter.training
    if len(sets) == 1 or training.rows_fed > 2 * len(training.trained):
        return sets
    scored = []
    for keys in sets:
        with suppress(NoGap):
            scored.append((keys, meter.final(training.other_rows.shuffled(keys)[:_PROBES]).losses))
    worst = max((losses for _, losses in scored), key=np.mean, default=np.zeros(1))
    return [
        keys for keys, losses in scored if not worst.mean() - losses.mean() > noise(worst, losses)
    ] or sets


def _unused(training: Training, loader: dict[str, Split]) -> HeldOut | None:
    stored = training.train_rows.rows
    agree = [
        np.array_equal(stored[key][-1], columns[-1][i])
        for columns, keys in loader.values()
        for i, key in [pair for pair in enumerate(keys) if pair[1] in stored][:_PROBES]
    ]
    # If the script changes images or labels before it feeds them, we cannot do the same.
    if not agree or np.mean(agree) < 1 - CLEAN:
        return None
    sample, names = rows.Sample(), []
    for name, (columns, keys) in loader.items():
        if name != "train" and training.trained.share_of(keys) < CLEAN / 10:
            sample.add(keys, columns, training.trained.lacked(keys))
            names.append(name)
    if not names and (split := loader.get("train")) and not training.trained.share_of(split.keys):
        sample.add(split.keys, split.columns, range(len(split.keys)))
        names.append("train")
    origin = f"the loader's unused {' and '.join(names)} images"
    return HeldOut(sample.shuffled(), origin, sample.is_whole) if sample.rows else None
