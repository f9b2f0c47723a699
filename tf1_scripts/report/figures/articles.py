"""The figures that show the articles' claims. The numbers in their titles come from the runs."""

import numpy as np
from matplotlib.figure import Figure
from numpy.polynomial import chebyshev

from tf1_scripts import polynomial
from tf1_scripts.report import measures as m
from tf1_scripts.report.claims import BY_LABEL
from tf1_scripts.report.evidence import Evidence
from tf1_scripts.report.figures.drawing import (
    BLACK,
    BLUE,
    GREEN,
    ORANGE,
    PINK,
    gains,
    history,
    legend_below,
    slide,
    train_and_test,
    zoom,
)
from tf1_scripts.report.rules import POINT

SIZES = "55,000 images", "10,000 images"


def values(evidence: Evidence, *labels: str) -> list[float]:
    return [BY_LABEL[label].measure(evidence).estimate.value for label in labels]


def gaps(evidence: Evidence) -> Figure:
    title = "The gap is {:.1f} points on 55,000 images, and {:.1f} on 10,000"
    figure, row = slide(title.format(*values(evidence, "A1", "A2")), *SIZES, sharey=True)
    for axes, arm in zip(row, (m.FULL, m.SWAPPED), strict=True):
        history(axes, evidence.arm(*arm), "train", "accuracy", BLUE)
        history(axes, evidence.arm(*arm), "test", "accuracy", ORANGE)
    zoom(row[1])
    return legend_below(figure, row[0])


def dropout(evidence: Evidence) -> Figure:
    title = "Dropout closes {:.2f} points of the gap on 55,000 images, and {:.2f} on 10,000"
    figure, row = slide(title.format(*values(evidence, "A4a", "A4b")), *SIZES, sharey=True)
    pairs = (m.FULL, m.DROPOUT), (m.SWAPPED, m.DROPOUT_SWAPPED)
    for axes, (control, dropped) in zip(row, pairs, strict=True):
        for arm, colour, name in (control, BLACK, "no dropout"), (dropped, BLUE, "dropout"):
            for split in "train", "test":
                history(axes, evidence.arm(*arm), split, "accuracy", colour, name)
    zoom(row[1])
    return legend_below(figure, row[0])


def dropout_or_data(evidence: Evidence) -> Figure:
    title = "From {:.0%} to {:.0%} of article A's improvement comes from the data"
    figure, [axes] = slide(title.format(*m.shares_from_data(evidence)), height=4.6)
    bars = {
        "10,000 images\n(the article's “before”)": (m.SWAPPED, ORANGE),
        "10,000 images and dropout": (m.DROPOUT_SWAPPED, "grey"),
        "55,000 images": (m.FULL, "grey"),
        "55,000 images and dropout\n(the article's “after”)": (m.DROPOUT, BLUE),
    }
    for label, (arm, colour) in bars.items():
        gap = evidence.arm(*arm).final("gap").estimate
        drawn = axes.barh(label, gap.value, xerr=gap.high - gap.value, color=colour)
        axes.bar_label(drawn, fmt="%.2f", padding=6)
    axes.invert_yaxis()
    axes.margins(x=0.1)
    axes.grid(False)
    axes.set_xlabel("gap (points)")
    return figure


def causes(evidence: Evidence) -> Figure:
    title = (
        "Little data adds {:.0f} points to the gap, a biased sample {:.0f}, and 40% noise {:.0f}"
    )
    panels = "Too little data", "A biased sample", "Noise"
    figure, row = slide(title.format(*values(evidence, "A5a", "A5b", "A5c")), *panels, sharey=True)
    names = "training images", "backgrounds in training", "wrong labels (%)"
    for axes, name in zip(row, names, strict=True):
        train_and_test(axes, evidence.along_axis("overfit_causes", name), "accuracy")
        axes.margins(x=0.15)
    row[0].set(ylabel="accuracy (%)", ylim=(0, 103))
    return legend_below(figure, row[0])


def small_sample_accuracy(evidence: Evidence) -> Figure:
    title = "Test accuracy ends {:.1f} points lower on 1,000 images, and {:.2f} below its peak"
    figure, [axes] = slide(title.format(*values(evidence, "B3a", "B3b")))
    for arm, colour, name in (
        (m.ALL_DATA, BLUE, "55,000 images, four layers"),
        (m.ONE_LAYER, GREEN, "55,000 images, one layer"),
        (m.SMALL_SAMPLE, ORANGE, "1,000 images, four layers"),
    ):
        history(axes, evidence.arm(*arm), "test", "accuracy", colour, name)
    zoom(axes)
    axes.legend(loc="center right")
    return figure


