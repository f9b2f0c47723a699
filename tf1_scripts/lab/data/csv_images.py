"""A table with a label and an image's pixels in each row, as Kaggle and spreadsheets save it."""

import csv
import gzip
import io
import json
import re
import statistics
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.idx import GZIP_MAGIC
from tf1_scripts.lab.data import pixels
from tf1_scripts.lab.data.folders import natural
from tf1_scripts.lab.data.pixels import Labelled

MAX_FILE_BYTES = 2**33
MAX_LINE = 2**21  # characters; a colour image of 128x128 has 200,000
_HEAD = 30  # the rows from which the layout is judged
_CHUNK = 2**20  # cells parsed at once
_LABEL = re.compile(r"labels?|class(es)?|target|category|digit|y")
_ROW_NUMBER = re.compile(r"|(image.?)?id|index|unnamed: 0")
_MISSING = re.compile(r"#?[Nn]/[Aa]|NULL|#[A-Z/0]+[!?]")
_PLACE = re.compile(r"(\d+)x(\d+)")  # a pixel's name, as in 28x28
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


class _Line(NamedTuple):
    number: int
    text: str


class _Layout(NamedTuple):
    separator: str | None  # None is any run of spaces
    header: list[str] | None
    first_line: int  # the number of the first that holds an image
    width: int


def read(path: Path) -> Labelled | None:
    """None if the rows have pixels alone, as in a competition's test file."""
    lines = _lines(path)
    head = list(islice(lines, _HEAD))
    if not (layout := _layout(head)):
        raise UserError(f"{path}: is not a table with a label and pixels in each row")
    columns = _pixel_columns(layout)
    named = _named_label(layout, columns, path)
    if named is None and pixels.is_square(len(columns)):
        return None
    if named is None:
        ends = [_end_column(path, layout, column) for column in (columns[0], columns[-1])]
        named = columns.pop(_label_end(ends, path))
    labels: list[str] = []
    chunks = _chunks(_rows(chain(head, lines), layout), layout, columns, named, labels, path)
    flat = pixels.as_bytes(chunks, path)
    if (odd := _odd_label(labels)) is not None:
        line = next(islice(_rows(_lines(path), layout), labels.index(odd), None))
        raise UserError(f"{path}:{line.number}: the label {odd[:20]!r} is not a class; correct it")
    place = layout.header and _PLACE.fullmatch(layout.header[columns[-1]])
    if place and int(place[1]) * int(place[2]) == len(columns):
        images = flat.reshape(-1, int(place[1]), int(place[2]))
    else:
        images = pixels.as_squares(flat, path)
    return Labelled(images, np.array(labels), path.name)


def holds_pixels(path: Path) -> bool:
    """Tells a table of images from the lists and notes that lie beside it."""
    with suppress(UserError):
        layout = _layout(list(islice(_lines(path), _HEAD)))
        return bool(layout and layout.width >= 16)
    return path.suffix.lower() != ".txt"  # reading it will say what is wrong


def _lines(path: Path) -> Iterator[_Line]:
    """Those that are not empty."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path}: is past the limit of {MAX_FILE_BYTES:,} bytes")
        with path.open("rb") as file:
            stream: Any = gzip.GzipFile(fileobj=file) if file.peek()[:2] == GZIP_MAGIC else file
            text = io.TextIOWrapper(
                stream, json.detect_encoding(stream.peek(4)), "backslashreplace"
            )
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE), ""), 1):
                if len(line) == MAX_LINE:
                    raise UserError(
                        f"{path}:{number}: is past the limit of {MAX_LINE:,} characters"
                    )
                if line := line.rstrip(",;|\t\n\xa0\x1a ").replace("\ufeff", ""):
                    yield _Line(number, line)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"{path}: cannot be read ({error})") from None


def _cells(text: str, separator: str | None) -> list[str]:
    if separator is None:
        return text.split()
    try:
        return [
            cell.strip()
            for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error:  # a cell too long to be a label or a pixel
        return [text]


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        return float(cell.replace(",", "."))
    return None


def _layout(head: list[_Line]) -> _Layout | None:
    """Titles and notes may stand above the first row of numbers, and a header just above it."""
    longest = max((line.text for line in head[-20:]), key=len, default="")
    separator = next((mark for mark in "\t;|,:" if longest.count(mark) >= 3), None)
    table = [_cells(line.text, separator) for line in head]
    width = statistics.median_high(map(len, table[-10:])) if table else 0
    header = None
    for line, cells in zip(head, table, strict=True):
        numbers = [number for cell in cells if (number := _number(cell)) is not None]
        counting = len(numbers) >= 16 and numbers[0] <= 1 and set(np.diff(numbers)) == {1}
        if 2 * len(numbers) > len(cells) > 3 and (header or not counting):
            return _Layout(separator, header, line.number, len(header or []) or width)
        if 2 * len(cells) > width > 3:
            header = [cell.lstrip("# ").lower() for cell in cells]
    return None


def _rows(lines: Iterator[_Line], layout: _Layout) -> Iterator[_Line]:
    for number, text in lines:
        if number >= layout.first_line and text.strip('",;|\t '):
            if layout.separator != "," and "," in text:
                text = _DECIMAL_COMMA.sub(".", text)
            yield _Line(number, text)


def _pixel_columns(layout: _Layout) -> list[int]:
    """Pixels have numbers in their names. With no names to go by, the label is among these."""
    if not layout.header:
        return list(range(layout.width))
    names = {
        column: name
        for column, name in enumerate(layout.header)
        if not (_ROW_NUMBER.fullmatch(name) or _LABEL.fullmatch(name))
    }
    numbered = [column for column, name in names.items() if re.search(r"\d", name)]
    if len({re.sub(r"\d+", "", names[column]) for column in numbered}) == 1:
        numbered.sort(key=lambda column: natural(names[column]))  # a tool may have reordered them
    return numbered or list(names)


def _named_label(layout: _Layout, pixel_columns: list[int], path: Path) -> int | None:
    taken = set(pixel_columns)
    others = {
        column: name
        for column, name in enumerate(layout.header or [])
        if column not in taken and not _ROW_NUMBER.fullmatch(name)
    }
    for pattern in "label", _LABEL, ".*":
        found = [column for column, name in others.items() if re.fullmatch(pattern, name)]
        if len(found) == 1:
            return found[0]
    if others:
        names = ", ".join(map(repr, islice(others.values(), 5)))
        raise UserError(f"{path}: of the columns {names}, name just one label")
    return None


def _end_column(path: Path, layout: _Layout, column: int) -> Counter[str]:
    """How often each value occurs in a column at one end of the rows."""
    cut = str.split if column < layout.width / 2 else str.rsplit
    place = column if column < layout.width / 2 else column - layout.width
    pieces = (
        cut(row.text, layout.separator, abs(place) + 1) for row in _rows(_lines(path), layout)
    )
    return Counter(cells[place].strip('" ') for cells in pieces if len(cells) > abs(place))


def _label_end(ends: list[Counter[str]], path: Path) -> int:
    """0 or -1: the end of the rows whose values can be labels, where the other's cannot."""
    tests: list[Callable[[Counter[str]], bool]] = [
        lambda values: all(_number(value) is None for value in values),
        lambda values: len(values) > 1,
        _looks_numbered,
    ]
    for test in tests:
        if test(ends[0]) != test(ends[1]):
            return 0 if test(ends[0]) else -1
    raise UserError(f"{path}: either end of a row may be its label; add a header that names label")


