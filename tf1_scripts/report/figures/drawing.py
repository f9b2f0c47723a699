"""What the report's figures are made of, at a size that reads on a slide."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from tf1_scripts.lab.output import plots
from tf1_scripts.report.evidence import Estimate, Sample, Seeds

STYLE: Any = {
    "font.size": 14,
    "axes.titlesize": 15,
    "figure.titlesize": 18,
    "figure.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.25,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "xtick.labelsize": 13,
}
BLUE, ORANGE, GREEN, PINK, *_ = plots.COLOURS
BLACK = plots.CONTROL


def slide(title: str, *panels: str, height: float = 5.4, **sharing: bool) -> tuple[Figure, Any]:
    """A figure, and its axes: one for each of the titles in `panels`."""
    figure = Figure(figsize=(12, height), layout="constrained")
    figure.suptitle(title)
    row = figure.subplots(1, len(panels) or 1, squeeze=False, **sharing)[0]  # type: ignore[call-overload]
    for axes, panel in zip(row, panels, strict=False):
        axes.set_title(panel)
    return figure, row


def history(axes: Axes, arm: Seeds, split: str, measure: str, colour: str, name: str = "") -> None:
    """A curve of training: the mean of the seeds, in a band from the lowest to the highest."""
    label = f"{name}, {split}".removeprefix(", ")
    plots.draw_curve(axes, arm.results, split, measure, colour, label, by_epoch=True)
    axes.set_ylabel("accuracy (%)" if measure == "accuracy" else "loss")


def sweep(
    axes: Axes, arms: Sequence[Seeds], values: Sequence[Sample], label: str, **style: Any
) -> None:
    seeds = [sample.by_seed.values() for sample in values]
    plots.draw_sweep(axes, {arm.name: arm.results for arm in arms}, seeds, label, **style)


def train_and_test(axes: Axes, arms: Sequence[Seeds], measure: str) -> None:
    """A sweep of both sets, at the last step."""
    for split, colour in ("train", BLUE), ("test", ORANGE):
        values = [arm.last(split, measure) for arm in arms]
        sweep(axes, arms, values, split, color=colour, ls=plots.STYLES[split])


def gains(axes: Axes, estimates: Mapping[str, Estimate], unit: str, *margins: float) -> None:
    """A row for each change from the control, with its interval and the margins."""
    for row, (value, low, high, _) in enumerate(estimates.values()):
        axes.errorbar(value, row, xerr=[[value - low], [high - value]], fmt="o", color=BLUE, ms=8)
    axes.set_yticks(range(len(estimates)), list(estimates))
    axes.set_ylim(len(estimates) - 0.5, -0.5)
    axes.axvline(0, color=BLACK, lw=1)
    for margin in margins:
        label = "the margin" if margin > 0 else None
        axes.axvline(margin, color=ORANGE, lw=1.5, ls=":", label=label)
    axes.set_xlabel(unit)
    axes.locator_params("x", nbins=6)


def zoom(axes: Axes, below: float = 5) -> None:
    """Cuts off the first steps' low accuracies, which would flatten the rest."""
    ends = [np.asarray(line.get_ydata())[-1] for line in axes.lines]
    axes.set_ylim(min(ends) - below, min(100.3, max(ends) + 3))


def log_scale(axes: Axes, ticks: Sequence[float]) -> None:
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    shown = [tick for tick in ticks if low <= tick <= high]
    axes.set_yticks(shown, [f"{tick:g}" for tick in shown])
    axes.yaxis.set_minor_locator(NullLocator())


def legend_below(figure: Figure, axes: Axes) -> Figure:
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=min(4, len(labels)))
    return figure
