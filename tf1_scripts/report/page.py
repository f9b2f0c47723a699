"""results.md and its figures, made from result.json files alone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from matplotlib.figure import Figure

from tf1_scripts.lab.output import plots
from tf1_scripts.lab.output.files import write_text, writing
from tf1_scripts.report import measures as m
from tf1_scripts.report import plan, sheets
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
method](#the-method) at the end. The *gap* is accuracy on the data trained on minus accuracy on the
data held out, in points. An *arm* is one training run of a comparison, and the *control* is the arm
that another is set against.

Every number is a mean over seeds, and the brackets give its 95% interval. In the figures, a band or
an upright bar runs from the lowest seed to the highest, and a level bar is a 95% interval. The
command under a figure makes its runs again.
"""
_METHOD = """\
## The method

One measurement decides each claim. Two arms are compared seed by seed: both have the same sample,
initial weights and batch order. The mean over the seeds gets Student's 95% interval; for a change
in percent, that is the interval of the logarithms. The *margin* is one point for an accuracy, a gap
or a share of the weights, a tenth for a change in a loss, and one epoch for a time.

| The claim | Supported if the interval | Contradicted if it |
| --- | --- | --- |
| An effect | Lies on the claim's side of zero | Lies on the other side, or holds zero and is \
wholly under the margin |
| No effect, or a stated figure | Is wholly within the margin | Is wholly outside it |
| A loss that falls and then rises | Is wholly over the margin | Is wholly under it |
| "Much" narrower | Is wholly over a half | Is wholly under it |

Any other result is inconclusive. An effect's size is given as a share of the control's test errors,
or of its loss, and under a tenth is called *small*. A rise from the lowest point needs the margin
because it can never be negative. By article A's own figures, its "much" is about two thirds.

The rules and the measures were chosen with earlier results in view. All seeds share one test set,
so the intervals do not cover the choice of that set. Nor are they widened for the number of claims.

[claims.csv](claims.csv) has the two figures behind each claim for every seed, and says which arm
and step each is from. [arms.csv](arms.csv) has every arm's final figures, with its data and
hardware. Its accuracies are from 0 to 1, its "±" is half a 95% interval, and an arm that stops
early is shown at its lowest validation loss.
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
    sheets.write(evidence, folder)
    return write_text(folder / "results.md", text(evidence, figures))


def text(evidence: Evidence, figures: Figures) -> str:
    judgements = judge(evidence)
    parts = [_INTRODUCTION, *_unusual_data(evidence)]
    for letter, claims in groupby(CLAIMS, lambda claim: claim.label[0]):
        parts.append(f"## Article {letter}: {_ARTICLES[letter]}\n")
        for name, shown in _by_figure(list(claims)):
            parts += ["".join(_claim(c, judgements) for c in shown), *_figure(name, figures)]
    shown_above = {claim.figure for claim in CLAIMS}
    for name, section in _SECTIONS.items():
        with suppress(NotRun):
            parts += [section(evidence), *([] if name in shown_above else _figure(name, figures))]
    curves = [f"![{name}](figures/{name}.png)\n" for name in figures if name not in SLIDES]
    return "\n".join([*parts, *(["## Other runs\n"] if curves else []), *curves, _METHOD])


def _unusual_data(evidence: Evidence) -> Iterator[str]:
    for script in evidence.scripts:
        *_, seeds = next(evidence.arms_of(script))
        if (name := seeds.results[0].data["name"]) != plan.canonical_data(script):
            yield f"**`{script}.py` ran on {name}, which is not the usual data.**\n"


def _by_figure(claims: list[Claim]) -> Iterator[tuple[str, list[Claim]]]:
    for name in dict.fromkeys(map(attrgetter("figure"), claims)):
        yield name, [claim for claim in claims if claim.figure == name]


def _claim(claim: Claim, judgements: Mapping[str, Judgement]) -> str:
    if judgement := judgements.get(claim.label):
        found = f"**{judgement.verdict}.** {judgement} [{judgement.interval}]"
        return f"- {claim.label}. {claim.text}: {found}\n"
    return f"- {claim.label}. {claim.text}: not judged, since it needs two seeds of each run.\n"


def _figure(name: str, figures: Figures) -> list[str]:
    picture = (
        [f"![{figures[name].get_suptitle()}](figures/{name}.png)\n"] if name in figures else []
    )
    return [*picture, command("reproduce", SLIDES[name].scripts)]


def _dropout_or_data(evidence: Evidence) -> str:
    whole = m.lost("gap", m.DROPOUT, control=m.SWAPPED)(evidence).estimate.value
    dropout_first, data_first = m.shares_from_data(evidence)
    return (
        "## Dropout, or more data?\n\n"
        "Article A sets no dropout on 10,000 images against dropout on 55,000, which narrows the "
        f"gap by {whole:.2f} points. **From {dropout_first:.0%} to {data_first:.0%} of that comes "
        "from the data:** the first if dropout is added before the images, and the second if it is "
        "added after them.\n"
    )


def _accuracy_by_size(evidence: Evidence) -> str:
    arms = m.imdb_sizes(evidence)
    last = (arm.final("test_accuracy").mean for arm in arms)
    return (
        "## Is a larger network less accurate? (E1c)\n\n"
        "This is our own question, and not article E's, which compares losses. The answer turns on "
        "the sizes and the epoch. After the last epoch, 4, 16 and 512 units get {:.2f}%, {:.2f}% "
        "and {:.2f}% of the test reviews right. Stopped at their lowest validation loss, they get "
        "{:.2f}%, {:.2f}% and {:.2f}%.\n"
    ).format(*last, *map(m.accuracy_at_best_epoch, arms))


def _remedies(evidence: Evidence) -> str:
    recipe = evidence.arm(*m.RECIPE).final("test_accuracy").mean
    return (
        "## The remedies side by side\n\n"
        "[The figure](figures/remedies.png) sets each against article B's network on the same "
        "1,000 images. The single remedies "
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
        "“Noise” in [the figure of causes](figures/causes.png).\n"
    )


# By the figure that goes with each.
_SECTIONS = {
    "dropout_or_data": _dropout_or_data,
    "remedies": _remedies,
    "imdb": _accuracy_by_size,
    "dropout_by_size": _dropout_by_size,
    "double_descent": _double_descent,
    "causes": _random_labels,
}
