"""The kinds of check that a claim is judged by, and how checks become a verdict."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tf1_scripts.report.evidence import Sample


class Check(NamedTuple):
    what: str
    sample: Sample
    rule: str
    passed: bool


def clearly_above(what: str, sample: Sample, bound: float = 0) -> Check:
    return Check(what, sample, f"interval above {bound:g}", sample.mean - sample.margin > bound)


def at_most(what: str, sample: Sample, bound: float) -> Check:
    return Check(what, sample, f"mean at most {bound:g}", sample.mean <= bound)


def at_least(what: str, sample: Sample, bound: float) -> Check:
    return Check(what, sample, f"mean at least {bound:g}", sample.mean >= bound)


def near(what: str, sample: Sample, target: float, tolerance: float) -> Check:
    rule = f"mean within {tolerance:g} of {target:g}"
    return Check(what, sample, rule, abs(sample.mean - target) <= tolerance)


def no_clear_change(what: str, sample: Sample, tolerance: float) -> Check:
    rule = f"interval holds 0, and mean within {tolerance:g} of it"
    return Check(what, sample, rule, abs(sample.mean) <= min(sample.margin, tolerance))


def rising(what: str, samples: Sequence[Sample]) -> Check:
    """Reports the last minus the first."""
    passed = all(before.mean < after.mean for before, after in pairwise(samples))
    return Check(what, samples[-1] - samples[0], "the mean rises at every step between", passed)


def verdict(checks: Sequence[Check]) -> str:
    passed = [check.passed for check in checks]
    return "holds" if all(passed) else "holds in part" if any(passed) else "does not hold"
