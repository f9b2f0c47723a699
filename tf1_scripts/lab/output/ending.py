"""The end of a command: the table and the figures, made from what its recorders hold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tf1_scripts.lab.output import comparison, tables
from tf1_scripts.lab.output.comparison import Arms, Mean
from tf1_scripts.lab.output.recorder import Recorder
from tf1_scripts.lab.output.results import Result


def print_table(results: Sequence[Result], published: dict[str, str], varied: str | None) -> None:
    arms = comparison.by_arm(r for r in results if r.step or r.diverged_at)
    more: dict[str, dict[str, Mean | str]] = {}
    controls: dict[str, Sequence[Result]] = {}
    for label, seeds in arms.items():
        first = seeds[0]
        if first.complete and first.arm in published and not varied:
            more[label] = {"article (train, test)": published[first.arm]}
        if first.complete and varied and controls.setdefault(first.arm, seeds) is not seeds:
            more[label] = {**comparison.change(seeds, controls[first.arm])}
    if arms:
        tables.print_table(arms, more)


def draw_curves(results: Sequence[Result], varied: str | None, folder: Path) -> list[Path]:
    """Of the arms that finished, with their seeds averaged."""
    from tf1_scripts.lab.output import plots  # imported here: matplotlib would slow --help

    arms: Arms = comparison.by_arm(result for result in results if result.complete)
    if not arms:
        return []
    if varied:
        arms = _along(varied, arms)
    is_averaged = any(len(seeds) > 1 for seeds in arms.values())
    title = results[0].script + (": the mean of the seeds, and their range" if is_averaged else "")
    figures = {"curves": plots.curves(arms, title), "sweep": plots.sweep(arms, title)}
    return [plots.save(fig, folder / f"{name}.png") for name, fig in figures.items() if fig]


def draw_examples(recorders: Sequence[Recorder]) -> list[Path]:
    """Of one run: its classifiers' mistakes, and what augmentation does to its images."""
    from tf1_scripts.lab.output import mistakes, plots

    first, figures = recorders[0], {}
    guessed = {
        r.arm.name: (r.arm.test, r.reported.guesses)
        for r in recorders
        if r.reported and r.reported.guesses
    }
    if guessed:
        figures["mistakes"] = mistakes.figure(guessed, first.result.held_out)
    if strips := {r.arm.name: r.augmented for r in recorders if r.augmented is not None}:
        unchanged = first.arm.train.inputs[: len(next(iter(strips.values())))] / 255
        figures["samples"] = plots.samples({"unchanged": unchanged, **strips})
    return [plots.save(fig, first.run.folder / f"{name}.png") for name, fig in figures.items()]


def _along(option: str, arms: Arms) -> Arms:
    """Places the results on the varied option's axis: one axis for each of the script's arms."""
    several = len({seeds[0].arm for seeds in arms.values()}) > 1

    def placed(result: Result) -> Result:
        axis = option.replace("_", " ") + (f" ({result.arm})" if several else "")
        return replace(result, point={"axis": axis, "value": result.options[option]})

    return {label: [placed(result) for result in seeds] for label, seeds in arms.items()}
