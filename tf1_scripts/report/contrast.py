"""What decides a claim: two figures for each seed, and how they are set against each other."""

from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from tf1_scripts.report.evidence import Estimate, Sample


class How(StrEnum):
    MINUS = "minus"
    ABOVE = "percent above"
    BELOW = "percent below"


class Contrast(NamedTuple):
    first: Sample
    how: How
    second: Sample
    errors: Sample | None = None  # the control's, in percent, for a difference in points

    @property
    def seeds(self) -> list[int]:
        return sorted(self.first.by_seed.keys() & self.second.by_seed.keys())

    @property
    def estimate(self) -> Estimate:
        match self.how:
            case How.MINUS:
                return (self.first - self.second).estimate
            case How.ABOVE:
                return self.first.percent_above(self.second)
            case How.BELOW:
                return self.first.percent_below(self.second)

    @property
    def share_of_errors(self) -> float | None:
        """The size in percent of the control's errors. A change in percent is its own size."""
        size = abs(self.estimate.value)
        if self.how is not How.MINUS:
            return size
        if self.errors is None:
            return None
        return 100 * size / fmean(self.errors.by_seed[seed] for seed in self.seeds)
