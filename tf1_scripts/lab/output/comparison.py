"""Results side by side: the seeds of an arm averaged, and arms told apart by what differs."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train.variants import spelt

Arms = Mapping[str, Sequence[Result]]  # by label: a result for each seed and fold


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
    """Groups the results that differ in seed and fold alone. Of a repeat, the last counts."""
    groups: dict[str, dict[tuple[int, int], Result]] = {}
    for result in results:
        groups.setdefault(json.dumps(_traits(result), sort_keys=True), {})[_round(result)] = result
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
    return {heading: _mean(seeds, [values[heading] for values in each]) for heading in shared}


def held_out_set(result: Result) -> Hashable:
    """Equal for results that were scored on the same examples, by the same measure."""
    return result.data["fingerprint"], result.data.get("test"), result.loss_name


def gains(
    arms: Arms, alike: Callable[[Result], Hashable] = held_out_set
) -> dict[str, dict[str, Mean | str]]:
    """How much better each arm does on held-out data than its control, seed by seed.

    Of the arms that `alike` gives one value, the first is the control.
    """
    controls: dict[Hashable, str] = {}
    found: dict[str, dict[str, Mean | str]] = {}
    for label, seeds in arms.items():
        if not seeds[0].complete or seeds[0].test_loss is None:
            continue
        control = controls.setdefault(alike(seeds[0]), label)
        before = {_round(result): _merit(result) for result in arms[control]}
        paired = [result for result in seeds if _round(result) in before]
        if control != label and paired:
            measure = "loss" if seeds[0].test_accuracy is None else "accuracy (points)"
            heading = f"gain in held-out {measure}"
            found[control] = {heading: "control"}
            found[label] = {heading: _mean(paired, [_merit(r) - before[_round(r)] for r in paired])}
    return found


def data_sets(arms: Arms) -> dict[str, Result]:
    """A result for each data set, by the word that labels show; none if there is just one."""
    sets = {_word("data", seeds[0].data["fingerprint"]): seeds[0] for seeds in arms.values()}
    return sets if len(sets) > 1 else {}


def state(result: Result) -> str:
    """Why an arm has no final result; empty if it has one."""
    if result.diverged_at is not None:
        return f"diverged by step {result.diverged_at:,}"
    if result.complete:
        return ""
    return f"incomplete, at step {result.step:,}" if result.step else "incomplete"


def fold(result: Result) -> int:
    return result.options.get("fold") or 0


def _round(result: Result) -> tuple[int, int]:
    return result.seed, fold(result)


def _mean(results: Sequence[Result], values: Sequence[float]) -> Mean:
    """More seeds on the same folds bring no new rows, so the interval is over the folds."""
    by_fold: dict[int, list[float]] = {}
    for result, value in zip(results, values, strict=True):
        by_fold.setdefault(fold(result), []).append(value)
    return Mean.of(list(map(fmean, by_fold.values())) if len(by_fold) > 1 else values)


def _merit(result: Result) -> float:
    assert result.test_loss is not None
    return -result.test_loss if result.test_accuracy is None else 100 * result.test_accuracy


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
    options = {k: v for k, v in result.options.items() if k not in ("seed", "arms", "fold")}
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

    def differs(name: str, other: dict[str, Any]) -> bool:
        # Another release may simply lack the option.
        absent = mine["options"][name] if other["code"] != mine["code"] else None
        return other["options"].get(name, absent) != mine["options"][name]

    words = [
        f"{name}={spelt(value)}"
        for name, value in mine["options"].items()
        if any(differs(name, other) for other in others)
    ]
    for name, among in ("data", everyone), ("code", others), ("tensorflow", others):
        if any(other[name] != mine[name] for other in among):
            words.append(_word(name, mine[name]))
    return words + ([f"({mine['state']})"] if mine["state"] else [])


def _word(name: str, value: object) -> str:
    return f"{name}={str(value or 'unknown')[:6]}"
