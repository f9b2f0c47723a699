"""mistakes.png: which classes a classifier confuses, and the mistakes that it is surest of."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.train.measurements import Guesses

ROWS, COLUMNS = 3, 6  # of mistakes
MAX_LABELLED = 16  # classes; with more, the cells are too small for their counts
_CAPTION = 0.45  # of an image's height


def figure(arms: Mapping[str, tuple[Examples, Guesses]], held_out: str) -> Figure:
    """A row for each arm."""
    height = 4.4 * len(arms)
    figure = Figure(figsize=(11.5, height))
    # Placed by hand: a layout engine would take longer than the drawing.
    margins = {"left": 0.1, "right": 0.99, "top": 1 - 0.45 / height, "bottom": 0.85 / height}
    spacing = {"wspace": 0.06, "hspace": 0.42, **margins}
    grid = figure.subplots(len(arms), 2, squeeze=False, width_ratios=[3, 5], gridspec_kw=spacing)
    for (matrix, surest), (label, (examples, guesses)) in zip(grid, arms.items(), strict=True):
        wrong = np.flatnonzero(guesses.classes != examples.targets)
        names = examples.class_names or [str(n) for n in range(max(2, examples.outputs))]
        names = [name if len(name) <= 12 else f"{name[:11]}…" for name in names]
        _confusion(matrix, examples, guesses, names)
        matrix.set_title(f"{label}: {len(wrong):,} of {len(examples):,} wrong")
        ranked = wrong[np.argsort(-guesses.confidences[wrong], kind="stable")]
        _surest(surest, examples, guesses, names, ranked[: ROWS * COLUMNS])
        surest.set_title(f"The surest mistakes on the {held_out} set: truth → guess, confidence")
    return figure


def _confusion(axes: Axes, examples: Examples, guesses: Guesses, names: Sequence[str]) -> None:
    size = len(names)
    counts = np.zeros((size, size), int)
    np.add.at(counts, (examples.targets, guesses.classes), 1)
    confusions = counts * (1 - np.eye(size, dtype=int))  # the diagonal would outshine them
    axes.imshow(confusions, cmap="Oranges", vmin=0, vmax=1.5 * max(1, confusions.max()))
    axes.set(xlabel="guess", ylabel="truth")
    if size <= MAX_LABELLED:
        axes.set_xticks(range(size), names, rotation=45 * (max(map(len, names)) > 3), fontsize=8)
        axes.set_yticks(range(size), names, fontsize=8)
        for (row, column), count in np.ndenumerate(counts):
            if count:
                colour = "grey" if row == column else "black"
                axes.text(column, row, str(count), ha="center", va="center", size=7, color=colour)


def _surest(
    axes: Axes, examples: Examples, guesses: Guesses, names: Sequence[str], rows: np.ndarray
) -> None:
    axes.set(xlim=(0, COLUMNS), ylim=(ROWS * (1 + _CAPTION), 0))
    axes.set_axis_off()
    for place, row in enumerate(rows):
        left, top = place % COLUMNS, place // COLUMNS * (1 + _CAPTION)
        if examples.inputs.dtype == np.uint8:
            extent = left + 0.1, left + 0.9, top + 1, top
            axes.imshow(examples.inputs[row], "gray", vmin=0, vmax=255, extent=extent, aspect=0.8)
        else:
            numbers = examples.row_numbers
            which = f"example {row:,}" if numbers is None else f"row {numbers[row]:,}"
            axes.text(left + 0.5, top + 0.9, which, ha="center", size=8, color="grey")
        truth, guess = names[examples.targets[row]], names[guesses.classes[row]]
        space = "\n" if len(truth + guess) > 12 else " "
        after = " " if space == "\n" else "\n"
        caption = f"{truth} →{space}{guess}{after}{guesses.confidences[row]:.2%}"
        axes.text(left + 0.5, top + 1.04, caption, ha="center", va="top", size=8)
