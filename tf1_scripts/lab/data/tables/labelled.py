"""From the tables of a data set's splits to their labels, and their features or images."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from compat.errors import UserError
from tf1_scripts.lab.data import pixels
from tf1_scripts.lab.data.found import Found, Labelled, counted, listed
from tf1_scripts.lab.data.options import TableOptions
from tf1_scripts.lab.data.tables import cells, columns, pixel_columns
from tf1_scripts.lab.data.tables.columns import Kind
from tf1_scripts.lab.data.tables.sheet import Sheet
from tf1_scripts.lab.data.tables.table import Table, find

_NO_LABEL = re.compile(r"#?[Nn]/[Aa]|NA|NaN|nan|NULL|\?|#[A-Z/0]+[!?]")


def read(paths: Mapping[str, Path], options: TableOptions) -> Found:
    """The training table decides what each column is, and the others follow it."""
    sheet = Sheet(paths["train"], options)
    notes, names = sheet.notes, sheet.names
    label = find(names, options.label, "--label", sheet.path) if options.label else None
    label = label or columns.named_label(names)
    text = columns.named_by("categories", options, names, sheet.path)
    text |= {label} if label and not options.regression else set()
    table = sheet.read(text)
    label, pixel_names = _label_and_pixels(table, label, options)
    table, labels = _labelled_rows(table, label, options, notes)
    if pixel_names:
        notes.append(f"Label: {label}. Each row is an image (or else give --read-as table)")
        if others := sorted({*names} - {label, *pixel_names}, key=names.index):
            notes.append(f"Left out, as not being pixels: {listed(others)}")
    else:
        kinds = columns.choose(table, label, options, notes)
        text |= {name for name, kind in kinds.items() if kind is Kind.WORDS}

    def inputs(table: Table) -> Any:
        if pixel_names:
            return pixel_columns.take(table, pixel_names)
        return columns.take(table, kinds, columns.ADVICE)

    splits = {"train": Labelled(inputs(table), labels, sheet.path.name)}
    for split, path in paths.items():
        if split == "train":
            continue
        other = Sheet(path, options, expected=names)
        notes += other.notes
        has_label = label in other.names and (sheet.has_header or other.names == names)
        if has_label and (table := other.read(text & {*other.names})).frame[label].notna().any():
            table, labels = _labelled_rows(table, label, options, notes)
            splits[split] = Labelled(inputs(table), labels, path.name)
            if more := [name for name in other.names if name not in names]:
                notes.append(f"Left out, as being only in {path.name}: {listed(more)}")
        else:
            notes.append(f"Left out, as having no labels in a column {label}: {path.name}")
    return Found(splits, list(map(str, paths.values())), notes, label)


def _label_and_pixels(
    table: Table, label: str | None, options: TableOptions
) -> tuple[str, list[str]]:
    """The label's column, and those of the pixels if the rows are images."""
    names = list(table.frame)
    found = pixel_columns.candidates(names, label)

    def are_pixels(names: list[str]) -> bool:
        if options.read_as:
            return options.read_as == "images" and (bool(label) or pixels.is_square(len(names)))
        return pixel_columns.hold_images(table, names)

    if are_pixels(found) and found:
        others = [n for n in names if n not in {*found} and not columns.ID_NAME.fullmatch(n)]
        others = [name for name in others if name != "column 1"]
        if label or len(others) == 1:
            return label or others[0], found
    elif not label and (are_pixels(found[1:]) or are_pixels(found[:-1])):
        label = pixel_columns.label_at_an_end(table, found)
        return label, [name for name in found if name != label]
    if not label:
        raise columns.no_label(table)
    return label, []


def _labelled_rows(
    table: Table, label: str, options: TableOptions, notes: list[str]
) -> tuple[Table, Any]:
    if options.regression:
        labels: Any = table.numbers(label, ", or leave out --regression")
        known = ~np.isnan(labels)
    else:
        labels = table.words(label)
        known = ~labels.isin(_not_classes(table, labels, options))
    if not known.any():
        raise UserError(f"{table.where}: the column {label} holds no labels")
    if not known.all():
        rows = table.frame.index[~known]
        which = f"{counted(len(rows), 'row')} of {Path(table.where).name} ({listed(rows, 10)})"
        notes.append(f"Left out, as having no label: {which}")
    return table[known], labels if known.all() else labels[known]


def _not_classes(table: Table, labels: Any, options: TableOptions) -> list[str]:
    """The labels that stand for none. A word among numbers, or a likely gap, stops the run."""
    if options.classes:
        return [""]
    counts = labels.value_counts()
    numbers = sum(count for label, count in counts.items() if cells.marks(label))
    words = [label for label in counts.index if cells.is_word(label)]
    numbered = numbers > 19 * counts[words].sum()
    for odd in words if numbered else filter(_NO_LABEL.fullmatch, counts.index):
        raise table.fault(
            labels == odd,
            f"the label {odd[:40]!r} seems no class; correct or empty it, or give --classes",
        )
    return list(cells.MISSING) if numbered else [""]
