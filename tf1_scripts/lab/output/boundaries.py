"""What a network makes of the whole plane, or the whole line, drawn over its training points."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.data.found import spelt
from tf1_scripts.lab.data.preparation import Numbers
from tf1_scripts.lab.output import checkpoint, plots
from tf1_scripts.lab.train.measurements import Measurement

MAX_POINTS = 500  # of each set; more would hide the boundary
MAX_PANELS = 24
_STEPS = 200  # along each axis


def can_draw(examples: Examples) -> bool:
    if not (preparation := examples.preparation):
        return False
    is_numeric = all(isinstance(feature, Numbers) for feature in preparation.features)
    return is_numeric and len(preparation.features) in ((1, 2) if preparation.target else (2,))


def figure(arms: Mapping[str, tuple[Arm, Measurement]], held_out: str) -> Figure:
    """A panel for each arm."""
    count = min(len(arms), MAX_PANELS)
    columns = 2 if count == 4 else min(count, 3 if count < 10 else 4)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(1 + 4.2 * columns, 0.8 + 3.9 * rows), layout="constrained")
    if count < len(arms):
        figure.suptitle(f"The first {count} of {len(arms)} arms")
    for place, (label, (arm, final)) in zip(range(count), arms.items(), strict=False):
        axes = figure.add_subplot(rows, columns, place + 1)
        key = _panel(axes, arm, final, held_out)
        train, test = (
            f"{score.accuracy:.1%}" if score.accuracy is not None else spelt(math.sqrt(score.loss))
            for score in (final.scores["train"], final.scores["test"])
        )
        measure = "" if arm.train.class_names else "RMSE: "
        axes.set_title(f"{label}\n{measure}train {train}, {held_out} {test}", fontsize=10)
    figure.legend(handles=key, loc="outside lower center", ncols=2 * columns + 2, frameon=False)
    return figure


def _panel(axes: Axes, arm: Arm, final: Measurement, held_out: str) -> list[Line2D]:
    """Returns the entries of the legend."""
    import pandas as pd

    preparation: Any = arm.train.preparation
    features, target, names = preparation.features, preparation.target, arm.train.class_names
    sets = {"train": _some(arm.train), held_out: _some(arm.test)}
    places = {name: _coordinates(examples) for name, examples in sets.items()}
    grid = np.meshgrid(*map(_across, np.concatenate(list(places.values()), axis=1)))
    table = pd.DataFrame({f.name: axis.ravel() for f, axis in zip(features, grid, strict=True)})
    outputs = checkpoint.outputs(arm, final, preparation.inputs(table))
    answers = (target.restored(outputs) if target else outputs.argmax(1)).reshape(grid[0].shape)

    key = [_dot("train", "grey"), _dot(held_out, "grey", "x")]
    shades: dict[str, Any] = {}
    if len(features) == 1:
        key += axes.plot(grid[0], answers, color=plots.COLOURS[1], label="fit", zorder=3)
    elif target:
        shades = {"vmin": target.lowest, "vmax": target.highest, "cmap": "viridis"}
        axes.figure.colorbar(axes.pcolormesh(*grid, answers, **shades), label=target.name)
    else:
        colours = plots.colours(len(names))[: len(names)]
        shades = {"vmin": -0.5, "vmax": len(names) - 0.5, "cmap": ListedColormap(colours)}
        axes.pcolormesh(*grid, answers, alpha=0.2, **shades)
        key += [_dot(name[:20], colour) for name, colour in zip(names[:12], colours, strict=False)]
    styles: list[dict[str, Any]] = [
        {"s": 22, "edgecolors": "black", "zorder": 2},
        {"s": 12, "marker": "x", "alpha": 0.5}
        if len(arm.test) > 100
        else {"s": 40, "marker": "X", "edgecolors": "black"},
    ]
    for (name, examples), style in zip(sets.items(), styles, strict=True):
        truth = target.restored(examples.targets) if target else examples.targets
        x, y = [*places[name], truth][:2]
        axes.scatter(x, y, c=truth if shades else "grey", linewidths=0.6, **style, **shades)
    axes.set(xlabel=features[0].name, ylabel=[*features, target][1].name)
    return key


def _some(examples: Examples) -> Examples:
    return images.sample(examples, min(len(examples), MAX_POINTS), seed=0)


def _coordinates(examples: Examples) -> NDArray[np.float64]:
    """[features, examples], in the user's units."""
    features: Any = examples.preparation and examples.preparation.features
    starts = np.cumsum([0, *(feature.width for feature in features)])
    return np.array(
        [f.restored(examples.inputs[:, at]) for f, at in zip(features, starts[:-1], strict=True)]
    )


def _across(values: NDArray[np.float64]) -> NDArray[np.float64]:
    margin = 0.05 * np.ptp(values) or 1
    return np.linspace(values.min() - margin, values.max() + margin, _STEPS)


def _dot(label: str, colour: Any, marker: str = "o") -> Line2D:
    return Line2D([], [], color=colour, marker=marker, ls="", label=label)
