"""Figures, made from results alone. Several seeds of an arm give their mean and range."""

import math
import warnings
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib import colormaps, font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullFormatter
from numpy.typing import NDArray

from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.output.comparison import Arms
from tf1_scripts.lab.output.files import replacing
from tf1_scripts.lab.output.results import Result

# Okabe and Ito's colours, which stay apart under every common colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999999", "#F0E442")
CONTROL = "#000000"
STYLES = {"train": "-", "test": "--"}  # any other set is dotted
# For Chinese class names and labels, which Matplotlib's own font lacks.
_CHINESE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")


def curves(arms: Arms, title: str) -> Figure:
    """Accuracy and loss as training goes: a row for each axis of a sweep."""
    rows = _by_axis(arms)
    by_epoch = all(seeds[0].steps_per_epoch for seeds in arms.values())
    figure, grid = _panels(len(rows), arms, title)
    for panels, (axis, members) in zip(grid, rows.items(), strict=True):
        controls = _controls(arms) if axis else {}
        shades = dict(zip(members, colours(len(members)), strict=False))
        shades |= dict.fromkeys(controls, CONTROL)
        for measure, axes in panels.items():
            for label, colour in shades.items():
                for name in arms[label][0].curves:
                    draw_curve(axes, arms[label], name, measure, colour, name, by_epoch=by_epoch)
        firsts = [arms[label][0] for label in shades]
        sets = {r.set_name(name): _style(r, name) for r in firsts for name in r.history}
        key = [Line2D([], [], color=colour, lw=3, label=label) for label, colour in shades.items()]
        key += [Line2D([], [], color="grey", ls=style, label=name) for name, style in sets.items()]
        _loss_scale(panels["loss"])
        panels["loss"].legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def sweep(arms: Arms, title: str) -> Figure | None:
    """Final accuracy, gap and loss along each axis of a sweep; None where the arms form none."""
    rows = [members for axis, members in _by_axis(arms).items() if axis]
    if not rows:
        return None
    figure, grid = _panels(len(rows), arms, title, with_gap=True)
    for panels, members in zip(grid, rows, strict=True):
        row = {**_controls(arms), **members}
        # Kinds have no order, so no line joins them.
        kinds = any(isinstance((s[0].point or {})["value"], str) for s in members.values())
        styles = dict.fromkeys(STYLES, "") if kinds else STYLES
        for measure, axes in panels.items():
            lines = {f"{name}_{measure}": name for name in STYLES}
            for field, name in ({"gap": "train"} if measure == "gap" else lines).items():
                finals = [[_unit(measure) * getattr(r, field) for r in s] for s in row.values()]
                colour = CONTROL if measure == "gap" else COLOURS[name == "test"]
                label = next(iter(members.values()))[0].set_name(name)
                draw_sweep(axes, row, finals, label, color=colour, ls=styles[name])
            axes.tick_params("x", rotation=30 if kinds else 0)
        _loss_scale(panels["loss"])
        panels["loss"].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def samples(strips: Mapping[str, NDArray[np.float32]]) -> Figure:
    """The same training images, as each arm's augmentation changes them."""
    figure = Figure(figsize=(9, 0.4 + 0.7 * len(strips)), layout="constrained")
    figure.suptitle("Training images as the network sees them")
    column = figure.subplots(len(strips), squeeze=False)[:, 0]
    for axes, (label, images) in zip(column, strips.items(), strict=True):
        axes.imshow(np.hstack(list(images)).clip(0, 1), cmap="gray", vmin=0, vmax=1)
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
    installed = {font.name for font in font_manager.fontManager.ttflist}
    families = ["DejaVu Sans", *(name for name in _CHINESE_FONTS if name in installed)]
    for text in figure.findobj(Text):
        text.set(parse_math=False, fontfamily=families)  # a user's "$" stays text
    with replacing(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format="png", dpi=100)
    return path


def colours(count: int) -> Sequence[Any]:
    return COLOURS if count <= len(COLOURS) else list(colormaps["turbo"](np.linspace(0, 1, count)))


def _style(result: Result, name: str) -> str:
    return STYLES.get("test" if name == result.held_out else name, ":")


def _panels(
    rows: int, arms: Arms, title: str, *, with_gap: bool = False
) -> tuple[Figure, list[dict[str, Axes]]]:
    firsts = [seeds[0] for seeds in arms.values()]
    loss_names = {first.loss_name.replace("_", " ") for first in firsts}
    labels = {"loss": loss_names.pop() if len(loss_names) == 1 else "loss"}
    if any(first.train_accuracy is not None for first in firsts):
        gap = {"gap": "gap (points)"} if with_gap else {}
        labels = {"accuracy": "accuracy (%)", **gap, **labels}
    legend_width = max(3, 1.5 + 0.075 * max(map(len, arms)))
    height = max(3.3 * rows, 0.23 * (len(arms) + 3))
    figure = Figure(figsize=(legend_width + 4.2 * len(labels), 0.6 + height), layout="constrained")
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
    ticks = [digit * 10.0**power for power in range(-1, 30) for digit in (1, 2, 3, 5)]
    axes.yaxis.set_major_locator(FixedLocator([0, 0.05, *ticks]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.autoscale_view()


def draw_curve(
    axes: Axes,
    seeds: Sequence[Result],
    name: str,
    measure: str,
    colour: Any,
    label: str,
    *,
    by_epoch: bool,
) -> None:
    """One set's accuracy or loss as training goes."""
    first = seeds[0]
    curve, epoch = first.curves[name], first.steps_per_epoch if by_epoch else None
    if None not in curve[measure]:
        values = _unit(measure) * np.array([result.curves[name][measure] for result in seeds])
        times = np.array(curve["step"]) / (epoch or 1)
        style, marker = _style(first, name), "o" if len(times) == 1 else ""
        axes.plot(times, values.mean(0), color=colour, ls=style, marker=marker, label=label)
        if len(seeds) > 1:
            axes.fill_between(times, values.min(0), values.max(0), color=colour, alpha=0.18, lw=0)
    axes.set_xlabel("epoch" if epoch else "step")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))


def draw_sweep(
    axes: Axes, arms: Arms, values: Sequence[Collection[float]], label: str, **style: Any
) -> None:
    """The mean of each arm's `values`, evenly spaced, with a bar from the lowest to the highest."""
    places = range(len(arms))
    [line] = axes.plot(places, list(map(fmean, values)), marker="o", label=label, **style)
    axes.vlines(places, list(map(min, values)), list(map(max, values)), line.get_color(), lw=1)
    points = {name: seeds[0].point for name, seeds in arms.items()}
    axes.set_xticks(places, [_tick(p["value"]) if p else name for name, p in points.items()])
    axes.set_xlabel(next(point["axis"] for point in points.values() if point))


def _unit(measure: str) -> int:
    return 100 if measure == "accuracy" else 1


def _by_axis(arms: Arms) -> dict[str, Arms]:
    rows: dict[str, dict[str, Sequence[Result]]] = {}
    for label, seeds in arms.items():
        if point := seeds[0].point:
            rows.setdefault(point["axis"], {})[label] = seeds
    return {**rows} or {"": arms}


def _controls(arms: Arms) -> Arms:
    """In a sweep, an arm with no place on an axis is the control of every axis."""
    return {label: seeds for label, seeds in arms.items() if not seeds[0].point}


def _tick(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:,g}"
