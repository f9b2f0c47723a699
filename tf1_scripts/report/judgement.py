"""A claim held against the runs, and put into words."""

import re
from contextlib import suppress
from typing import NamedTuple

from tf1_scripts.report.claims import CLAIMS, Claim
from tf1_scripts.report.contrast import Contrast, How
from tf1_scripts.report.evidence import Evidence, NotRun
from tf1_scripts.report.rules import SMALL, Expect, Verdict

_EITHER_WORD = re.compile(r"\[(.*?)/(.*?)\]")


class Words(NamedTuple):
    """What follows a finding, in one language."""

    share: str
    small: str
    may_be_chance: str
    undecided: str
    stop: str


ENGLISH = Words(
    share=", which is {:.0f}% of the control's errors",
    small=": a small effect",
    may_be_chance=", and may be chance",
    undecided="; the seeds differ too much to decide",
    stop=".",
)


class Judgement(NamedTuple):
    claim: Claim
    contrast: Contrast

    @property
    def verdict(self) -> Verdict:
        return self.claim.rule.verdict(self.contrast.estimate)

    @property
    def interval(self) -> str:
        _, low, high, seeds = self.contrast.estimate
        show = self.claim.rule.margin.show
        return f"{show(low).split()[0]} to {show(high)}, {seeds} seeds"

    def sentence(self, finding: str, words: Words) -> str:
        """Puts the number in. Its sign chooses the word in the brackets."""
        value, low, high, _seeds = self.contrast.estimate
        usual, _, of_a_tie = finding.partition(" | ")
        if of_a_tie and low == high == 0:
            return of_a_tie + words.stop
        worded = _EITHER_WORD.sub(r"\1" if value >= 0 else r"\2", usual)
        text = worded.format(self.claim.rule.margin.show(abs(value)))
        share = self.contrast.share_of_errors
        if share is not None and self.contrast.how is How.MINUS:
            text += words.share.format(share)
        if self.verdict is Verdict.INCONCLUSIVE:
            text += words.undecided
        elif self.claim.rule.expect is Expect.EFFECT:
            if low < 0 < high:
                text += words.may_be_chance
            elif share is not None and 0 < share < SMALL:
                text += words.small
        return text + words.stop

    def __str__(self) -> str:
        return self.sentence(self.claim.finding, ENGLISH)


def judge(evidence: Evidence) -> dict[str, Judgement]:
    """By label, the claims that have at least two seeds of each run that they need."""
    judgements = {}
    for claim in CLAIMS:
        with suppress(NotRun):
            contrast = claim.measure(evidence)
            if len(contrast.seeds) > 1:
                judgements[claim.label] = Judgement(claim, contrast)
    return judgements
