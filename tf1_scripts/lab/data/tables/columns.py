"""Which column of a table is the label, which are features, and which are of no use."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum

import numpy as np
import pandas as pd

from compat.errors import UserError
from tf1_scripts.lab.data.classes import word_key
from tf1_scripts.lab.data.found import listed
from tf1_scripts.lab.data.image_files import is_image
from tf1_scripts.lab.data.options import TableOptions
from tf1_scripts.lab.data.tables import cells
from tf1_scripts.lab.data.tables.table import Table, categories, choices, find

ID_NAME = re.compile(
    r"(?i:(.*[\W_]|image)?id|index|idx|no\.?|#|row|unnamed: 0)|.*[a-z]I[Dd]|.*(序号|编号|学号)"
)
ADVICE = ", or give the column to --categories or --drop"
_FEW = 20  # rows or words; fewer may all differ by chance
_LOOKED_AT = 1000  # cells, to tell what a column holds


class Kind(Enum):
    NUMBERS = "numbers"
    WORDS = "words"


class Useless(Enum):
    DROPPED = "as --drop asks"
    CONSTANT = "as empty or the same in every row"
    ROW_NUMBERS = "as only numbering the rows (or else give --keep)"
    NAMES = "as a different word in most rows (or else give --keep)"
    IMAGES = "as names of images (to learn from those, put them in a folder for each class)"
    DATES = "as dates (make numbers of them, such as the year)"


def named_label(names: Sequence[str]) -> str | None:
    """Amid the features, or beside one another, `class` and `y` may be features themselves."""
    alike = [name for name in names if cells.LABEL_NAME.fullmatch(name)]
    plain = [name for name in alike if name.lower() in ("label", "labels", "target", "标签")]
    if len(plain) == 1:
        return plain[0]
    others = [name for name in names if not ID_NAME.fullmatch(name) and name != "column 1"]
    return alike[0] if len(alike) == 1 and alike[0] in (others[0], others[-1]) else None


def no_label(table: Table) -> UserError:
    names = list(table.frame)
    return UserError(f"{table.where}: give --label the column to predict; {choices(names)}")


def named_by(option: str, options: TableOptions, names: Sequence[str], where: object) -> set[str]:
    return {find(names, wanted, f"--{option}", where) for wanted in getattr(options, option)}


def choose(
    table: Table, label: str | None, options: TableOptions, notes: list[str]
) -> dict[str, Kind]:
    """The features. This looks at no label."""
    names = list(table.frame)
    drop, keep, as_words = (
        named_by(option, options, names, table.where) for option in ("drop", "keep", "categories")
    )
    uses: dict[str, Kind | Useless] = {}
    for name in names:
        if name != label:
            uses[name] = Useless.DROPPED if name in drop else _use(table, name, keep, as_words)
    numbering = [name for name, use in uses.items() if use is Useless.ROW_NUMBERS]
    is_all = numbering and not any(isinstance(use, Kind) for use in uses.values())
    if is_all and not ID_NAME.fullmatch(numbering[-1]):  # such as x = 1, 2, 3 in a curve
        uses[numbering[-1]] = Kind.NUMBERS
    left_out = [
        f"Left out, {reason.value}: {listed(found)}"
        for reason in Useless
        if (found := [name for name, use in uses.items() if use is reason])
    ]
    if not (kinds := {name: use for name, use in uses.items() if isinstance(use, Kind)}):
        raise UserError(". ".join([f"{table.where}: has no column to learn from", *left_out]))
    notes += left_out
    return kinds


def take(table: Table, kinds: Mapping[str, Kind], advice: str = "") -> pd.DataFrame:
    """These columns, as floats and as categories that are spelt in one way."""
    if lacking := [name for name in kinds if name not in table.frame]:
        raise UserError(f"{table.where}: lacks the columns {listed(lacking)}")
    columns = {
        name: table.numbers(name, advice).astype(np.float64, copy=False)
        if kind is Kind.NUMBERS
        else _categories(table, name)
        for name, kind in kinds.items()
    }
    return pd.DataFrame(columns, table.frame.index, copy=False)


def _categories(table: Table, name: str) -> pd.Categorical:
    words = table.words(name)
    return categories(words.codes, [word_key(word) for word in words.categories])


def _use(table: Table, name: str, keep: set[str], as_words: set[str]) -> Kind | Useless:
    if name in as_words:
        return Kind.WORDS
    if table.is_text(name):
        words = table.words(name)
        filled = words[~words.categories.isin(cells.MISSING).take(words.codes)]
        some = [cells.tidy(cell) for cell in filled[:_LOOKED_AT]]
        if some and name not in keep and all(map(is_image, some)):
            return Useless.IMAGES
        many = len(set(some)) > _FEW // 2
        numbers = sum(bool(cells.marks(cell) or (many and cells.is_measure(cell))) for cell in some)
        if 2 * numbers < len(some) or (ID_NAME.fullmatch(name) and numbers < len(some)):
            if name in keep:
                return Kind.WORDS
            if 2 * sum(map(cells.is_date, some)) > len(some):
                return Useless.DATES
            if len(words.categories) > max(len(filled) / 2, min(_FEW, len(words) - 1)):
                return Useless.NAMES
            return Kind.WORDS if len(words.categories) > 1 else Useless.CONSTANT
    if name in keep:
        return Kind.NUMBERS
    values = table.numbers(name, ADVICE)
    if (values[:_LOOKED_AT] == values[0]).all() and (values == values[0]).all():
        return Useless.CONSTANT
    if np.isnan(values[0]) and np.isnan(values).all():
        return Useless.CONSTANT
    return Useless.ROW_NUMBERS if _numbers_rows(name, values) else Kind.NUMBERS


def _numbers_rows(name: str, values: np.ndarray) -> bool:
    first = values[:_LOOKED_AT]
    if not (first % 1 == 0).all() or len(np.unique(first)) <= len(first) / 2:
        return False
    distinct, count = len(pd.unique(values)), len(values)
    if ID_NAME.fullmatch(name):
        return distinct > count / 2
    if count < _FEW:
        return bool((np.diff(values) == 1).all())
    # No measure takes nearly every whole number of its range just once. Some rows may be deleted.
    return distinct == count and np.ptp(values) < 1.25 * count
