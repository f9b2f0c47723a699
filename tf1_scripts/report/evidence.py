"""Measurements over seeds, with their means and 95% intervals."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from tf1_scripts.lab.output.comparison import Mean
from tf1_scripts.lab.output.results import Result
from tf1_scripts.report.plan import Job
from tf1_scripts.report.stored import StoredRun

_SMALLEST_LOSS = 1e-9  # a loss that has rounded to zero has no logarithm


class NotRun(Exception):
    """Fewer than two seeds have what was asked for, and one gives no interval."""


class Estimate(NamedTuple):
    value: float
    low: float  # the ends of Student's 95% interval
    high: float
    seeds: int


@dataclass(frozen=True)
class Sample:
    """One number for each seed. Arithmetic pairs the seeds."""

    by_seed: Mapping[int, float]
    sources: Mapping[int, str] = field(default_factory=dict)  # where each was read, if it was

    def __post_init__(self) -> None:
        if len(self.by_seed) < 2:
            raise NotRun

    def __sub__(self, other: Sample) -> Sample:
        return self.paired(other, lambda mine, theirs: mine - theirs)

    def paired(self, other: Sample, combine: Callable[[float, float], float]) -> Sample:
        shared = sorted(self.by_seed.keys() & other.by_seed.keys())
        return Sample({seed: combine(self.by_seed[seed], other.by_seed[seed]) for seed in shared})

    @property
    def estimate(self) -> Estimate:
        mean, margin = Mean.of(list(self.by_seed.values()))
        assert margin is not None
        return Estimate(mean, mean - margin, mean + margin, len(self.by_seed))

    @property
    def mean(self) -> float:
        return self.estimate.value

    def percent_above(self, other: Sample) -> Estimate:
        """From the logarithms of the ratios, in which twice and half are equally far."""
        logs = self.paired(other, lambda mine, theirs: _log(mine) - _log(theirs)).estimate
        value, low, high = (100 * math.expm1(each) for each in logs[:3])
        return Estimate(value, low, high, logs.seeds)

    def percent_below(self, other: Sample) -> Estimate:
        above = self.percent_above(other)
        return Estimate(-above.value, -above.high, -above.low, above.seeds)

    def __str__(self) -> str:
        mean, _, high, _ = self.estimate
        digits = 2 if abs(mean) >= 0.1 or mean == 0 else 4
        return f"{mean:.{digits}f} ± {high - mean:.{digits}f}"


@dataclass(frozen=True)
class Seeds:
    """One arm's results. Accuracies are in percent."""

    name: str
    results: list[Result]

    @property
    def place(self) -> float | str:
        """Its value on the axis of its sweep."""
        return (self.results[0].point or {})["value"]

    def each(self, measure: Callable[[Result], float], what: str) -> Sample:
        try:
            values = {result.seed: measure(result) for result in self.results}
        except KeyError:
            raise NotRun from None
        return Sample(values, dict.fromkeys(values, f"{self.name}: {what}"))

    def final(self, name: str) -> Sample:
        """A field of the result, or one of its extras."""
        scale = 100 if name.endswith(("accuracy", "share")) else 1
        return self.each(
            lambda r: scale * (getattr(r, name) if hasattr(r, name) else r.extras[name]),
            name.replace("_", " "),
        )

    def along(
        self, split: str, measure: str, pick: Callable[[list[float]], float], picked: str
    ) -> Sample:
        """`pick` of a curve of the history; `picked` says what that is."""
        scale = 100 if measure == "accuracy" else 1
        return self.each(
            lambda r: pick([scale * value for value in r.history[split][measure]]),
            f"{split} {measure} ({picked})",
        )

    def error(self, split: str) -> Sample:
        return self.each(lambda r: 100 - 100 * getattr(r, f"{split}_accuracy"), f"{split} error")

    def last(self, split: str, measure: str) -> Sample:
        """At the last step, even if the arm went back to its best weights."""
        return self.along(split, measure, itemgetter(-1), "last step")


class Evidence:
    def __init__(self, runs: Mapping[Job, StoredRun]) -> None:
        self.arms: dict[tuple[str, str], dict[str, Seeds]] = {}  # by script and variant, then name
        for job, run in runs.items():
            arms = self.arms.setdefault((job.script, job.variant), {})
            for result in run.results:
                name = " ".join(filter(None, [job.script, job.flags, result.arm]))
                arms.setdefault(result.arm, Seeds(name, [])).results.append(result)

    @property
    def scripts(self) -> list[str]:
        return list(dict.fromkeys(script for script, _ in self.arms))

    def arms_of(self, script: str) -> Iterator[tuple[str, str, Seeds]]:
        """Each with its variant and its name."""
        for (owner, variant), arms in self.arms.items():
            if owner == script:
                yield from ((variant, name, seeds) for name, seeds in arms.items())

    def arm(self, script: str, name: str, variant: str = "") -> Seeds:
        try:
            return self.arms[script, variant][name]
        except KeyError:
            raise NotRun from None

    def along_axis(self, script: str, axis: str) -> list[Seeds]:
        """The arms of one sweep, in order."""
        arms = self.arms.get((script, ""), {}).values()
        if found := [arm for arm in arms if (arm.results[0].point or {}).get("axis") == axis]:
            return found
        raise NotRun


def _log(loss: float) -> float:
    return math.log(max(loss, _SMALLEST_LOSS))
