"""The report's figures: every experiment's curves over seeds, and the ranking of the remedies."""

from collections.abc import Iterator
from contextlib import suppress

from matplotlib.figure import Figure

from tf1_scripts.lab.output import plots
from tf1_scripts.lab.output.results import Result
from tf1_scripts.report.evidence import Evidence, NotRun, Sample

# Experiments on article B's network and 1,000 images, by the name of their kind of remedy.
REMEDIES = {
    "regularization": "penalty",
    "dropout_layers": "dropout",
    "augmentation": "augmentation",
    "best_recipe": "everything",
}
NO_REMEDY = ("control", "no remedy")


def curves(evidence: Evidence) -> Iterator[tuple[str, Figure]]:
    """One or two figures for each script, by file name."""
    scripts: dict[str, dict[str, list[Result]]] = {}
    for (script, variant), arms in evidence.arms.items():
        labelled = scripts.setdefault(script, {})
        for name, seeds in arms.items():
            labelled[f"{name} ({variant})" if name in labelled else name] = seeds.results
    for script, labelled in scripts.items():
        title = f"{script}: the mean of the seeds, and their range"
        yield script, plots.curves(labelled, title)
        if sweep := plots.sweep(labelled, title):
            yield f"{script}_sweep", sweep


def ranked(evidence: Evidence) -> dict[tuple[str, str], Sample]:
    """Test accuracy by the kind of remedy and the arm, worst first."""
    scores = {}
    for script, kind in REMEDIES.items():
        for name, seeds in evidence.arms.get((script, ""), {}).items():
            is_control = name in ("none", "layers_0")  # the same run in three scripts
            with suppress(NotRun):
                scores[NO_REMEDY if is_control else (kind, name)] = seeds.final("test_accuracy")
    return dict(sorted(scores.items(), key=lambda item: item[1].mean))


def ranking(evidence: Evidence) -> Figure | None:
    if not (scores := ranked(evidence)):
        return None
    colours = dict(zip(REMEDIES.values(), plots.COLOURS, strict=False))
    figure = Figure(figsize=(9, 1.4 + 0.28 * len(scores)), layout="constrained")
    axes = figure.subplots()
    for (kind, name), score in scores.items():
        colour = colours.get(kind, plots.CONTROL)
        axes.errorbar(score.mean, f"{kind}: {name}", xerr=score.margin, fmt="o", color=colour)
    if NO_REMEDY in scores:
        axes.axvline(scores[NO_REMEDY].mean, color=plots.CONTROL, lw=0.8, ls="--")
    axes.set(
        title="Remedies for article B's network on 1,000 images",
        xlabel="test accuracy (%): the mean of the seeds, and its 95% interval",
        ylabel="remedy: arm",
    )
    axes.grid(alpha=0.25)
    return figure