def small_sample_loss(evidence: Evidence) -> Figure:
    title = "The test loss ends {:.0f}% above its lowest on 1,000 images, and {:.0f}% on 55,000"
    panels = "1,000 images, as in the listing", "1,000 a step, as in the prose", "55,000 images"
    figure, row = slide(title.format(*values(evidence, "B2b", "B1d")), *panels, sharey=True)
    for axes, arm in zip(row, (m.SMALL_SAMPLE, m.FULL_BATCH, m.ALL_DATA), strict=True):
        history(axes, evidence.arm(*arm), "train", "loss", BLUE)
        history(axes, evidence.arm(*arm), "test", "loss", ORANGE)
    return legend_below(figure, row[0])


def polynomials(evidence: Evidence) -> Figure:
    title = "A line adds {:.0f}% to the test loss, and degree 15 adds {:.0f}%"
    arms, shown = m.degrees(evidence), (1, 3, 15)
    panels = *(f"Degree {degree}" for degree in shown), "Every degree"
    figure, row = slide(title.format(*values(evidence, "C1a", "C1b")), *panels, height=4.6)
    # result.json holds no weights. Descent ends on the least-squares fit, as a test checks.
    train = polynomial.points("train", polynomial.POINTS, min(r.seed for r in arms[0].results))
    x = np.linspace(-1, 1, 400)
    for axes, degree in zip(row, shown, strict=False):
        fit = chebyshev.chebfit(train.inputs[:, 0], train.targets, degree)
        axes.plot(x, chebyshev.chebval(x, polynomial.CUBIC), "--", color="grey", label="truth")
        axes.plot(x, chebyshev.chebval(x, fit), color=GREEN, label="fit")
        axes.plot(train.inputs, train.targets, ".", color=BLACK, ms=9, label="training points")
        axes.set(xlabel="x", ylim=(-3, 3))
    row[0].set_ylabel("y")
    train_and_test(row[-1], arms, "loss")
    row[-1].set_ylabel("squared error")
    row[-1].legend(loc="upper center")
    return legend_below(figure, row[0])


def capacity(evidence: Evidence) -> Figure:
    title = "The widest adds {:.0f}% to the test loss; 16 hidden layers add {:.0f}% to that of none"
    panels = "Two hidden layers", "64 units a layer"
    figure, row = slide(title.format(*values(evidence, "C1e", "C1f")), *panels, sharey=True)
    for axes, name in zip(row, ("width", "depth"), strict=True):
        train_and_test(axes, evidence.along_axis("capacity", name), "loss")
    row[0].set_ylabel("loss at the last step")
    return legend_below(figure, row[0])


def fashion(evidence: Evidence) -> Figure:
    title = "On Fashion-MNIST dropout changes late test accuracy by {:+.2f} to {:+.2f} points"
    changed = values(evidence, "D2a", "D2b", "D2c")
    panels = "Each epoch", "The last five epochs, against none"
    figure, (curves, changes) = slide(title.format(min(changed), max(changed)), *panels)
    none, *settings = evidence.along_axis("fashion_dropout", "dropout rates")
    for arm, colour in zip([none, *settings], (BLACK, BLUE, GREEN, PINK), strict=True):
        history(curves, arm, "test", "accuracy", colour, f"rates {arm.place}")
    zoom(curves, below=20)
    curves.legend(loc="lower right")
    control = none.final("late_accuracy")
    late = {f"rates {a.place}": (a.final("late_accuracy") - control).estimate for a in settings}
    gains(changes, late, "test accuracy gained (points)", -POINT.size, POINT.size)
    return legend_below(figure, changes)


def imdb(evidence: Evidence) -> Figure:
    title = "From 16 units to 512, the final test loss changes by {:+.0f}%"
    title = title.format(*values(evidence, "E1b"))
    curves = ("train", "loss"), ("test", "loss"), ("test", "accuracy")
    figure, row = slide(title, *(" ".join(curve).capitalize() for curve in curves))
    for axes, (split, measure) in zip(row, curves, strict=True):
        for arm, colour in zip(m.imdb_sizes(evidence), (GREEN, BLUE, ORANGE), strict=True):
            history(axes, arm, split, measure, colour)
    zoom(row[-1])
    figure.legend(
        row[0].lines, ["4 units", "16 units", "512 units"], loc="outside lower center", ncols=3
    )
    return figure
