"""Results side by side: the seeds of an arm averaged, and arms told apart by what differs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.lab.output.results import Result

Arms = Mapping[str, Sequence[Result]]  # by label: a result for each seed


class Mean(NamedTuple):
    value: float
    margin: float | None  # half of Student's 95% interval; one seed gives none

    @classmethod
    def of(cls, values: Sequence[float]) -> Mean:
        if len(values) == 1:
            return cls(values[0], None)
        from scipy.special import stdtrit  # imported here: it would slow --help

        error = np.std(values, ddof=1) / np.sqrt(len(values))
        return cls(float(np.mean(values)), float(stdtrit(len(values) - 1, 0.975) * error))


def by_arm(results: Iterable[Result]) -> dict[str, list[Result]]:
    """Groups the results that differ in their seed alone. Of a repeated seed, the last counts."""
    groups: dict[str, dict[int, Result]] = {}
    for result in results:
        groups.setdefault(json.dumps(_traits(result), sort_keys=True), {})[result.seed] = result
    arms = [[seeds[seed] for seed in sorted(seeds)] for seeds in groups.values()]
    traits = [_traits(seeds[0]) for seeds in arms]
    several_scripts = len({each["script"] for each in traits}) > 1
    labelled: dict[str, list[Result]] = {}
    for mine, seeds in zip(traits, arms, strict=True):
        name = f"{mine['script']}: {mine['arm']}" if several_scripts else mine["arm"]
        label = " ".join([name, *_what_differs(mine, traits)])
        labelled[f"{label} #{len(labelled) + 1}" if label in labelled else label] = seeds
    return labelled


def figures(seeds: Sequence[Result]) -> dict[str, Mean]:
    """An arm's final figures, by heading. Accuracies and shares are from 0 to 1."""
    each = [_figures(result) for result in seeds]
    shared = [heading for heading in each[0] if all(heading in other for other in each)]
    return {heading: Mean.of([values[heading] for values in each]) for heading in shared}


def change(seeds: Sequence[Result], control: Sequence[Result]) -> dict[str, Mean]:
    """How the gap, or in regression the held-out loss, differs from the control's, seed by seed."""
    heading = "gap (points)" if seeds[0].gap is not None else f"{seeds[0].held_out} loss"
    before = {result.seed: _figures(result)[heading] for result in control}
    changes = [_figures(r)[heading] - before[r.seed] for r in seeds if r.seed in before]
    return {f"change in {heading}": Mean.of(changes)} if changes else {}


def state(result: Result) -> str:
    """Why an arm has no final result; empty if it has one."""
    if result.diverged_at is not None:
        return f"diverged by step {result.diverged_at:,}"
    if result.complete:
        return ""
    return f"incomplete, at step {result.step:,}" if result.step else "incomplete"


def _figures(result: Result) -> dict[str, float]:
    values = {
        "train accuracy": result.train_accuracy,
        f"{result.held_out} accuracy": result.test_accuracy,
        "gap (points)": result.gap,
        "train loss": result.train_loss,
        f"{result.held_out} loss": result.test_loss,
        **{name.replace("_", " "): value for name, value in result.extras.items()},
    }
    return {heading: value for heading, value in values.items() if value is not None}


def _traits(result: Result) -> dict[str, Any]:
    """All that must agree for two results to be seeds of one arm."""
    options = {k: v for k, v in result.options.items() if k not in ("seed", "arms")}
    return {
        "script": result.script,
        "arm": result.arm,
        "options": options,
        "data": result.data.get("fingerprint"),
        "code": result.code,
        "tensorflow": result.versions.get("tensorflow"),
        "state": state(result),
        "steps": {name: curve["step"] for name, curve in result.history.items()},
    }


def _what_differs(mine: dict[str, Any], everyone: Sequence[dict[str, Any]]) -> list[str]:
    """Words that tell an arm from the others of its script and name."""
    others = [o for o in everyone if (o["script"], o["arm"]) == (mine["script"], mine["arm"])]
    words = [
        f"{name}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for name, value in mine["options"].items()
        if any(other["options"].get(name, value) != value for other in others)
    ]
    twins = [other for other in others if other["options"] == mine["options"]]
    for name in "data", "code", "tensorflow":
        if any(twin[name] != mine[name] for twin in twins):
            words.append(f"{name}={str(mine[name] or 'unknown')[:6]}")
    return words + ([f"({mine['state']})"] if mine["state"] else [])
