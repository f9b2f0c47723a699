"""A whole data set as it was read, from which any rows can be prepared for a network."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data import account, classes, formats, pixels, splitting
from tf1_scripts.lab.data.examples import Examples, Source, fingerprint
from tf1_scripts.lab.data.found import Found, listed
from tf1_scripts.lab.data.options import DataOptions, TableOptions
from tf1_scripts.lab.data.pixels import Pixels
from tf1_scripts.lab.data.preparation import Numbers, Preparation, fit_features
from tf1_scripts.lab.data.splitting import Rows

KNOWN = {"06b0d1f124c4e5fa": "MNIST", "ca3ab2a37f845e1b": "Fashion-MNIST"}
_already_read: ContextVar[dict[str, Dataset]] = ContextVar("already_read")


@dataclass(frozen=True, eq=False)
class Dataset:
    inputs: Any  # uint8 images, or a DataFrame of floats and categories
    targets: NDArray[Any]  # int32 classes from 0, or float64 amounts
    groups: Rows  # equal examples have equal numbers
    train: Rows
    test: Rows
    origins: tuple[str, str]  # of those two; each completes "1,000 ..."
    label: str
    class_names: tuple[str, ...]  # none in a regression
    whites: dict[str, float]
    source: Source
    account: tuple[str, ...]

    @property
    def is_table(self) -> bool:
        return not isinstance(self.inputs, np.ndarray)

    @property
    def noun(self) -> str:
        return "rows" if self.is_table else "images"

    def hold_out(self, rows: Rows, count: int) -> tuple[Rows, Rows]:
        kept, held = splitting.hold_out(self.targets[rows], self.groups[rows], count)
        return rows[kept], rows[held]

    def fold(self, rows: Rows, count: int, number: int) -> tuple[Rows, Rows]:
        """Of `count` folds of these rows: all but fold `number`, from 1; and that one."""
        held = splitting.folds(self.targets[rows], self.groups[rows], count) == number
        return rows[~held], rows[held]

    def fit(self, rows: Rows) -> Preparation:
        """Learns the scaling, the categories and the filling from these rows alone."""
        features = fit_features(self.inputs, rows) if self.is_table else ()
        target = None if self.class_names else Numbers.fit(self.label, self.targets[rows])
        return Preparation(features, self.whites, target)

    def examples(self, rows: Rows, preparation: Preparation, origin: str) -> Examples:
        targets, numbers = self.targets[rows], None
        if preparation.target:
            targets = preparation.target.scaled(targets).astype(np.float32)
        if self.is_table:
            inputs, numbers = preparation.inputs(self.inputs, rows), self.inputs.index.values[rows]
        else:
            inputs = self.inputs[splitting.as_index(rows)]
        outputs = len(self.class_names) or 1
        about = self.source, origin, self.class_names, self.account, preparation
        return Examples(inputs, targets, outputs, *about, numbers)


@contextmanager
def read_once() -> Iterator[None]:
    """For the length of one command. A notebook's next must see the files as they then are."""
    with _already_read.set({}):
        yield


def load(options: DataOptions) -> Dataset:
    options = TableOptions.of(options)
    known = _already_read.get({})
    if (key := repr(options)) not in known:
        known[key] = _assemble(formats.read(options), options)
    return known[key]


