"""The closing table of a run or a comparison, on the screen and as CSV."""

import csv
import io
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from tf1_scripts.lab.output import comparison
from tf1_scripts.lab.output.comparison import Arms, Mean
from tf1_scripts.lab.output.files import replacing
from tf1_scripts.lab.output.results import Result

_NUMBER = re.compile(r"[+-]?(\d*[.,]?\d+)?")  # a lone sign is safe too


def print_table(arms: Arms, more: Mapping[str, Mapping[str, Mean | str]] | None = None) -> None:
    """`more` gives further cells, by the arm's label and then the heading."""
    counts = {
        label: {"seeds": {r.seed for r in seeds}, "folds": set(map(comparison.fold, seeds))}
        for label, seeds in arms.items()
    }
    averaged = [
        over for over in ("seeds", "folds") if any(len(c[over]) > 1 for c in counts.values())
    ]
    rows = []
    for label, seeds in arms.items():
        cells = {"arm": label, **{over: str(len(counts[label][over])) for over in averaged}}
        values = {**comparison.figures(seeds), **(more or {}).get(label, {})}
        rows.append(cells | {heading: _cell(heading, value) for heading, value in values.items()})
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, justify="left" if heading == "arm" else "right", overflow="fold")
    for row in rows:
        table.add_row(*(row.get(heading, "") for heading in headings))
    width = None if sys.stdout.isatty() else 60 + 25 * len(headings)
    Console(markup=False, emoji=False, width=width, force_jupyter=False).print(table)
    if averaged:
        print(f"Figures are the mean over {' and '.join(averaged)} ± half of its 95% interval.")
    if "folds" in averaged:
        print("The interval is over the folds. They share training examples, so it is a rough one.")
    if any(heading.startswith("gain") for heading in headings):
        print("A gain is over the control with the same held-out examples; above 0 is better.")
    for word, result in comparison.data_sets(arms).items():
        print(f"The data differ. {word}: {result.data.get('train', result.data['name'])}")


def write_csv(arms: Arms, more: Mapping[str, Mapping[str, Mean | str]], path: Path) -> None:
    write_rows([csv_row(label, seeds, more.get(label)) for label, seeds in arms.items()], path)


def csv_row(
    label: str, seeds: Sequence[Result], more: Mapping[str, Mean | str] | None = None
) -> dict[str, object]:
    """Accuracies are from 0 to 1, and each "±" column is half a 95% interval."""
    first = seeds[0]
    row = {"arm": label, "script": first.script, "data": str(first.data.get("name"))}
    values = {**comparison.figures(seeds), **(more or {})}
    means = {name: (v, None) if isinstance(v, str) else v for name, v in values.items()}.items()
    cells = [cell for name, mean in means for cell in zip((name, f"{name} ±"), mean, strict=True)]
    return {**row, "seeds": len({result.seed for result in seeds}), **dict(cells)}


def write_frame(frame: Any, path: Path) -> None:
    """A pandas DataFrame, with the digits that float32 holds."""
    words = {name: frame[name].map(_as_text) for name in frame.select_dtypes(exclude="number")}
    frame = frame.assign(**words).rename(columns=_as_text)
    with replacing(path) as file:
        frame.to_csv(file, index=False, float_format="%.8g", encoding="utf-8-sig")


def write_rows(rows: Sequence[Mapping[str, object]], path: Path) -> None:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    text = io.StringIO()
    lines: list[Sequence[object]] = [
        headings,
        *([row.get(heading) for heading in headings] for row in rows),
    ]
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, line) for line in lines)
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # the mark tells Excel the encoding


def _cell(heading: str, mean: Mean | str) -> str:
    if isinstance(mean, str):
        return mean
    scale, layout, unit = 1, ".3g" if heading.endswith("loss") else ".4g", ""
    if heading.endswith(("accuracy", "share")):
        scale, layout, unit = 100, ".2f", "%"
    elif heading.endswith("(points)"):
        layout = ".2f"
    elif heading.endswith("R2"):
        layout = ".3f"
    elif heading.endswith("step") or 1000 <= abs(mean.value) < 1e15:
        layout = ",.0f"
    margin = "" if mean.margin is None else f" ± {scale * mean.margin:{layout}}"
    return f"{scale * mean.value:{layout}}{unit}{margin}"


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula and not _NUMBER.fullmatch(str(cell)) else cell
