"""Sets runs side by side: one table with the seeds averaged, one figure, and event files.

    python tf1_scripts/compare.py logs/overfit_swap logs/overfit_dropout [--csv table.csv]

Each RUN is a run's folder, or a folder of them, from any release. Runs count as seeds of one arm
only if their options, data, code and TensorFlow agree. The gain is over the first arm that was
scored on the same examples.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from tyro.conf import Positional, arg

from compat.errors import UserError
from tf1_scripts.lab.output import comparison, results, summaries, tables
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.lab.output.comparison import Arms
from tf1_scripts.lab.output.files import new_run_folder, safe_name
from tf1_scripts.lab.output.results import Result


@dataclass(frozen=True, kw_only=True)
class Options:
    runs: Annotated[Positional[tuple[Path, ...]], arg(metavar="RUN...")]
    """Run folders, or folders of them."""
    csv: Path | None = None
    """Also write the table to this file, for a spreadsheet."""
    logdir: Path = Path("logs")
    """The figure and the event files go to compare/ below this folder."""


def read(folders: tuple[Path, ...]) -> list[Result]:
    if not folders:
        raise UserError("name at least one run's folder, such as logs/overfit_swap")
    files: dict[Path, Path] = {}  # one that is named twice counts once
    for folder in map(Path.expanduser, folders):
        if not (found := [folder] if folder.is_file() else list(results.find(folder))):
            raise UserError(f"{folder} holds no {results.FILENAME}, so it is not a run")
        files |= {file.resolve(): file for file in found}
    return [results.read(file) for file in files.values()]


def mean_of(seeds: list[Result]) -> Result:
    """A result whose curves are the mean of the seeds'."""

    def averaged(name: str, measure: str) -> list[float | None]:
        points = zip(*(result.curves[name][measure] for result in seeds), strict=True)
        return [None if None in values else sum(values) / len(values) for values in points]

    history = {
        name: curve | {measure: averaged(name, measure) for measure in ("loss", "accuracy")}
        for name, curve in seeds[0].curves.items()
    }
    return replace(seeds[0], history=history)


def draw(arms: Arms, folder: Path) -> Path:
    from tf1_scripts.lab.output import plots  # imported here: matplotlib would slow --help

    on_one_axis = {label: [replace(r, point=None) for r in seeds] for label, seeds in arms.items()}
    title = "The mean of each arm's seeds, and their range"
    return plots.save(plots.curves(on_one_axis, title), folder / "curves.png")


def main(options: Options) -> None:
    found = read(options.runs)
    arms = comparison.by_arm(found)
    gains = comparison.gains(arms)
    tables.print_table(arms, gains)
    if repeats := len(found) - sum(map(len, arms.values())):
        print(f"{repeats} of the results repeat an arm and a seed; only the last of each counts.")
    if options.csv:
        tables.write_csv(arms, gains, options.csv.expanduser())
        print(f"Table:  {options.csv}")
    if measured := {label: seeds for label, seeds in arms.items() if seeds[0].history}:
        folder = new_run_folder(options.logdir.expanduser() / "compare")
        for number, (label, seeds) in enumerate(measured.items(), 1):
            name = safe_name(f"{number}_{label.replace(': ', '_')}")
            summaries.write_history(mean_of(seeds), folder / name)
        print(f"Figure: {draw(measured, folder)}")
        print(f"Logs:   {folder}")


if __name__ == "__main__":
    with exit_cleanly():
        main(parse(Options, __doc__))
