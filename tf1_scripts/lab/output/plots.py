"""Figures, made from results alone. Several seeds of an arm give their mean and a band."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullFormatter
from numpy.typing import NDArray

from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.output.results import Result

# Okabe and Ito's colours, which stay apart under every common colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999999", "#F0E442")
CONTROL = "#000000"
STYLES = {"train": "-", "test": "--"}  # any other set is dotted
Seeds = Mapping[str, Sequence[Result]]  # by the arm's label


def curves(arms: Seeds, title: str) -> Figure:
    """Accuracy and loss as training goes: a row for each axis of a sweep."""
    rows = _by_axis(arms)
    figure, grid = _panels(len(rows), arms, title)
    for panels, (axis, members) in zip(grid, rows.items(), strict=True):
        controls = _controls(arms) if axis else {}
        colours = {label: COLOURS[i % len(COLOURS)] for i, label in enumerate(members)}
        colours |= dict.fromkeys(controls, CONTROL)
        for measure, axes in panels.items():
            for label, colour in colours.items():
                _draw_history(axes, arms[label], measure, colour)
        sets = dict.fromkeys(name for label in colours for name in arms[label][0].history)
        key = [Line2D([], [], color=colour, lw=3, label=label) for label, colour in colours.items()]
        key += [Line2D([], [], color="grey", ls=STYLES.get(name, ":"), label=name) for name in sets]
        _loss_scale(panels["loss"])
        panels["loss"].legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def sweep(arms: Seeds, title: str) -> Figure | None:
    """Final accuracy and loss along each axis of a sweep; None where the arms form none."""
    rows = {axis: members for axis, members in _by_axis(arms).items() if axis}
    if not rows:
        return None
    figure, grid = _panels(len(rows), arms, title)
    for panels, (axis, members) in zip(grid, rows.items(), strict=True):
        ticks = {label: label for label in _controls(arms)}
        ticks |= {label: _tick(seeds[0]) for label, seeds in members.items()}
        # Kinds have no order, so no line joins them.
        kinds = any(isinstance((s[0].point or {})["value"], str) for s in members.values())
        styles = dict.fromkeys(STYLES, "") if kinds else STYLES
        for measure, axes in panels.items():
            for (name, style), colour in zip(styles.items(), COLOURS, strict=False):
                finals = [[getattr(r, f"{name}_{measure}") for r in arms[label]] for label in ticks]
                _draw(axes, range(len(ticks)), finals, measure, colour, style, "o", name)
            axes.set_xticks(range(len(ticks)), list(ticks.values()), rotation=30 if kinds else 0)
            axes.set_xlabel(axis)
        _loss_scale(panels["loss"])
        panels["loss"].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def samples(strips: Mapping[str, NDArray[np.float32]]) -> Figure:
    """The same training images, as each arm's augmentation changes them."""
    figure = Figure(figsize=(9, 0.4 + 0.7 * len(strips)), layout="constrained")
    figure.suptitle("Training images as the network sees them")
    column = figure.subplots(len(strips), squeeze=False)[:, 0]
    for axes, (label, images) in zip(column, strips.items(), strict=True):
        axes.imshow(np.hstack(list(images)), cmap="gray", vmin=0, vmax=1)
        axes.set(xticks=[], yticks=[])
        axes.set_ylabel(label, rotation=0, ha="right", va="center")
    return figure


def fits(
    train: Examples, x: NDArray[Any], truth: NDArray[Any], fitted: Mapping[str, NDArray[Any]]
) -> Figure:
    """A panel for each arm of a regression: its curve, the true one, and the training points."""
    columns = min(4, len(fitted))
    rows = math.ceil(len(fitted) / columns)
    figure = Figure(figsize=(1.5 + 2.6 * columns, 0.6 + 2.3 * rows), layout="constrained")
    for place, (label, curve) in enumerate(fitted.items(), 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.plot(x, truth, color="grey", ls="--", label="truth")
        axes.plot(x, curve, color=COLOURS[0], label="fit")
        axes.plot(train.inputs, train.targets, ".", color=COLOURS[1], label="training points")
        axes.set(title=label, xlabel="x", ylabel="y", ylim=(truth.min() - 1, truth.max() + 1))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def save(figure: Figure, path: Path) -> Path:
    figure.savefig(path, dpi=100)
    return path


def _panels(rows: int, arms: Seeds, title: str) -> tuple[Figure, list[dict[str, Axes]]]:
    first = next(iter(arms.values()))[0]
    labels = {"loss": first.loss_name.replace("_", " ")}
    if first.history["test"]["accuracy"][0] is not None:
        labels = {"accuracy": "accuracy (%)", **labels}
    figure = Figure(figsize=(3 + 4.2 * len(labels), 0.6 + 3.3 * rows), layout="constrained")
    figure.suptitle(title)
    grid = [
        dict(zip(labels, row, strict=True))
        for row in figure.subplots(rows, len(labels), squeeze=False)
    ]
    for panels in grid:
        for measure, axes in panels.items():
            axes.set_ylabel(labels[measure])
            axes.grid(alpha=0.25)
    return figure, grid


def _loss_scale(axes: Axes) -> None:
    """Logarithmic down to 0.1 and linear below, or a loss near 0 would flatten the rest."""
    if axes.dataLim.ymax < max(0.3, 4 * axes.dataLim.ymin):
        return
    axes.set_ylabel(f"{axes.get_ylabel()} (log scale above 0.1)")
    axes.set_yscale("symlog", linthresh=0.1, linscale=0.3)
    ticks = [digit * 10.0**power for power in range(-1, 9) for digit in (1, 2, 3, 5)]
    axes.yaxis.set_major_locator(FixedLocator([0, 0.05, *ticks]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.autoscale_view()


def _draw_history(axes: Axes, seeds: Sequence[Result], measure: str, colour: str) -> None:
    epoch = seeds[0].steps_per_epoch
    for name, curve in seeds[0].history.items():
        values = list(zip(*(result.history[name][measure] for result in seeds), strict=True))
        times = np.array(curve["step"]) / (epoch or 1)
        marker = "o" if len(times) == 1 else ""
        _draw(axes, times, values, measure, colour, STYLES.get(name, ":"), marker, name)
    axes.set_xlabel("epoch" if epoch else "step")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))


def _draw(
    axes: Axes,
    places: Iterable[float],
    seeds_at_each: Sequence[Sequence[float]],
    measure: str,
    colour: str,
    style: str,
    marker: str,
    label: str,
) -> None:
    scale = 100 if measure == "accuracy" else 1
    mean, low, high = (
        [scale * statistic(values) for values in seeds_at_each]
        for statistic in (np.mean, np.min, np.max)
    )
    places = list(places)
    axes.plot(places, mean, color=colour, ls=style, marker=marker, lw=1.5, label=label)
    if low != high and not style:
        axes.vlines(places, low, high, color=colour)
    elif low != high:
        axes.fill_between(places, low, high, color=colour, alpha=0.18, lw=0)


def _by_axis(arms: Seeds) -> dict[str, Seeds]:
    rows: dict[str, dict[str, Sequence[Result]]] = {}
    for label, seeds in arms.items():
        if point := seeds[0].point:
            rows.setdefault(point["axis"], {})[label] = seeds
    return {**rows} or {"": arms}


def _controls(arms: Seeds) -> Seeds:
    """In a sweep, an arm with no place on an axis is the control of every axis."""
    return {label: seeds for label, seeds in arms.items() if not seeds[0].point}


def _tick(result: Result) -> str:
    assert result.point
    value = result.point["value"]
    return value if isinstance(value, str) else f"{value:g}"
