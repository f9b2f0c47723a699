"""Measurements over seeds, with their means and 95% intervals."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from tf1_scripts.lab.output.comparison import Mean
from tf1_scripts.lab.output.results import Result
from tf1_scripts.report.plan import Job
from tf1_scripts.report.stored import Run


class NotRun(Exception):
    """Fewer than two seeds have what was asked for, and one gives no interval."""


@dataclass(frozen=True)
class Sample:
    """One number for each seed. Arithmetic pairs the seeds."""

    by_seed: Mapping[int, float]

    def __post_init__(self) -> None:
        if len(self.by_seed) < 2:
            raise NotRun

    def __sub__(self, other: Sample) -> Sample:
        return self.paired(other, lambda mine, theirs: mine - theirs)

    def __truediv__(self, other: Sample) -> Sample:
        return self.paired(other, lambda mine, theirs: mine / theirs)

    def paired(self, other: Sample, combine: Callable[[float, float], float]) -> Sample:
        shared = sorted(self.by_seed.keys() & other.by_seed.keys())
        return Sample({seed: combine(self.by_seed[seed], other.by_seed[seed]) for seed in shared})

    @property
    def mean(self) -> float:
        return float(np.mean(list(self.by_seed.values())))

    @property
    def margin(self) -> float:
        """Half the width of Student's 95% interval for the mean."""
        return Mean.of(list(self.by_seed.values())).margin or 0.0

    def __str__(self) -> str:
        digits = 2 if abs(self.mean) >= 0.1 or self.mean == 0 else 4
        return f"{self.mean:.{digits}f} ± {self.margin:.{digits}f}"


@dataclass(frozen=True)
class Seeds:
    """One arm's results. Accuracies are in percent."""

    results: list[Result]

    def each(self, measure: Callable[[Result], float]) -> Sample:
        return Sample({result.seed: measure(result) for result in self.results})

    def final(self, name: str) -> Sample:
        """A field of the result, or one of its extras."""
        scale = 100 if name.endswith(("accuracy", "share")) else 1
        return self.each(
            lambda r: scale * (r.extras[name] if name in r.extras else getattr(r, name))
        )

    def along(self, split: str, measure: str, pick: Callable[[list[float]], float]) -> Sample:
        """`pick` of a curve of the history."""
        scale = 100 if measure == "accuracy" else 1
        return self.each(lambda r: pick([scale * value for value in r.history[split][measure]]))


class Evidence:
    def __init__(self, runs: Mapping[Job, Run]) -> None:
        self.arms: dict[tuple[str, str], dict[str, Seeds]] = {}  # by script and variant, then name
        for job, run in runs.items():
            arms = self.arms.setdefault((job.script, job.variant), {})
            for result in run.results:
                arms.setdefault(result.arm, Seeds([])).results.append(result)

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
