"""What the search prints and draws."""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Column, Table

from tf1_scripts.lab.output.comparison import Mean
from tf1_scripts.search import gains
from tf1_scripts.search.choosing import Row
from tf1_scripts.search.subject import Recipe, Subject
from tf1_scripts.search.trials import Merits

type ByRows = Mapping[int, Sequence[Merits]]


def say(line: str) -> None:
    print(textwrap.fill(line, 80, subsequent_indent="   "), flush=True)


def control(subject: Subject, seeds: Sequence[Merits] | np.ndarray) -> None:
    each = ", ".join(_score(subject, merits.mean()) for merits in seeds)
    own = "" if subject.score is None else f"; the script got {_score(subject, subject.score)}"
    say(f"   Held-out {_measure(subject)}: {each}{own}")


def table(subject: Subject, rows: Sequence[Row], diverged: Sequence[str]) -> None:
    if rows:
        numbers = (Column(text, justify="right") for text in (f"gain ({_unit(subject)})", "folds"))
        grid = Table("remedy", *numbers, box=box.SIMPLE_HEAD, pad_edge=False)
        grid.columns[1].no_wrap = True
        for row in rows:
            grid.add_row(row.remedy, _gain(row.gain), str(row.folds))
        Console(markup=False, emoji=False, width=80, force_jupyter=False).print(grid)
        say("   ± is half of a 95% interval. The best of many gains is also the luckiest.")
    if diverged:
        say(f"   The loss turned NaN or infinite with: {'; '.join(diverged)}")


def final_test(
    subject: Subject, cured: Sequence[Merits], before: Sequence[Merits], gain: Mean
) -> None:
    old, new = (_score(subject, float(np.mean(seeds))) for seeds in (before, cured))
    say(f"   Held-out {_measure(subject)} {old} -> {new}: {_gain(gain)} {_unit(subject)}")


def more_data(subject: Subject, by_rows: ByRows) -> None:
    each = (f"{_score(subject, float(np.mean(seeds)))} on {n:,}" for n, seeds in by_rows.items())
    say(f"   {', '.join(each)} rows")
    if len(by_rows) > 1:
        *_, fewer, more = by_rows.values()
        gain = gains.over_seeds(more, fewer, has_classes=subject.has_classes)
        answer = "More would probably help" if gains.is_clear(gain) else "That is no clear gain"
        say(f"   The last of those rows gained {_gain(gain)} {_unit(subject)}. {answer}.")


def conclusion(
    subject: Subject, recipe: Recipe | None, gain: Mean | None, files: Sequence[Path], folder: Path
) -> None:
    if recipe and gain and gains.is_clear(gain):
        print(
            f"\nTo gain {_gain(gain)} {_unit(subject)}:", *subject.advice(subject, recipe), sep="\n"
        )
    print()
    for file in files:
        print(f"{'Figure: ' if file.suffix == '.png' else 'Weights:'} {file}")
    print(f"Logs:    {folder}")


def figure(subject: Subject, rows: Sequence[Row], by_rows: ByRows, folder: Path) -> list[Path]:
    if not rows:
        return []
    from matplotlib.figure import Figure  # imported here: it would slow --help

    from tf1_scripts.lab.output import plots

    labels = [textwrap.fill(row.remedy, 44) for row in rows]
    lines = np.array([label.count("\n") + 1.6 for label in labels])
    places = lines / 2 - lines.cumsum()
    drawn = Figure(figsize=(11, max(3.5, 1.2 + 0.18 * lines.sum())), layout="constrained")
    left, right = drawn.subplots(1, 2, width_ratios=[3, 2])
    left.axvline(0, color=plots.CONTROL, lw=1)
    for place, row in zip(places, rows, strict=True):
        colour = plots.COLOURS[0] if gains.is_clear(row.gain) else "grey"
        left.errorbar(row.gain.value, place, xerr=row.gain.margin, fmt="o", color=colour)
    left.set_yticks(places, labels, fontsize=9)
    left.set(title="On folds of the training rows", xlabel=f"gain ({_unit(subject)}), 95% interval")

    scores = np.abs([np.mean(seeds, axis=1) for seeds in by_rows.values()])
    if by_rows:
        right.plot(list(by_rows), scores, ".", color="grey")
        right.plot(list(by_rows), scores.mean(1), "o-", color=plots.COLOURS[1])
        right.set_xticks(list(by_rows))
    unit = " (%)" * subject.has_classes
    right.set(title="Would more data help?", ylabel=f"held-out {_measure(subject)}{unit}")
    right.set(xlabel="training rows; a dot for each seed", visible=bool(by_rows))
    return [plots.save(drawn, folder / "remedies.png")]


def _measure(subject: Subject) -> str:
    if subject.has_classes:
        return "balanced accuracy" if subject.is_balanced else "accuracy"
    return subject.arm.objective.name.replace("_", " ")


def _unit(subject: Subject) -> str:
    return "points" if subject.has_classes else "% of the error"


def _score(subject: Subject, merit: float) -> str:
    return f"{merit:.2f}%" if subject.has_classes else f"{abs(merit):.4g}"


def _gain(gain: Mean) -> str:
    return f"{gain.value:+.2f} ± {gain.margin or 0:.2f}"
