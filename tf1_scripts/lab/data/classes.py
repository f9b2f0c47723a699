"""From labels as users write them to numbered classes, and holding out a share of each."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data.examples import Examples, Source, fingerprint
from tf1_scripts.lab.data.pixels import Labelled
from tf1_scripts.lab.train.seeds import generator

KNOWN = {"06b0d1f124c4e5fa": "MNIST", "ca3ab2a37f845e1b": "Fashion-MNIST"}
MAX_CLASSES = 10_000

Key = tuple[bool, float, str]  # numbers by value, then names


def as_examples(train: Labelled, test: Labelled | None) -> tuple[Examples, Examples]:
    """Class n is the n-th smallest label. With no test set, a fifth of the images is held out."""
    names, targets = _number([train, test] if test else [train])
    if len(names) < 2:
        raise UserError(f"every image of {train.where} has the label {names[0]}; two are needed")
    if test:
        images = [train.images, test.images]
        origins = [f"images of {train.where}", f"images of {test.where}"]
    else:
        rows = hold_out(targets[0], max(1, len(train.labels) // 5))
        images, targets = [train.images[r] for r in rows], [targets[0][r] for r in rows]
        origins = [
            f"images of {train.where}",
            f"images held out from {train.where}, a fifth of each class",
        ]
    if len(unseen := np.setdiff1d(targets[1], targets[0])):
        raise UserError(
            f"the test labels {_listed(names[n] for n in unseen)} never occur in {train.where}, "
            f"whose labels are {_listed(names[n] for n in np.unique(targets[0]))}"
        )
    images = _in_common_form(images)
    if images[0].shape[1:] != images[1].shape[1:]:
        shapes = " and ".join("x".join(map(str, part.shape[1:])) for part in images)
        raise UserError(f"the {origins[0]} and the {origins[1]} differ in size: {shapes}")
    small = np.min_scalar_type(len(names) - 1)
    digest = fingerprint(images[0], targets[0].astype(small), images[1], targets[1].astype(small))
    source = Source(KNOWN.get(digest, f"your images, {len(names)} classes"), digest)
    first, second = (
        Examples(inputs, classes, len(names), source, origin, names)
        for inputs, classes, origin in zip(images, targets, origins, strict=True)
    )
    return first, second


def hold_out(targets: NDArray[Any], count: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows to keep, and `count` to hold out: of each class its share, the same in every run."""
    shuffled = generator(0, "hold out").permutation(len(targets))
    by_class = shuffled[np.argsort(targets[shuffled], kind="stable")]
    sizes = np.bincount(targets)
    rank = np.arange(len(targets)) - np.repeat(sizes.cumsum() - sizes, sizes)
    # Each class is spread evenly from 0 to 1, so that any start of the order is a fair share.
    order = by_class[np.argsort((rank + 0.5) / np.repeat(sizes, sizes), kind="stable")]
    return np.sort(order[count:]), np.sort(order[:count])


def _number(parts: list[Labelled]) -> tuple[tuple[str, ...], list[NDArray[np.int32]]]:
    """The names of the classes, and the class of each image."""
    distinct = [np.unique(part.labels, return_inverse=True) for part in parts]
    if (most := max(len(labels) for labels, _ in distinct)) > MAX_CLASSES:
        raise UserError(f"{parts[0].where}: {most:,} labels are past the limit of {MAX_CLASSES:,}")
    spelt = [[_identify(str(label)) for label in labels] for labels, _ in distinct]
    names = dict(sorted(pair for pairs in spelt for pair in pairs))
    numbers = {key: number for number, key in enumerate(names)}
    return tuple(names.values()), [
        np.array([numbers[key] for key, _ in pairs], np.int32)[places]
        for pairs, (_, places) in zip(spelt, distinct, strict=True)
    ]


def _identify(label: str) -> tuple[Key, str]:
    """3 and 3.0 are one class, and so are Cat and cat. The letters A and a are two."""
    name = unicodedata.normalize("NFC", label.strip())
    with suppress(ValueError):
        if "_" not in name and np.isfinite(value := float(name)):
            return (False, value, ""), f"{value:.15g}"
    return (True, 0, name.casefold() if len(name) > 1 else name), name


def _in_common_form(parts: list[NDArray[np.uint8]]) -> list[NDArray[np.uint8]]:
    """Grey that was saved as colour is grey, and black and white saved as 0 and 1 is 0 and 255."""
    if all(p.ndim == 3 or all((p[..., 0] == p[..., c]).all() for c in (1, 2)) for p in parts):
        parts = [part[..., 0] if part.ndim == 4 else part for part in parts]
    if all(part.max() <= 1 for part in parts):
        parts = [part * np.uint8(255) for part in parts]
    return [np.ascontiguousarray(part) for part in parts]


def _listed(names: Iterable[str]) -> str:
    quoted = [repr(name) for name in names]
    return ", ".join(quoted if len(quoted) <= 10 else [*quoted[:5], "...", quoted[-1]])
