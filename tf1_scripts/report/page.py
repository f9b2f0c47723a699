"""results.md and its figures, made from result.json files alone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from matplotlib.figure import Figure

from tf1_scripts.lab.output import plots
from tf1_scripts.lab.output.files import write_text, writing
from tf1_scripts.report import appendix
from tf1_scripts.report import measures as m
from tf1_scripts.report.claims import CLAIMS, Claim
from tf1_scripts.report.evidence import Evidence, NotRun
from tf1_scripts.report.figures import SLIDES, every_figure
from tf1_scripts.report.figures.papers import PAPER_DROPOUT, PAPER_PLAIN
from tf1_scripts.report.judgement import Judgement, judge
from tf1_scripts.report.markdown import command

Figures = Mapping[str, Figure]

_INTRODUCTION = """\
# Results

`python tf1_scripts/reproduce.py` writes this page from result.json files; do not edit it.

Each claim of the five articles is **supported**, **contradicted** or **inconclusive**, by [the
rules](#the-rules) further down. The *gap* is accuracy on the data trained on minus accuracy on the
data held out, in points. An *arm* is one training run of a comparison, and the *control* is the arm
with no remedy.

Every number is a mean over seeds. In the figures, a band or an upright bar runs from the lowest
seed to the highest, and a level bar is a 95% interval. The command under a figure makes its runs
again.
"""
_ARTICLES = {
    "A": "a large tanh network, and dropout",
    "B": "five layers on 1,000 images",
    "C": "capacity and the remedies",
    "D": "dropout on Fashion-MNIST",
    "E": "network size on IMDB",
}


def write(evidence: Evidence, folder: Path) -> Path:
    with writing(folder / "figures"):
        (folder / "figures").mkdir(parents=True, exist_ok=True)
    figures = every_figure(evidence)
    for name, figure in figures.items():
        plots.save(figure, folder / "figures" / f"{name}.png")
    return write_text(folder / "results.md", text(evidence, figures))


def text(evidence: Evidence, figures: Figures) -> str:
    judgements = judge(evidence)
    parts = [_INTRODUCTION, *appendix.unusual_data(evidence)]
    for letter, claims in groupby(CLAIMS, lambda claim: claim.label[0]):
        parts.append(f"## Article {letter}: {_ARTICLES[letter]}\n")
        for name, shown in _by_figure(list(claims)):
            parts += ["".join(_claim(c, judgements) for c in shown), *_figure(name, figures)]
    for name, section in _SECTIONS.items():
        with suppress(NotRun):
            parts += [section(evidence), *_figure(name, figures)]
    return "\n".join([*parts, appendix.rules(judgements), *appendix.experiments(evidence, figures)])


def _by_figure(claims: list[Claim]) -> Iterator[tuple[str, list[Claim]]]:
    for name in dict.fromkeys(map(attrgetter("figure"), claims)):
        yield name, [claim for claim in claims if claim.figure == name]


def _claim(claim: Claim, judgements: Mapping[str, Judgement]) -> str:
    if judgement := judgements.get(claim.label):
        return f"- {claim.label}. {claim.text}: **{judgement.verdict}.** {judgement}\n"
    return f"- {claim.label}. {claim.text}: not judged, since it needs two seeds of each run.\n"


def _figure(name: str, figures: Figures) -> list[str]:
    picture = (
        [f"![{figures[name].get_suptitle()}](figures/{name}.png)\n"] if name in figures else []
    )
    return [*picture, command("reproduce", SLIDES[name].scripts)]


def _dropout_or_data(evidence: Evidence) -> str:
    whole, by_data = (m.difference("gap", m.SWAPPED, a)(evidence) for a in (m.DROPOUT, m.FULL))
    return (
        "## Dropout, or more data?\n\n"
        "Article A sets no dropout on 10,000 images against dropout on 55,000. That narrows the "
        f"gap by {whole.value:.2f} points, but the larger training set alone gives "
        f"{by_data.value:.2f}. **So {m.share_from_data(evidence):.0%} of the improvement comes "
        "from the data.**\n"
    )


def _remedies(evidence: Evidence) -> str:
    recipe = evidence.arm(*m.RECIPE).final("test_accuracy").mean
    return (
        "## The remedies side by side\n\n"
        "Each is set against article B's network on the same 1,000 images. The single remedies "
        "share an optimizer and a length, and validation chose each penalty's strength. The recipe "
        f"has its own optimizer, trains for longer, and reaches {recipe:.2f}%.\n"
    )


def _dropout_by_size(evidence: Evidence) -> str:
    plain, dropped = (arms[-1].error("test") for arms in m.by_size(evidence))
    on_500 = (evidence.arm("dropout_by_size", f"{name}_500") for name in ("dropout", "plain"))
    return (
        "## When does dropout help? (Srivastava et al., 2014)\n\n"
        f"On all the data, our test error is {plain}% without dropout and {dropped}% with it. The "
        f"paper gives {PAPER_PLAIN:.2f}% and {PAPER_DROPOUT:.2f}%, the second for a larger "
        "network. It finds no gain on 100 or 500 images, and then a gain that grows and declines. "
        f"On 500 images our gain is {m.accuracy_gained(*on_500).value:.1f} points.\n"
    )


def _double_descent(evidence: Evidence) -> str:
    arms = evidence.along_axis("double_descent", "width")
    fits = next((arm for arm in arms if arm.error("train").mean < 1), arms[-1])
    return (
        "## Is wider always worse? (Belkin et al., 2019; Nakkiran et al., 2019)\n\n"
        f"At {fits.place} units the network gets {fits.error('train').mean:.1f}% of its training "
        f"labels wrong, and {fits.error('test').mean:.1f}% of the test set. At {arms[-1].place} "
        f"units it gets {arms[-1].error('test').mean:.1f}% of the test set wrong. The wide "
        "networks of C1e and E1c also lie far past the width that just fits their data.\n"
    )


def _random_labels(evidence: Evidence) -> str:
    arm = evidence.arm("overfit_causes", "random_labels")
    train, test = (arm.final(f"{split}_accuracy").mean for split in ("train", "test"))
    return (
        "## Can it learn anything by heart? (Zhang et al., 2017)\n\n"
        f"With wholly random labels, article B's network gets {train:.1f}% of its 1,000 images "
        f"right, and {test:.1f}% of the test set. A guess gets 10%. It is the last point under "
        "“Noise”.\n"
    )


# By the figure that follows each.
_SECTIONS = {
    "dropout_or_data": _dropout_or_data,
    "remedies": _remedies,
    "dropout_by_size": _dropout_by_size,
    "double_descent": _double_descent,
    "causes": _random_labels,
}
