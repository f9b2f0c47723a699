"""How a table lies in its file, judged from the first rows: the separator, a title, the header."""

import csv
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tf1_scripts.lab.data.tables import cells

Row = list[str]
_ALIGNED = re.compile(r"\d {2,}[\d-]")  # numbers set in columns with spaces


class Layout(NamedTuple):
    titles: list[Row]
    header: Row | None
    start: int  # the count of rows above the data


def split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def separator_of(lines: Sequence[str]) -> str:
    """The one that gives most rows one width. Commas may be decimal, so they lose a tie."""
    is_aligned = all(_ALIGNED.search(line) for line in lines if line.strip())
    for separators in ";|," if is_aligned else "\t;|,", ": ":
        regular = {}
        for separator in separators:
            widths = [len(row) for row in split(lines, separator) if "".join(row).strip()]
            if widths and (usual := statistics.median_high(widths)) > 1 and widths[-1] > 1:
                regular[separator] = widths.count(usual) / len(widths)
        if regular:
            return max(regular, key=regular.__getitem__)
    return ","


def find(rows: Sequence[Row], header_row: int | None) -> Layout:
    """`rows` are tidy, and some have cells. A title has fewer than the table's rows."""
    used = [place for place, row in enumerate(rows) if any(row)]
    if header_row:
        return Layout(
            [rows[p] for p in used if p < header_row - 1], rows[header_row - 1], header_row
        )
    usual = statistics.median_high(length(rows[place]) for place in used)
    filled = statistics.median_high(_filled(rows[place]) for place in used)
    wide = [place for place in used if 2 * _filled(rows[place]) > filled]
    full = next((place for place in wide if length(rows[place]) >= usual), wide[0])
    for top in (full, wide[0]) if header_row is None else ():
        if _is_header(rows[top], [rows[place] for place in used if place > top]):
            return Layout([rows[place] for place in used if place < top], rows[top], top + 1)
    # With no header, a first row with many empty cells is told from a title by its numbers.
    start = next(place for place in used if place in wide or any(map(cells.marks, rows[place])))
    return Layout([rows[place] for place in used if place < start], None, start)


def column(rows: Sequence[Row], place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row)]


def length(row: Row) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell)


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    words = {place: cell for place, cell in enumerate(row) if cells.is_word(cell)}
    numbers = [cell for cell in row if cells.marks(cell)]
    for place in words:
        others = column(below, place)
        if sum(bool(cells.marks(cell)) for cell in others) > sum(map(cells.is_word, others)):
            return True
    if not numbers:
        recurring = sum(cell in column(below, place) for place, cell in words.items())
        return 2 * recurring < len(words)
    first = int(numbers[0]) if numbers[0].isdecimal() else -1
    counts = first in (0, 1) or first > 1800  # as pandas names columns, or years
    counts = counts and numbers == [str(first + step) for step in range(len(numbers))]
    names_label = any(len(word) > 1 and cells.LABEL_NAME.fullmatch(word) for word in words.values())
    return names_label or (counts and len(numbers) >= 4)
