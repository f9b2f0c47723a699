"""A table in memory, which can say where in its file a bad cell is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data.found import listed
from tf1_scripts.lab.data.tables import cells

MAX_NUMBER = 1e100  # its square is still finite


def unnamed(place: int) -> str:
    return f"column {place + 1}"


def find(names: Sequence[str], wanted: str, option: str, where: object) -> str:
    """The column that an option names, in any letter case or by its number."""
    wanted = cells.tidy(wanted)
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    if wanted in names or len(alike) == 1:
        return wanted if wanted in names else alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise UserError(f"{option}: {where} has no column {wanted!r}; {choices(names)}")


def choices(names: Sequence[str]) -> str:
    if list(names) == [unnamed(place) for place in range(len(names))]:
        return f"it shows no header (see --header-row), so give a number from 1 to {len(names)}"
    return f"there are {listed(names)}"


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # by the file's row numbers; each column is numbers or Categorical text
    where: str
    decimal: str | None = None
    _checked: dict[str, NDArray[Any]] = field(default_factory=dict)
    _words: dict[str, pd.Categorical] = field(default_factory=dict)

    @classmethod
    def of_array(cls, array: NDArray[Any], where: str) -> Table:
        names = [unnamed(place) for place in range(array.shape[1])]
        numbers = array if array.dtype.kind in "uif" else array.astype(np.uint8)
        return cls(pd.DataFrame(numbers, pd.RangeIndex(1, len(array) + 1), names), where)

    def __getitem__(self, rows: NDArray[np.bool_]) -> Table:
        return self if rows.all() else Table(self.frame[rows], self.where, self.decimal)

    def fault(self, rows: NDArray[np.bool_], message: str) -> UserError:
        """For the first of these rows."""
        return UserError(f"{self.where}:{self.frame.index[rows.argmax()]}: {message}")

    def is_text(self, name: str) -> bool:
        return isinstance(self.frame[name].dtype, pd.CategoricalDtype)

    def words(self, name: str) -> pd.Categorical:
        """The column as text. An empty cell is ""."""
        if name not in self._words:
            codes, words = self.frame[name].array.factorize()
            self._words[name] = categories(codes, [str(word).strip() for word in words])
        return self._words[name]

    def numbers(self, name: str, advice: str = "") -> NDArray[Any]:
        """An empty cell is NaN."""
        if name in self._checked:
            return self._checked[name]
        values = self._parsed(name, advice) if self.is_text(name) else self.frame[name].to_numpy()
        if values.dtype.kind == "f" and len(values):
            largest = max(float(np.fmax.reduce(values)), -float(np.fmin.reduce(values)))
            if largest > MAX_NUMBER:
                raise self.fault(np.abs(values) == largest, f"{name} holds {largest}; correct it")
        self._checked[name] = values
        return values

    def _parsed(self, name: str, advice: str) -> NDArray[np.float64]:
        column, units = self.words(name), set()
        values = np.full(len(column.categories), np.nan)
        for code in pd.unique(column.codes):  # from the top of the file down
            if (cell := cells.tidy(column.categories[code])) in cells.MISSING:
                continue
            if number := cells.number(cell, self.decimal):
                values[code] = number.value
                units |= {number.unit} if number.value else set()
                if len(units) <= 1:
                    continue
                why = "in another unit than the cells above it; correct it"
            elif cells.marks(cell):
                why = "and its decimal mark is in doubt; give --decimal point or --decimal comma"
            else:
                why = f"which is not a number; correct it{advice}"
            raise self.fault(column.codes == code, f"{name} holds {cell[:40]!r}, {why}")
        return values[column.codes]


def categories(codes: NDArray[Any], names: Sequence[str]) -> pd.Categorical:
    """Equal names become one category, and the code -1 becomes ""."""
    empty = [""] if (codes < 0).any() else []
    merged, distinct = pd.factorize(pd.Index([*names, *empty], dtype=str), sort=True)
    merged = merged.astype(np.min_scalar_type(-len(distinct) - 1))
    return pd.Categorical.from_codes(merged.take(codes), distinct, validate=False)
