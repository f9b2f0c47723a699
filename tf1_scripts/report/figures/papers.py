"""The figures of the experiments that follow a paper."""

from matplotlib.figure import Figure

from tf1_scripts.report import measures as m
from tf1_scripts.report.evidence import Evidence
from tf1_scripts.report.figures.drawing import (
    BLACK,
    BLUE,
    ORANGE,
    gains,
    legend_below,
    log_scale,
    slide,
    sweep,
    train_and_test,
)

# Test errors in percent on all of MNIST, from table 2 of Srivastava et al. (2014).
PAPER_PLAIN, PAPER_DROPOUT = 1.60, 1.25


def dropout_by_size(evidence: Evidence) -> Figure:
    plain, dropped = m.by_size(evidence)
    gained = {
        f"{before.place:,} images": m.accuracy_gained(after, before)
        for before, after in zip(plain, dropped, strict=True)
    }
    most = max(gain.value for gain in gained.values())
    size, last = list(gained.items())[-1]
    title = f"Dropout gains up to {most:.1f} points on small sets, and {last.value:.1f} on {size}"
    figure, (errors, changes) = slide(title, "Test error", "Dropout against none")
    for arms, paper, colour, name in (
        (plain, PAPER_PLAIN, BLACK, "no dropout"),
        (dropped, PAPER_DROPOUT, BLUE, "dropout"),
    ):
        sweep(errors, arms, [arm.error("test") for arm in arms], name, color=colour)
        errors.plot(len(arms) - 0.75, paper, "*", ms=13, color=colour, label=f"paper, {name}")
    errors.set(xlabel="training images", ylabel="error (%, log scale)")
    log_scale(errors, (1, 1.5, 2, 3, 5, 10, 20, 30))
    gains(changes, gained, "test accuracy gained (points)")
    return legend_below(figure, errors)


def double_descent(evidence: Evidence) -> Figure:
    arms = evidence.along_axis("double_descent", "width")
    peak = max(arms, key=lambda arm: arm.final("test_loss").mean)
    best = min(arms, key=lambda arm: arm.error("test").mean)
    title = (
        f"The test loss peaks at {peak.place} units, and the test error is lowest at {best.place}"
    )
    figure, (losses, errors) = slide(title, "Loss", "Error")
    train_and_test(losses, arms, "loss")
    losses.set_ylabel("loss")
    sweep(errors, arms, [arm.error("train") for arm in arms], "train", color=BLUE)
    sweep(errors, arms, [arm.error("test") for arm in arms], "test", color=ORANGE, ls="--")
    errors.set_ylabel("error (%)")
    return legend_below(figure, losses)
