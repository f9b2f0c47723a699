"""Tables with the pixels of an image in each row, as Kaggle keeps MNIST."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data import pixels
from tf1_scripts.lab.data.folders import natural
from tf1_scripts.lab.data.pixels import Pixels
from tf1_scripts.lab.data.tables import cells, columns
from tf1_scripts.lab.data.tables.table import Table

_PIXEL = re.compile(r"(pixel|pix|px)[\W\d_]+|\d+x\d+", re.IGNORECASE)
_PLACE = re.compile(r"(\d+)x(\d+)", re.IGNORECASE)  # a pixel's row and column, as in 28x28


def candidates(names: Sequence[str], label: str | None) -> list[str]:
    """The columns that would be the pixels, in their order."""
    stems = {name: re.sub(r"\d+", "0", name) for name in names if name != label}
    for stem, count in Counter(stems.values()).most_common(1):
        if 2 * count > len(stems) and "0" in stem:  # a tool may have reordered them
            return sorted((name for name in stems if stems[name] == stem), key=natural)
    return [name for name in stems if not columns.ID_NAME.fullmatch(name)]


def hold_images(table: Table, names: Sequence[str]) -> bool:
    """By their names, or else by what they hold."""
    if not names or not (_shape(names) or pixels.is_square(len(names))):
        return False
    if all(map(_PIXEL.fullmatch, names)):
        return True
    first = table.frame.iloc[: pixels.LOOKED_AT][list(names)]
    return pixels.look_like_images(
        first.select_dtypes("number").reindex(columns=names).to_numpy(float)
    )


def label_at_an_end(table: Table, names: Sequence[str]) -> str:
    """The end of the rows whose values can be labels, where the other's cannot."""
    counts = {name: table.words(name).value_counts() for name in (names[0], names[-1])}
    for test in _are_words, lambda values: len(values) > 1, _look_numbered:
        if len(passing := [name for name, values in counts.items() if test(values)]) == 1:
            return passing[0]
    raise UserError(
        f"{table.where}: either end of a row may be its label; "
        f"give --label 1 or --label {len(table.frame.columns)}"
    )


def take(table: Table, names: Sequence[str]) -> Pixels:
    flat, shape = values(table, names), _shape(names)
    return Pixels.of(flat.reshape(-1, *shape) if shape else pixels.as_squares(flat, table.where))


def values(table: Table, names: Sequence[str]) -> NDArray[Any]:
    """[rows, pixels]."""
    if lacking := [name for name in names if name not in table.frame]:
        raise UserError(f"{table.where}: lacks the column {lacking[0]}")
    found = [table.numbers(name) for name in names]
    for name, column in zip(names, found, strict=True):
        if column.dtype.kind == "f" and (empty := np.isnan(column)).any():
            raise table.fault(empty, f"{name} is empty, where a pixel should be")
    return np.stack(found).T if found else np.zeros((len(table.frame), 0))


def _shape(names: Sequence[str]) -> tuple[int, int] | None:
    place = _PLACE.fullmatch(names[-1])
    fits = place and int(place[1]) * int(place[2]) == len(names)
    return (int(place[1]), int(place[2])) if place and fits else None


def _are_words(counts: Any) -> bool:
    return all(map(cells.is_word, counts.index))


def _look_numbered(counts: Any) -> bool:
    """Classes count up in whole numbers. A corner pixel is mostly blank, or goes up to 255."""
    numbers = [number.value for cell in counts.index if (number := cells.number(cell, None))]
    dense = bool(numbers) and max(numbers) < min(200, 2 * len(numbers) + 1)
    return dense and all(n.is_integer() for n in numbers) and counts.max() < 0.9 * counts.sum()
