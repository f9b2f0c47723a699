"""How an interval becomes a verdict. Its side of zero decides; its size is stated apart."""

from enum import Enum, StrEnum
from typing import NamedTuple

from tf1_scripts.report.evidence import Estimate

SMALL = 10  # percent of the control's errors


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    INCONCLUSIVE = "inconclusive"


class Expect(Enum):
    """Where a claim puts the true value, with the margin in the braces."""

    EFFECT = "over 0 (margin: {})"
    LARGE_EFFECT = "over {}"
    NO_EFFECT = "under {}"
    NO_DIFFERENCE = "within ±{}"


class Margin(NamedTuple):
    size: float
    name: str
    layout: str  # of a number in its unit

    def show(self, value: float) -> str:
        return self.layout.format(value)


POINT = Margin(1, "1 point", "{:.2f} points")  # of accuracy, gap or weights
TENTH = Margin(10, "10%", "{:.1f}%")  # of a loss, which has no natural unit
HALF = Margin(50, "50%", "{:.1f}%")  # "much": by article A's own figures its gap falls by 68%
EPOCH = Margin(1, "1 epoch", "{:.1f} epochs")
HUNDREDTH = Margin(0.01, "0.01", "{:.4f}")  # of a quantity that starts near 1 or above


class Rule(NamedTuple):
    expect: Expect
    margin: Margin

    def verdict(self, estimate: Estimate) -> Verdict:
        """Supported or contradicted only if the whole interval says so."""
        low, high, margin = estimate.low, estimate.high, self.margin.size
        above, below = low > margin, high < margin
        supported, contradicted = {
            Expect.EFFECT: (low > 0, below),
            Expect.LARGE_EFFECT: (above, below),
            Expect.NO_EFFECT: (below, above),
            Expect.NO_DIFFERENCE: (below and low > -margin, above or high < -margin),
        }[self.expect]
        if supported:
            return Verdict.SUPPORTED
        return Verdict.CONTRADICTED if contradicted else Verdict.INCONCLUSIVE

    def __str__(self) -> str:
        return self.expect.value.format(self.margin.name)
