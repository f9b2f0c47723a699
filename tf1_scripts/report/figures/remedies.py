"""The remedies, each drawn as its gain over the control with the same seed."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from tf1_scripts.report import measures as m
from tf1_scripts.report.evidence import Estimate, Evidence, Seeds
from tf1_scripts.report.figures.articles import values
from tf1_scripts.report.figures.drawing import gains, legend_below, slide
from tf1_scripts.report.rules import POINT, TENTH

GAINED = "test accuracy gained (points)"


def _over(control: Seeds, arms: Mapping[str, Seeds]) -> dict[str, Estimate]:
    return {name: m.accuracy_gained(arm, control) for name, arm in arms.items()}


def _ranked(title: str, estimates: Mapping[str, Estimate]) -> Figure:
    """`title` is given the name and the gain of the best, and then of the worst."""
    order = sorted(estimates, key=lambda name: -estimates[name].value)
    ends = (part for name in (order[0], order[-1]) for part in (name, estimates[name].value))
    figure, [axes] = slide(title.format(*ends))
    gains(axes, {name: estimates[name] for name in order}, GAINED, POINT.size)
    return legend_below(figure, axes)


def penalties(evidence: Evidence) -> Figure:
    title = "The best penalty saves {:.0f}% of the test loss, and gains {:.1f} points of accuracy"
    best = max(values(evidence, "C2d", "C2e", "C2f")), max(values(evidence, "C2a", "C2b", "C2c"))
    panels = "Test accuracy", "Test loss", "Sparsity"
    figure, (accuracy, loss, zeros) = slide(title.format(*best), *panels, sharey=True)
    control = evidence.arm(*m.NO_PENALTY)
    arms = {f"{norm} at {a.place:g}": a for norm in m.NORMS for a in m.strengths(evidence, norm)}
    gains(accuracy, _over(control, arms), "gained (points)", POINT.size)
    before = control.final("test_loss")
    saved = {name: arm.final("test_loss").percent_below(before) for name, arm in arms.items()}
    gains(loss, saved, "saved (%)", TENTH.size)
    shares = {name: arm.final("zero_share").estimate for name, arm in arms.items()}
    gains(zeros, shares, "weights at zero (%)")
    return legend_below(figure, accuracy)


def dropout_layers(evidence: Evidence) -> Figure:
    none, *arms = evidence.along_axis("dropout_layers", "layers with dropout")
    names = "one layer", "two layers", "three layers", "four layers"
    estimates = _over(none, dict(zip(names, arms, strict=True)))
    first, *_, last = (estimate.value for estimate in estimates.values())
    title = f"Dropout gains {first:.1f} points in one layer, and {last:.1f} in four"
    figure, [axes] = slide(title, height=4.2)
    gains(axes, estimates, GAINED, POINT.size)
    return legend_below(figure, axes)


def augmentation(evidence: Evidence) -> Figure:
    kinds = {str(arm.place): arm for arm in evidence.along_axis("augmentation", "augmentation")}
    kinds["all six"] = kinds.pop("all")
    title = "Augmenting by {} gains {:.1f} points, and by {} {:.1f}"
    return _ranked(title, _over(evidence.arm("augmentation", "none"), kinds))


def remedies(evidence: Evidence) -> Figure:
    plain = evidence.arm(*m.NO_PENALTY)  # the same run as the other sweeps' controls
    arms = {f"an {norm} penalty": m.most_accurate_strength(evidence, norm) for norm in m.NORMS} | {
        "dropout in four layers": evidence.arm("dropout_layers", "layers_4"),
        "six augmentations": evidence.arm("augmentation", "all"),
        "55 times the data": evidence.arm(*m.MORE_DATA),
        "the best recipe": evidence.arm("best_recipe", "recipe"),
    }
    return _ranked("On 1,000 images {} gains {:.1f} points, and {} {:.1f}", _over(plain, arms))
