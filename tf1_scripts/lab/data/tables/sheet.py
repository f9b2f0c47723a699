"""A CSV file or one sheet of a workbook, read with pandas."""

import csv
import gzip
import io
import re
import warnings
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
from pandas.errors import DtypeWarning, ParserError, ParserWarning

from compat.errors import UserError
from compat.loader.idx import GZIP_MAGIC, MAX_BYTES
from tf1_scripts.lab.data.folders import WORKBOOKS
from tf1_scripts.lab.data.found import listed
from tf1_scripts.lab.data.options import FileOptions
from tf1_scripts.lab.data.tables import cells, layout
from tf1_scripts.lab.data.tables.table import Table, unnamed

MAX_FILE_BYTES = 2**33
MAX_WORKBOOK_BYTES = 2**28
MAX_LINE = 2**21  # characters; a colour image of 128x128 has 200,000
_HEAD = 60  # the lines from which the layout is judged
_WIDE = 256  # columns; more are likely pixels, which pandas would hold in eight bytes each
_CHUNK = 2**23  # cells of a wide table that are parsed at once
_OTHER_FORMATS = re.compile(
    r"\.(arff|docx?|dta|feather|h5|jsonl?|mat|npy|numbers|parquet|pdf|pickle|pkl|rds|sav|xml)"
)
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean|合计|总计)\W*", re.IGNORECASE)


