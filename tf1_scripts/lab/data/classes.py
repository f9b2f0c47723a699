"""From labels as users write them to numbered classes."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data.found import listed

MAX_CLASSES = 10_000
_MANY = 20  # different numbers, beyond which a table's labels may well be amounts
_DECIMAL = re.compile(r"[+-]?\d+(?:[.,]\d+)?")
_WHOLE = re.compile(r"(-?\d+)[.,]0+")
_AS_NUMPY_SAVES = re.compile(r"-?\d\.\d+e[+-]\d+")


def word_key(word: str) -> str:
    """3 and 3.0 are one word, and so are Cat and cat. A and a are two, as are 1.1 and 1.10."""
    name = _name(word)
    return name.casefold() if len(name) > 1 else name


def number(
    parts: Sequence[Any], where: object, notes: list[str]
) -> tuple[tuple[str, ...], list[NDArray[np.int32]]]:
    """The names of the classes, numbers first and by value; and the class of each label."""
    distinct = [_distinct(labels) for labels in parts]
    if (most := max(len(labels) for labels, _ in distinct)) > MAX_CLASSES:
        raise UserError(
            f"{where}: {most:,} different labels are past the limit of {MAX_CLASSES:,} classes; "
            "if they are amounts, give explore.py --regression"
        )
    spellings: dict[str, set[str]] = {}
    for labels, _ in distinct:
        for label in labels:
            spellings.setdefault(word_key(label), set()).add(_name(label))
    keys = sorted(spellings, key=lambda key: (_value(key) is None, _value(key) or 0, key))
    if merged := [" = ".join(sorted(spellings[key])) for key in keys if len(spellings[key]) > 1]:
        notes.append(f"Read as one class: {listed(merged)}")
    numbers = {key: number for number, key in enumerate(keys)}
    return tuple(max(spellings[key]) for key in keys), [
        np.array([numbers[word_key(label)] for label in labels], np.int32)[places]
        for labels, places in distinct
    ]


def look_like_amounts(names: Sequence[str], count: int, *, of_images: bool) -> bool:
    values = [value for name in names if (value := _value(name)) is not None]
    if len(values) < len(names):
        return False
    many = max(_MANY, count / 2) if of_images else _MANY
    return len(values) > many or not all(value.is_integer() for value in values)


def amounts(labels: Any, where: object) -> NDArray[np.float64]:
    """The labels of a regression."""
    if labels.dtype.kind not in "buif":
        names, places = _distinct(labels)
        if words := [name for name in names if _value(_name(name)) is None]:
            raise UserError(f"--regression needs numbers, and {where} has the label {words[0]!r}")
        labels = np.array([_value(_name(name)) for name in names])[places]
    return labels.astype(np.float64)


def _distinct(labels: Any) -> tuple[list[str], NDArray[Any]]:
    if isinstance(labels, np.ndarray):
        values, places = np.unique(labels, return_inverse=True)
    else:
        places, values = labels.factorize()
    return list(map(str, values)), places


def _name(label: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", label).split())
    if _AS_NUMPY_SAVES.fullmatch(name):
        return f"{float(name):.15g}"
    return whole[1] if (whole := _WHOLE.fullmatch(name)) else name


def _value(name: str) -> float | None:
    return float(name.replace(",", ".")) if _DECIMAL.fullmatch(name) else None
