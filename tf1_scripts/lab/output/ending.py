"""The end of a command: the table, the figures, and where to find them."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from compat.errors import UserError
from tf1_scripts.lab.data.examples import Examples, fingerprint
from tf1_scripts.lab.output import checkpoint, comparison, tables
from tf1_scripts.lab.output.comparison import Arms, Mean
from tf1_scripts.lab.output.recorder import Recorder
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train.variants import spelt

_OTHER_DATA = "data_dir", "noise", "sheet"  # other examples, even if their labels are the same


class Ending:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.results: dict[str, Result] = {}  # by the recorder's label
        self._varied: dict[int, Mapping[str, Any]] = {}  # by the result's id, as is the next
        self._answers: dict[int, str] = {}  # a digest of what its held-out examples should get
        self._published: dict[str, str] = {}
        self._figures: list[Path] = []
        self._boundaries: list[Path] = []
        self._last_words: list[str] = []

    def expect(self, run: Sequence[Recorder], varied: Mapping[str, Any]) -> None:
        for recorder in run:
            self.results[recorder.label] = recorder.result
            if varied:
                self._varied[id(recorder.result)] = varied
                self._answers[id(recorder.result)] = _answers(recorder.arm.test) + repr(
                    [varied.get(name) for name in _OTHER_DATA]
                )
            if recorder.arm.published and recorder.arm.train.source.name == "MNIST":
                self._published[recorder.arm.name] = recorder.arm.published

    def draw_examples(self, run: Sequence[Recorder]) -> None:
        """Of one run: its classifiers' mistakes, and what augmentation does to its images."""
        from tf1_scripts.lab.output import mistakes, plots  # matplotlib would slow --help

        first, figures = run[0], {}
        guessed = {
            r.arm.name: (r.arm.test, r.reported.guesses)
            for r in run
            if r.reported and r.reported.guesses
        }
        if guessed:
            figures["mistakes"] = mistakes.figure(guessed, first.result.held_out)
        if strips := {r.arm.name: r.augmented for r in run if r.augmented is not None}:
            unchanged = first.arm.train.inputs[: len(next(iter(strips.values())))] / 255
            figures["samples"] = plots.samples({"unchanged": unchanged, **strips})
        for name, figure in figures.items():
            self._figures.append(plots.save(figure, first.run.folder / f"{name}.png"))

    def draw_boundaries(self, recorders: Sequence[Recorder]) -> None:
        """Where the data has so few features that all of it fits in a picture."""
        from tf1_scripts.lab.output import boundaries, plots

        arms = {
            r.label: (r.arm, r.reported)
            for r in recorders
            if r.reported and boundaries.can_draw(r.arm.train)
        }
        if arms:
            figure = boundaries.figure(arms, recorders[0].result.held_out)
            name = "boundary.png" if recorders[0].arm.train.class_names else "fits.png"
            self._boundaries.append(plots.save(figure, self._folder / name))

    def add_last_words(self, run: Sequence[Recorder], words: str) -> None:
        label = run[0].run.label
        self._last_words.append(f"{label}: {words}" if label else words)

    def report_interrupted(self) -> None:
        """No figures: drawing takes longer than Ctrl-C should."""
        self._print_table()
        self._say_where(" (stopped early: marked incomplete)")

    def report(self) -> None:
        """Raises, once all else is out, if an arm has diverged."""
        self._print_table()
        curves = self._draw_curves() + self._boundaries
        for path in curves + [path for path in self._figures if path.parent == self._folder]:
            print(f"Figure: {path}")
        self._say_where()
        for words in self._last_words:
            print(words)
        if "ipykernel" in sys.modules:
            from IPython.display import Image, display

            display(*(Image(filename=path) for path in curves))
        diverged = {label: r.diverged_at for label, r in self.results.items() if r.diverged_at}
        if where := ", ".join(f"{label} by step {step:,}" for label, step in diverged.items()):
            raise UserError(
                f"the loss turned NaN or infinite in {where}, which leaves no result there; "
                "try a lower --learning-rate"
            )

    def _print_table(self) -> None:
        arms = comparison.by_arm(r for r in self.results.values() if r.step or r.diverged_at)
        more: Mapping[str, Mapping[str, Mean | str]]
        if self._varied:
            more = comparison.gains(arms, lambda r: (r.arm, self._answers[id(r)]))
        else:
            more = {
                label: {"article (train, test)": self._published[seeds[0].arm]}
                for label, seeds in arms.items()
                if seeds[0].complete and seeds[0].arm in self._published
            }
        if arms:
            tables.print_table(arms, more)

    def _draw_curves(self) -> list[Path]:
        """Of the arms that finished, with their seeds averaged."""
        from tf1_scripts.lab.output import plots

        arms: Arms = comparison.by_arm(r for r in self.results.values() if r.complete)
        if not arms:
            return []
        if self._varied:
            arms = _along(self._varied, arms)
        title = next(iter(self.results.values())).script
        if any(len(seeds) > 1 for seeds in arms.values()):
            over = "folds" if any(map(comparison.fold, self.results.values())) else "seeds"
            title += f": the mean of the {over}, and their range"
        figures = {"curves": plots.curves(arms, title), "sweep": plots.sweep(arms, title)}
        return [plots.save(f, self._folder / f"{name}.png") for name, f in figures.items() if f]

    def _say_where(self, remark: str = "") -> None:
        print(f"Logs:   {self._folder}{remark}")
        for saved in sorted(self._folder.rglob(f"{checkpoint.NAME}.index")):
            print(f"Saved:  {saved.with_suffix('')}")


def _answers(examples: Examples) -> str:
    if not (target := examples.preparation and examples.preparation.target):
        return fingerprint(examples.targets)
    # Each arm scales them to its own training rows, which leaves their order as it is.
    return f"{target.name} {fingerprint(examples.targets.argsort(kind='stable'))}"


def _along(varied: Mapping[int, Mapping[str, Any]], arms: Arms) -> Arms:
    """Places the results on the first varied option's axis: one for each choice of the rest."""
    several = len({seeds[0].arm for seeds in arms.values()}) > 1

    def placed(result: Result) -> Result:
        (option, value), *others = varied[id(result)].items()
        rest = [result.arm] * several + [f"{name}={spelt(each)}" for name, each in others]
        axis = option.replace("_", " ") + (f" ({', '.join(rest)})" if rest else "")
        value = value if type(value) in (int, float) else spelt(value)
        return replace(result, point={"axis": axis, "value": value})

    return {label: [placed(result) for result in seeds] for label, seeds in arms.items()}
