"""results.md, and the README's summary of it, made from result.json files alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tf1_scripts.lab.output import plots
from tf1_scripts.lab.output.files import write_text, writing
from tf1_scripts.report import figures, plan
from tf1_scripts.report.checks import Check, verdict
from tf1_scripts.report.claims import CLAIMS, ArticleA, Claim, change
from tf1_scripts.report.evidence import Evidence, NotRun, Seeds
from tf1_scripts.report.plan import Job
from tf1_scripts.report.stored import Run

_README_BLOCK = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- /results -->)", re.DOTALL)
_INTRODUCTION = """\
# Results

`python tf1_scripts/reproduce.py` writes this page from result.json files; do not edit it.

Figures are the mean over seeds ± half of Student's 95% interval. Accuracies are in percent, and
gaps and differences in points. A remedy is compared with its control seed by seed: both have the
same sample, initial weights and batch order. All seeds share one test set, so the intervals do not
cover the choice of that set. A claim **holds** if all its checks pass (✓), **holds in part** if
some do, and **does not hold** if none does. A check fails (✗) when the effect is absent, and also
when the seeds are too few to show it: read the interval. The rules were fixed before the runs, in
`tf1_scripts/report/claims.py`.
"""
_RANKING = """\
## The remedies, ranked

The single remedies share an optimizer and a length. The recipe has its own, and trains for longer.

![Test accuracy by remedy](figures/remedies.png)
"""


def write(runs: Mapping[Job, Run], folder: Path) -> Path:
    evidence = Evidence(runs)
    with writing(folder / "figures"):
        (folder / "figures").mkdir(parents=True, exist_ok=True)
    for name, figure in [*figures.curves(evidence), ("remedies", figures.ranking(evidence))]:
        if figure:
            plots.save(figure, folder / "figures" / f"{name}.png")
    return write_text(folder / "results.md", text(evidence))


def update_readme(runs: Mapping[Job, Run], readme: Path) -> None:
    block = summary(Evidence(runs))
    updated = _README_BLOCK.sub(lambda _: block, readme.read_text(encoding="utf-8"))
    write_text(readme, updated)


def text(evidence: Evidence) -> str:
    headings = ["", "Claim", "Published", "Ours (the rule)", "Seeds", "Verdict", "Command"]
    parts = [
        _INTRODUCTION,
        _data(evidence),
        "## The claims\n",
        _table(headings, (_row(c, evidence) for c in CLAIMS)),
    ]
    with suppress(NotRun):
        parts += ["## Dropout, or more data?\n", _dropout_or_data(evidence)]
    if figures.ranked(evidence):
        parts.append(_RANKING)
    parts.append("## Each experiment\n")
    for script in dict.fromkeys(script for script, _ in evidence.arms):
        parts += _experiment(script, evidence)
    return "\n".join([*parts, _measured_with(evidence)])


def summary(evidence: Evidence) -> str:
    rows = [[c.label, c.text, _verdict(_judge(c, evidence))] for c in CLAIMS]
    parts = [_table(["", "Claim", "Verdict"], rows)]
    with suppress(NotRun):
        parts.append(_dropout_or_data(evidence))
    with suppress(NotRun):
        plain, few, many = (
            evidence.arm(*arm).final("test_accuracy").mean
            for arm in (
                ("overfit_small_sample", "small_sample"),
                ("best_recipe", "recipe"),
                ("best_recipe", "recipe", "all_data"),
            )
        )
        parts.append(
            f"Article B's network gets {plain:.2f}% from its 1,000 images. With `best_recipe.py` "
            f"it gets **{few:.2f}%** from as many, and **{many:.2f}%** from 55,000.\n"
        )
    return "\n".join(parts)


def _judge(claim: Claim, evidence: Evidence) -> list[Check]:
    try:
        return list(claim.rule(evidence))
    except NotRun:
        return []


def _verdict(checks: Sequence[Check]) -> str:
    return f"**{verdict(checks)}**" if checks else "not judged: needs two seeds of each run"


def _row(claim: Claim, evidence: Evidence) -> list[str]:
    checks = _judge(claim, evidence)
    ours = "<br>".join(
        f"{'✓' if check.passed else '✗'} {check.what}: **{check.sample}** ({check.rule})"
        for check in checks
    )
    seeds = min((len(check.sample.by_seed) for check in checks), default=0)
    command = f"`python tf1_scripts/reproduce.py {claim.scripts}`"
    return [claim.label, claim.text, claim.published, ours, str(seeds), _verdict(checks), command]


def _dropout_or_data(evidence: Evidence) -> str:
    arms = ArticleA.of(evidence)
    whole = change("gap", arms.swapped, arms.dropout)
    by_data = change("gap", arms.swapped, arms.full)
    return (
        f"On the same 10,000 images, article A's dropout closes "
        f"{change('gap', arms.swapped, arms.dropout_swapped)} points of a gap of "
        f"{arms.swapped.final('gap')}. On the same 55,000 it closes "
        f"{change('gap', arms.full, arms.dropout)} of {arms.full.final('gap')}. The article sets "
        f"no dropout on 10,000 against dropout on 55,000, which narrows the gap by {whole} points. "
        f"The larger training set alone gives {by_data}: **{by_data.mean / whole.mean:.0%} of that "
        "improvement comes from the data.**\n"
    )


def _experiment(script: str, evidence: Evidence) -> list[str]:
    rows, is_sweep = [], False
    for (name, variant), arms in evidence.arms.items():
        for arm, seeds in arms.items() if name == script else ():
            rows.append(
                _arm_cells(f"{arm} `{Job(script, variant, 0).flags}`".removesuffix(" ``"), seeds)
            )
            is_sweep |= bool(seeds.results[0].point)
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    table = _table(headings, ([row.get(heading, "") for heading in headings] for row in rows))
    pictures = [script, f"{script}_sweep"] if is_sweep else [script]
    return [f"### {script}.py\n", table, *(f"![{name}](figures/{name}.png)\n" for name in pictures)]


def _arm_cells(label: str, seeds: Seeds) -> dict[str, str]:
    first = seeds.results[0]
    measures = ["train_accuracy", "test_accuracy", "gap"] if first.gap is not None else []
    cells = {"arm": label, "seeds": str(len(seeds.results))}
    with suppress(NotRun):
        for name in [*measures, "train_loss", "test_loss", *first.extras]:
            cells[name.replace("_", " ")] = str(seeds.final(name))
    return cells


def _data(evidence: Evidence) -> str:
    users: dict[str, dict[str, None]] = {}
    for (script, _), arms in evidence.arms.items():
        data = next(iter(arms.values())).results[0].data
        is_usual = data["name"] == plan.canonical_data(script)
        name = data["name"] if is_usual else f"**{data['name']}, which is not the usual data**"
        users.setdefault(f"{name} (fingerprint {data['fingerprint']})", {})[f"`{script}`"] = None
    lines = (f"- {data}: {', '.join(scripts)}\n" for data, scripts in users.items())
    return "The runs used these data.\n\n" + "".join(lines)


def _measured_with(evidence: Evidence) -> str:
    results = [r for arms in evidence.arms.values() for a in arms.values() for r in a.results]
    setups = {f"TensorFlow {r.versions['tensorflow']} on {r.hardware['cpu']}" for r in results}
    return f"Measured with {'; '.join(sorted(setups))}.\n"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
