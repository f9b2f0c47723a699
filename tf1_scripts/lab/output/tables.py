"""The closing table of a run or a comparison, on the screen and as CSV."""

import csv
import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from tf1_scripts.lab.output import comparison
from tf1_scripts.lab.output.comparison import Arms, Mean
from tf1_scripts.lab.output.files import replacing
from tf1_scripts.lab.output.results import Result


def print_table(arms: Arms, more: Mapping[str, Mapping[str, Mean | str]] | None = None) -> None:
    """`more` gives further cells, by the arm's label and then the heading."""
    averaged = any(len(seeds) > 1 for seeds in arms.values())
    rows = []
    for label, seeds in arms.items():
        cells = {"arm": label, **({"seeds": str(len(seeds))} if averaged else {})}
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
        print("Figures are the mean over seeds ± half of its 95% interval.")


def write_csv(arms: Arms, path: Path) -> None:
    write_rows([csv_row(label, seeds) for label, seeds in arms.items()], path)


def csv_row(label: str, seeds: Sequence[Result]) -> dict[str, object]:
    """Accuracies are from 0 to 1, and each "±" column is half a 95% interval."""
    first = seeds[0]
    row = {"arm": label, "script": first.script, "data": str(first.data.get("name"))}
    means = comparison.figures(seeds).items()
    cells = [cell for name, mean in means for cell in zip((name, f"{name} ±"), mean, strict=True)]
    return {**row, "seeds": len(seeds), **dict(cells)}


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
    elif heading.endswith("step"):
        layout = ",.0f"
    margin = "" if mean.margin is None else f" ± {scale * mean.margin:{layout}}"
    return f"{scale * mean.value:{layout}}{unit}{margin}"


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
