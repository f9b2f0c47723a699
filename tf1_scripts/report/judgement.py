"""A claim held against the runs, and put into words."""

import re
from contextlib import suppress
from typing import NamedTuple

from tf1_scripts.report.claims import CLAIMS, Claim
from tf1_scripts.report.evidence import Estimate, Evidence, NotRun
from tf1_scripts.report.rules import Verdict

_EITHER_WORD = re.compile(r"\[(.*?)/(.*?)\]")


class Endings(NamedTuple):
    """How a finding's sentence ends, in one language."""

    plain: str
    small: str
    undecided: str


ENGLISH = Endings(
    ".", ", which is real but too small to matter.", ", but the seeds differ too much to decide."
)


class Judgement(NamedTuple):
    claim: Claim
    estimate: Estimate

    @property
    def verdict(self) -> Verdict:
        return self.claim.rule.verdict(self.estimate)

    @property
    def is_real_but_small(self) -> bool:
        return self.claim.rule.is_real_but_small(self.estimate)

    def fill(self, finding: str) -> str:
        """Puts the number in. Its sign chooses the word in the brackets."""
        value, low, high, _seeds = self.estimate
        usual, _, of_a_tie = finding.partition(" | ")
        if of_a_tie and low == high == 0:
            return of_a_tie
        worded = _EITHER_WORD.sub(r"\1" if value >= 0 else r"\2", usual)
        return worded.format(self.claim.rule.margin.show(abs(value)))

    def end(self, sentence: str, endings: Endings) -> str:
        if self.is_real_but_small:
            return sentence + endings.small
        undecided = self.verdict is Verdict.INCONCLUSIVE
        return sentence + (endings.undecided if undecided else endings.plain)

    def __str__(self) -> str:
        return self.end(self.fill(self.claim.finding), ENGLISH)


def judge(evidence: Evidence) -> dict[str, Judgement]:
    """By label, the claims that have at least two seeds of each run that they need."""
    judgements = {}
    for claim in CLAIMS:
        with suppress(NotRun):
            judgements[claim.label] = Judgement(claim, claim.measure(evidence))
    return judgements
