"""The options that say where a user's data is, and settle what its files leave open."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal, Self


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    label: str | None = None
    """The column to predict, by name or by number."""
    encoding: str = "utf-8"
    """Of a CSV file, such as gbk, cp1252 or utf-16."""
    decimal: Literal["point", "comma"] | None = None
    """The decimal mark of a table whose numbers, like 1,234, do not show it."""
    header_row: int | None = None
    """The row that names a table's columns, where that is not plain to see; 0 means none does."""
    sheet: str | None = None
    """The sheet to read, if a workbook has several."""


@dataclass(frozen=True, kw_only=True)
class DataOptions(FileOptions):
    data_dir: Path | None = None
    """Your own data, as a file or a folder: CSV, Excel, .npz, IDX, or a folder for each class."""
    splits: tuple[str, ...] = ()
    """The folders or tables in --data-dir that are TRAIN [VALIDATION] TEST, if names don't tell."""
    classes: bool = False
    """The labels, or the top folders, are classes, though they look like amounts or splits."""
    read_as: Literal["images", "table"] | None = None
    """Whether each row of numbers is the pixels of an image."""


@dataclass(frozen=True, kw_only=True)
class TableOptions(DataOptions):
    regression: bool = False
    """The label is an amount, and not a class."""
    drop: tuple[str, ...] = ()
    """Columns to leave out."""
    keep: tuple[str, ...] = ()
    """Columns to use, though they seem only to number or name the rows."""
    categories: tuple[str, ...] = ()
    """Columns to read as words, though they hold numbers, such as postcodes."""
    noise: float | None = None
    """How far the points of --data-dir moons or spiral are scattered; by default 0.3 and 0.1."""

    @classmethod
    def of(cls, options: DataOptions) -> Self:
        """These options alone, out of a script's."""
        known = fields(TableOptions if isinstance(options, TableOptions) else DataOptions)
        return cls(**{field.name: getattr(options, field.name) for field in known})