class Sheet:
    """Opening it reads the first rows alone."""

    def __init__(self, path: Path, options: FileOptions, expected: Sequence[str] = ()) -> None:
        """A row that holds all the `expected` names is the header."""
        self.path, self.notes = path, list[str]()
        self._encoding, self._export = options.encoding, None
        if _OTHER_FORMATS.fullmatch(path.suffix.lower()):
            raise UserError(f"{path}: {path.suffix} is not read; save it as CSV, Excel or .npz")
        is_workbook = path.suffix.lower() in WORKBOOKS
        with self._explained():
            limit = MAX_WORKBOOK_BYTES if is_workbook else MAX_FILE_BYTES
            if path.stat().st_size > limit:
                raise UserError(f"{path}: is past the limit of {limit:,} bytes")
            if is_workbook:
                self._encoding, self._export = "utf-8", self._as_csv(options.sheet)
            elif options.sheet:
                raise UserError(f"--sheet: {path} is not a workbook")
            rows = self._first_rows(_HEAD + max(0, options.header_row or 0))
        if not any(map(any, rows)):
            raise UserError(f"{path}: is empty")
        if not 0 <= (options.header_row or 0) < len(rows):
            raise UserError(f"--header-row must be from 0 to {len(rows) - 1} for {path}")
        naming = (n for n, row in enumerate(rows, 1) if expected and {*expected} <= {*row})
        header_row = next(naming, None) if options.header_row is None else options.header_row
        titles, header, self._start = layout.find(rows, header_row)
        self._head = [row for row in rows[self._start :] if any(row)]
        self.has_header = header is not None
        if not self._head:
            raise UserError(f"{path}: has no rows below its header")
        self._width = self._usual_width(header)
        self._all_names = self._names(header or [])
        self.names = self._all_names[: self._width]
        self._decimal = options.decimal or self._decimal_mark()
        if titles:
            text = listed((repr(" ".join(row).strip()[:40]) for row in titles), 5)
            self.notes.append(f"Left out, as a title above the table in {path.name}: {text}")
        if not self.has_header:
            self.notes.append(f"{path.name} has no header (or else give --header-row)")

    def read(self, text: Collection[str] = ()) -> Table:
        """The columns in `text`, and those that hold anything but plain numbers, come as text."""
        text = {*text} | {
            name
            for place, name in enumerate(self.names)
            if any(map(cells.is_word, layout.column(self._head, place)))
        }
        with self._explained():
            frame = self._parse(text)
            others = {name for name, kind in frame.dtypes.items() if kind.kind not in "uif"}
            if others - text:
                frame = self._parse(text | others)
            frame.index += self._start + 1
            table = Table(frame, str(self.path), self._decimal)
            table = table[~_empty_rows(table)]
            if not len(table.frame):
                raise UserError(f"{self.path}: has no rows with anything in them")
            self._refuse_ragged_rows(table)
        first = table.frame.iloc[:, 0]
        if _TOTAL.fullmatch(str(first.iloc[-1])) and (first == first.iloc[-1]).sum() == 1:
            raise UserError(f"{self.path}:{first.index[-1]}: is a row of totals; delete it")
        return Table(table.frame[self.names], table.where, table.decimal)

    def _as_csv(self, wanted: str | None) -> bytes:
        """So that a workbook gives just what its export would."""
        from python_calamine import CalamineError

        try:
            sheets = pd.read_excel(
                self.path, None, header=None, dtype=object, na_filter=False, engine="calamine"
            )
        except CalamineError as error:
            raise UserError(f"{self.path}: cannot be read as a workbook ({error})") from None
        names = [name for name, sheet in sheets.items() if sheet.size] or list(sheets)
        tables = [name for name in names if min(sheets[name].shape) > 1] or names  # not notes
        wanted = wanted or (tables[0] if len(tables) == 1 else None)
        if wanted not in names:
            raise UserError(f"{self.path}: give --sheet one of its sheets: {listed(names)}")
        if others := [name for name in names if name != wanted]:
            self.notes.append(f"Left out, as other sheets than {wanted}: {listed(others)}")
        return sheets[wanted].to_csv(header=False, index=False).encode()

    def _source(self) -> Path | IO[bytes]:
        return self.path if self._export is None else io.BytesIO(self._export)

    def _is_zipped(self) -> bool:
        with self.path.open("rb") as file:
            return file.read(2) == GZIP_MAGIC

    @contextmanager
    def _lines(self) -> Iterator[Iterator[str]]:
        source: Any = self._source()
        raw = gzip.open(source) if self._is_zipped() else source  # noqa: SIM115
        with io.TextIOWrapper(raw.open("rb") if raw is self.path else raw, self._encoding) as text:
            yield iter(partial(text.readline, MAX_LINE), "")

    def _first_rows(self, count: int) -> list[layout.Row]:
        with self._lines() as all_lines:
            lines = [line.removeprefix("\ufeff") for line in islice(all_lines, count)]
        if any("\0" in line for line in lines):
            raise UnicodeError
        if any(len(line) == MAX_LINE for line in lines):
            raise UserError(f"{self.path}: has a line past the limit of {MAX_LINE:,} characters")
        self._separator = "," if self._export else layout.separator_of(lines)
        self._is_spaced = any(f"{self._separator} " in line for line in lines)
        return [list(map(cells.tidy, row)) for row in layout.split(lines, self._separator)]

    def _usual_width(self, header: layout.Row | None) -> int:
        """Without the empty columns that spreadsheets leave at the right."""
        if header and any(header):
            named = layout.length(header)
            return max(named, min(len(header), max(map(layout.length, self._head))))
        usual = Counter(map(len, self._head)).most_common(1)[0][0]
        return min(usual, max(map(layout.length, self._head)))

    def _names(self, header: layout.Row) -> list[str]:
        width = max(map(len, [header, *self._head]))
        names = [name.removeprefix("# ") for name in header] + [""] * (width - len(header))
        names = [name or unnamed(place) for place, name in enumerate(names)]
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise UserError(f"{self.path}:{self._start}: two columns are named {twice[0]!r}")
        return names

    def _decimal_mark(self) -> str | None:
        head = set(chain.from_iterable(self._head))
        mark = cells.decimal_mark(head)
        dotted = [cell for cell in head if "." in cell and len(cells.marks(cell)) == 2]
        if not mark and dotted and self._separator == ";":  # where points often group thousands
            raise UserError(
                f"{self.path}: {min(dotted)} may have either decimal mark; "
                "give --decimal point or --decimal comma"
            )
        return mark

    def _parse(self, text: set[str]) -> pd.DataFrame:
        parse = partial(
            pd.read_csv,
            self._source(),
            sep=r"\s+" if self._separator == " " else self._separator,
            decimal="," if self._decimal == "comma" else ".",
            encoding=self._encoding,
            compression="gzip" if self._is_zipped() else None,
            skiprows=self._start,
            header=None,
            names=self._all_names,
            index_col=False,
            dtype=dict.fromkeys(text, object),  # as a category, 4e01 would be read as 40
            keep_default_na=False,
            na_values={name: [] if name in text else cells.MISSING for name in self._all_names},
            skipinitialspace=self._is_spaced,  # which costs a third more time
            skip_blank_lines=False,  # so that rows keep their numbers
        )
        with warnings.catch_warnings(action="ignore", category=DtypeWarning):
            warnings.simplefilter("error", ParserWarning)  # that it is dropping cells
            if len(self.names) <= _WIDE or self.path.stat().st_size < _CHUNK:
                frame = parse()
            else:
                with parse(chunksize=_CHUNK // len(self.names) + 1, low_memory=False) as reader:
                    frame = pd.concat(_compact(reader, self.path))
        for name in text:
            frame[name] = _as_category(frame[name].to_numpy())
        return frame

    def _refuse_ragged_rows(self, table: Table) -> None:
        """A cell too few or too many shifts the rest, and pandas fills in without a word."""
        least = self._width
        for name in self._all_names[least:]:
            filled = table.frame[name].notna().to_numpy()
            if filled.all() and self.has_header:  # as R leaves its row names unnamed
                raise UserError(
                    f"{self.path}:{self._start}: names {least:,} columns, and every row has more; "
                    "add the names that it lacks"
                )
            if filled.any():
                raise table.fault(filled, f"has more than the {least:,} cells of a row; correct it")
        if not table.frame[self.names[least - 1]].hasnans:
            return
        with self._lines() as lines:
            counts = {
                line.count(self._separator)
                for line in islice(lines, self._start, None)
                if line != "\n"
            }
        if min(counts) >= least - 1 and self._separator != " ":
            return
        with self._lines() as lines:
            rows = enumerate(layout.split(lines, self._separator), 1)
            for number, row in islice(rows, self._start, None):
                if len(row) < least and "".join(row).strip():
                    raise UserError(
                        f"{self.path}:{number}: has {len(row):,} of the {least:,} cells of a row; "
                        "complete it, or delete it"
                    )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise UserError(
                f"{self.path}: is not {self._encoding} text; give its --encoding, "
                "such as gbk, big5, cp1252 or utf-16"
            ) from None
        except KeyError, IndexError:
            raise
        except LookupError:
            raise UserError(f"--encoding: there is none named {self._encoding}") from None
        except (OSError, EOFError, zlib.error, csv.Error, ParserError, ParserWarning) as error:
            cause = " ".join(str(error).rpartition("C error: ")[2].split())
            raise UserError(f"{self.path}: cannot be read as a table ({cause})") from None


def _as_category(column: Any) -> pd.Categorical:
    """An empty cell is missing. This takes a third of the time of astype("category")."""
    codes, words = pd.factorize(column)
    found = pd.Categorical.from_codes(codes, pd.Index(words, dtype=str), validate=False)
    return found.remove_categories("") if "" in found.categories else found


def _compact(chunks: Iterable[pd.DataFrame], path: Path) -> Iterator[pd.DataFrame]:
    size = 0
    for chunk in chunks:
        whole = chunk.select_dtypes(np.int64)
        values = whole.to_numpy()
        small = whole.columns[(values.min(0, initial=0) >= 0) & (values.max(0, initial=0) <= 255)]
        compact = chunk.astype(dict.fromkeys(small, np.uint8))
        if (size := size + compact.memory_usage().sum()) > MAX_BYTES:
            raise UserError(f"{path}: is past the limit of {MAX_BYTES:,} bytes in memory")
        yield compact


def _empty_rows(table: Table) -> Any:
    empty = np.ones(len(table.frame), bool)
    for name in table.frame:
        empty &= table.words(name) == "" if table.is_text(name) else table.frame[name].isna().values
        if not empty.any():
            break
    return empty