def _looks_numbered(values: Counter[str]) -> bool:
    """Classes count up in whole numbers. A corner pixel is mostly blank, or goes up to 255."""
    numbers = [number for value in values if (number := _number(value)) is not None]
    dense = bool(numbers) and max(numbers) < min(200, 2 * len(numbers) + 1)
    whole = all(number.is_integer() for number in numbers)
    return dense and whole and max(values.values()) < 0.9 * values.total()


def _odd_label(labels: list[str]) -> str | None:
    """A missing value, a fraction, or a word among labels that are nearly all numbers."""
    counts = Counter(labels)
    numbers = {label: number for label in counts if (number := _number(label)) is not None}
    numbered = sum(counts[label] for label in numbers) > 0.95 * len(labels)
    for label in counts:
        fits = numbers[label].is_integer() if label in numbers else not numbered
        if not fits or _MISSING.fullmatch(label):
            return label
    return None


def _chunks(
    rows: Iterator[_Line],
    layout: _Layout,
    columns: list[int],
    label: int,
    labels: list[str],
    path: Path,
) -> Iterator[NDArray[Any]]:
    """The pixels, a few rows at a time. The rows' labels are added to `labels`."""

    def keep_label(cell: str) -> int:
        labels.append(cell.strip())
        return 0 if labels[-1] else -1

    unused = set(range(layout.width)) - set(columns)
    converters: dict[Any, Any] = dict.fromkeys(unused, lambda cell: 0) | {label: keep_label}
    while chunk := list(islice(rows, _CHUNK // layout.width + 1)):
        fractions = any("." in row.text for row in chunk)  # whole numbers parse far faster
        try:
            table = np.loadtxt(
                [row.text for row in chunk],
                np.float32 if fractions else np.int32,
                comments=None,
                delimiter=layout.separator,
                converters=converters,
                quotechar='"',
                ndmin=2,
            )
            shaped = table.shape == (len(chunk), layout.width)
            sound = shaped and 0 <= table.min() <= table.max() <= 255
        except ValueError, IndexError:
            sound = False
        if not sound:
            raise _first_fault(chunk, layout, columns, label, path)
        yield table.take(columns, axis=1)


def _first_fault(
    chunk: list[_Line], layout: _Layout, columns: list[int], label: int, path: Path
) -> UserError:
    for number, text in chunk:
        cells = _cells(text, layout.separator)
        if len(cells) != layout.width:
            return UserError(
                f"{path}:{number}: has {len(cells):,} cells, where a row has {layout.width:,}"
            )
        if not cells[label]:
            return UserError(f"{path}:{number}: has no label")
        for column in columns:
            value = _number(cells[column])
            if value is None or "," in cells[column] or not 0 <= value <= 255:
                return UserError(
                    f"{path}:{number}: column {column + 1} holds {cells[column][:20]!r}, "
                    "which is not a pixel from 0 to 255"
                )
    return UserError(f"{path}: lines {chunk[0].number} to {chunk[-1].number} are not plain CSV")