def _assemble(found: Found, options: TableOptions) -> Dataset:
    parts = [found.splits[split] for split in ("train", "val", "test") if split in found.splits]
    where = " and ".join(dict.fromkeys(part.where for part in parts))
    notes, whites = list[str](), dict[str, float]()
    if of_images := isinstance(parts[0].inputs, Pixels):
        whites = pixels.whites([part.inputs for part in parts], where, notes)
        inputs = _joined_images([pixels.as_bytes(p.inputs, whites) for p in parts], where, notes)
    else:
        inputs = _joined_tables([part.inputs for part in parts])
    names, targets = _targets([part.labels for part in parts], where, options, notes)
    if names and found.label and not options.classes:
        _refuse_amounts(names, len(targets), where, of_images)
    groups, noun = splitting.copies(inputs), "images" if of_images else "rows"

    if len(parts) > 1:
        # Of three sets the first two are joined, so that every set gets its validation split alike.
        train, test = np.split(np.arange(len(targets)), [len(targets) - len(parts[-1].labels)])
        trained_on = " and ".join(part.where for part in parts[:-1])
        origins = f"{noun} of {trained_on}", f"{noun} of {parts[-1].where}"
        if names and len(unseen := np.setdiff1d(targets[test], targets[train])):
            raise UserError(
                f"the test labels {listed((repr(names[n]) for n in unseen), 10)} never occur in "
                f"{trained_on}, whose labels are "
                f"{listed((repr(names[n]) for n in np.unique(targets[train])), 10)}"
            )
        split = account.given_split(groups, train, test, origins)
    else:
        train, test = splitting.hold_out(targets, groups, max(1, len(targets) // 5))
        share = "a fifth of each class" if names else "a fifth"
        origins = f"{noun} of {where}", f"{noun} held out from {where}, {share}"
        split = account.made_split(groups, train, test, share)

    digest = _fingerprint(inputs, targets, len(names), train, test)
    kind = f"{len(names)} classes" if names else "a regression"
    name = f"your {'images' if of_images else 'table'}, {kind}" if found.files else where
    source = Source(KNOWN.get(digest, name), digest)
    label = found.label or "label"
    lines = [
        *account.features(inputs),
        account.labels(found.label, names, targets),
        *notes,
        *found.notes,
        split,
    ]
    told = account.headed(f"{account.size(inputs)} from {KNOWN.get(digest, where)}", lines)
    return Dataset(
        inputs, targets, groups, train, test, origins, label, names, whites, source, told
    )


def _targets(
    labels: list[Any], where: str, options: TableOptions, notes: list[str]
) -> tuple[tuple[str, ...], NDArray[Any]]:
    if options.regression:
        names, parts = (), [classes.amounts(part, where) for part in labels]
    else:
        names, parts = classes.number(labels, where, notes)  # type: ignore[assignment]
    targets = np.concatenate(parts)
    if (targets == targets[0]).all():
        only = names[0] if names else targets[0]
        raise UserError(f"every example of {where} has the label {only}; two are needed")
    return names, targets


def _refuse_amounts(names: tuple[str, ...], count: int, where: str, of_images: bool) -> None:
    if classes.look_like_amounts(names, count, of_images=of_images):
        raise UserError(
            f"{where}: its labels are {len(names):,} different numbers, from {names[0]} to "
            f"{names[-1]}; give explore.py --regression if they are amounts, or else --classes"
        )


def _joined_images(
    arrays: list[NDArray[np.uint8]], where: str, notes: list[str]
) -> NDArray[np.uint8]:
    if any(array.ndim == 4 for array in arrays) and all(map(pixels.is_grey, arrays)):
        arrays = [array[..., 0] if array.ndim == 4 else array for array in arrays]
        notes.append("The images are saved in colour, but are all grey")
    if len({array.shape[1:] for array in arrays}) > 1:
        raise UserError(f"{where} differ in size: {listed(map(account.size, arrays))}")
    images = np.empty((sum(map(len, arrays)), *arrays[0].shape[1:]), np.uint8)
    if not np.concatenate(arrays, out=images).any():
        raise UserError(f"every pixel of {where} is black")
    return images


def _joined_tables(parts: list[Any]) -> Any:
    if len(parts) == 1:
        return parts[0]
    import pandas as pd

    words = parts[0].select_dtypes("category")
    return pd.concat(parts).astype(dict.fromkeys(words, "category"))


def _fingerprint(inputs: Any, targets: NDArray[Any], count: int, train: Rows, test: Rows) -> str:
    targets = targets.astype(np.min_scalar_type(count - 1)) if count else targets
    if isinstance(inputs, np.ndarray):
        sides = map(splitting.as_index, (train, test))
        return fingerprint(*(array[rows] for rows in sides for array in (inputs, targets)))
    digest = xxhash.xxh3_64()
    for _, column in inputs.items():
        values = column.cat.codes if column.dtype == "category" else column
        digest.update(np.ascontiguousarray(values))
    return fingerprint(np.frombuffer(digest.digest(), np.uint8), targets, test)
