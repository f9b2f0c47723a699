"""Chooses the held-out rows: those the script evaluated, or else the loader's unused splits."""

from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.diagnosis.watch import rows
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.diagnosis.watch.training import CLEAN, Training

_PROBES = 2_000  # rows of a split that show whether its labels are fed as the loader gives them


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
    if not (loaded and layout and len(layout.inputs) == 1 and example):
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


def choose(training: Training, loader: dict[str, Split]) -> HeldOut:
    fed, origin = training.other_rows, "the script's own evaluations"
    if clean := set(training.held_out(only_clean=True)):
        if "train" in loader and not any(
            training.trained.share_of(s.keys) for s in loader.values()
        ):
            # It trains on altered copies, so the untouched training images only look new.
            clean = clean.difference(loader["train"].keys) or clean
        return HeldOut(fed.shuffled(clean), origin, fed.is_whole)
    if unused := _unused(training, loader):
        return unused
    if fed.rows:
        return HeldOut(fed.shuffled(), origin, fed.is_whole)
    if any(map(training.is_clean, training.evaluations.values())):
        raise NoGap("the rows that it did not train on were never fed with their labels")
    raise NoGap("it fed no held-out rows to the placeholders that it trains with")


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
            sample.add(keys, columns, (i for i, k in enumerate(keys) if training.trained.lacks(k)))
            names.append(name)
    if not names and (split := loader.get("train")) and not training.trained.share_of(split.keys):
        sample.add(split.keys, split.columns, range(len(split.keys)))
        names.append("train")
    origin = f"the loader's unused {' and '.join(names)} images"
    return HeldOut(sample.shuffled(), origin, sample.is_whole) if sample.rows else None
