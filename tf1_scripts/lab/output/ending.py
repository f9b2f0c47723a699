"""The end of a command: the table, the figures, and where to find them."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from compat.errors import UserError
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.output import checkpoint, comparison, tables
from tf1_scripts.lab.output.comparison import Arms, Mean
from tf1_scripts.lab.output.recorder import Recorder
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train import variants


class Ending:
    def __init__(self, options: Options, folder: Path) -> None:
        self._varied, self._folder = variants.varied(options), folder
        self.results: dict[str, Result] = {}  # by the recorder's label
        self._published: dict[str, str] = {}
        self._figures: list[Path] = []
        self._last_words: list[str] = []

    def expect(self, recorders: Sequence[Recorder]) -> None:
        for recorder in recorders:
            self.results[recorder.label] = recorder.result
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
        curves = self._draw_curves()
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
        more: dict[str, dict[str, Mean | str]] = {}
        controls: dict[str, Sequence[Result]] = {}
        for label, seeds in arms.items():
            name = seeds[0].arm
            if not seeds[0].complete:
                continue
            if self._varied and controls.setdefault(name, seeds) is not seeds:
                more[label] = {**comparison.change(seeds, controls[name])}
            elif not self._varied and name in self._published:
                more[label] = {"article (train, test)": self._published[name]}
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
            title += ": the mean of the seeds, and their range"
        figures = {"curves": plots.curves(arms, title), "sweep": plots.sweep(arms, title)}
        return [plots.save(f, self._folder / f"{name}.png") for name, f in figures.items() if f]

    def _say_where(self, remark: str = "") -> None:
        print(f"Logs:   {self._folder}{remark}")
        for saved in sorted(self._folder.rglob(f"{checkpoint.NAME}.index")):
            print(f"Saved:  {saved.with_suffix('')}")


def _along(option: str, arms: Arms) -> Arms:
    """Places the results on the varied option's axis: one axis for each of the script's arms."""
    several = len({seeds[0].arm for seeds in arms.values()}) > 1

    def placed(result: Result) -> Result:
        axis = option.replace("_", " ") + (f" ({result.arm})" if several else "")
        return replace(result, point={"axis": axis, "value": result.options[option]})

    return {label: [placed(result) for result in seeds] for label, seeds in arms.items()}
