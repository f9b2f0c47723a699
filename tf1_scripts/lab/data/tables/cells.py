"""What the text of one cell stands for: nothing, a number, a date or a word."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# In a column of numbers. Among words, "None" and "-" are words like any other.
MISSING = frozenset(
    (
        *("", "NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "NULL", "null", "None", "none"),
        *("?", "-", "--", "\u2013", "\u2014", "."),
        *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
    )
)
LABEL_NAME = re.compile(r"labels?|target|class(es)?|category|digit|y|标签|类别", re.IGNORECASE)
_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?"
    r"|\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d\d"
    r"|[A-Za-z]{3,9}\.? \d\d?,? \d{4}).*"
)
_MEASURE = re.compile(r"\W{0,3}\d[\d.,]* ?[^\d\s]{0,8}\d?")  # 3 kg, <5, (12)


class Number(NamedTuple):
    value: float
    unit: str


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} '\u2019]\d{{3}})+|\d*"
    return re.compile(
        rf"(?P<sign>[+-]?)(?P<before>[$€£¥]?) ?(?P<minus>-?)(?=[{mark}]?\d)(?P<whole>{whole})"
        rf"(?:[{mark}](?P<fraction>\d*))?(?P<power>[eE][+-]?\d+)? ?(?P<after>[%$€£¥]?)"
    )


# Until the decimal mark is known, 1,234 is no number.
_NUMBERS = {"point": _pattern(".", ","), "comma": _pattern(",", "."), None: _pattern(".", "")}


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell.replace("\ufeff", "")).split())


def number(cell: str, decimal: str | None) -> Number | None:
    """Of a tidy cell. 12% is 0.12, as in a spreadsheet."""
    if not (parts := _NUMBERS[decimal].fullmatch(cell.replace("\u2212", "-"))):
        return None
    whole = re.sub(r"\D", "", parts["whole"])
    value = float(f"0{whole}.{parts['fraction'] or 0}{parts['power'] or ''}")
    value *= -1 if "-" in (parts["sign"], parts["minus"]) else 1
    unit = parts["before"] + parts["after"]
    return Number(value / 100 if unit == "%" else value, unit)


@functools.lru_cache(4096)
def marks(cell: str) -> frozenset[str]:
    """The decimal marks with which the cell is a number."""
    return frozenset(mark for mark in ("point", "comma") if number(cell, mark))


def is_word(cell: str) -> bool:
    return cell not in MISSING and not marks(cell)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell)) and not marks(cell)


def is_measure(cell: str) -> bool:
    return bool(_MEASURE.fullmatch(cell)) and not is_date(cell)


def decimal_mark(table: Iterable[str]) -> str | None:
    """The mark that cells such as 1.5 or 1,5 prove, if they prove just one."""
    proven = {mark for cell in table if len(marks(cell)) == 1 for mark in marks(cell)}
    return proven.pop() if len(proven) == 1 else None
