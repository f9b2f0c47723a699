"""Chooses a recipe on folds of the training rows. It never sees the held-out set."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tf1_scripts.lab.output.comparison import Mean
from tf1_scripts.search import gains, remedies
from tf1_scripts.search.subject import Recipe, Subject
from tf1_scripts.search.trials import Trial, Trials, Tried

CONTROL = "as_it_is"
MOST_KEPT = 7  # remedies, after the first round
LONGER = 3  # times the steps, for a recipe that slows the fitting
ENOUGH_ROWS = 4000  # held out, over all the folds that are used
TRIALS_A_FOLD = 16  # from the third round on; the longer one counts for more
_FOR_SIX_LOOKS = 1.35  # times the margin, as the best of six earlier steps is partly luck
_SECONDS_FOR_MIXES = 5  # to compile them
_ALWAYS_SECONDS = 10  # a tiny script's time goes on compiling, and then more folds cost little


class Candidate(NamedTuple):
    name: str
    recipe: Recipe
    steps: int
    folds: list[Tried]


class Row(NamedTuple):
    """Of the table that the user gets."""

    remedy: str
    gain: Mean
    folds: int


class Choosing:
    def __init__(self, subject: Subject, trials: Trials, steps: int) -> None:
        self._subject, self._trials, self._steps = subject, trials, steps
        self._control = Candidate(CONTROL, {}, steps, [])
        self._singles: list[Candidate] = []
        self._mixes: list[Candidate] = []
        self._folds = 1

    def rounds(self, deadline: float) -> Iterator[str]:
        """Says what it is about to do. With time left, it uses more folds."""
        strengths = remedies.strengths(self._subject)
        yield f"{len(strengths)} remedies, on one fold"
        self._singles = [self._single(name, values[0]) for name, values in strengths.items()]
        self._train([self._control, *self._singles])
        kept = [name for each in self._ranked(self._singles) for name in each.recipe][:MOST_KEPT]

        yield f"other strengths of {', '.join(kept)}"
        more = [self._single(name, value) for name in kept for value in strengths[name][1:]]
        self._singles += more
        started = time.monotonic()
        self._train(more)
        seconds = (time.monotonic() - started) / max(len(more), 1) + 1e-3  # with nothing to compile
        best = [each for each in self._best_strengths() if each.recipe.keys() & kept]

        left = max(deadline - time.monotonic() - _SECONDS_FOR_MIXES, _ALWAYS_SECONDS)
        affordable = left / seconds + len(best)
        useful = -(-ENOUGH_ROWS // len(self._trials.folds[0][1]))
        self._folds = max(1, min(int(affordable / TRIALS_A_FOLD), useful, len(self._trials.folds)))
        if self._folds > 1:
            yield f"the best strength of each, on {self._folds} folds"
            self._train([self._control, *best])

        helping = [each.recipe for each in self._ranked(best) if self._soft_gain(each) > 0]
        if not helping:
            return
        yield "the best of them together"
        averaging = {"averaging": strengths["averaging"][0]}  # it gains little but in company
        if len(helping) > 1:
            self._mix(*helping[:2])
        for count in sorted({(len(helping) + 2) // 2, len(helping)}):
            widest = self._mix(averaging, *helping[:count]).recipe
        if not widest.keys().isdisjoint(("dropout", *remedies.inputs.NAMES)):  # these slow a fit
            self._mix(widest, steps=LONGER * self._steps)
            if self._steps < self._subject.steps:  # or that might win by its length alone
                self._mix(steps=min(LONGER * self._steps, self._subject.steps))
        self._train(sorted(self._mixes, key=lambda mix: -mix.steps))

    def winner(self) -> Recipe | None:
        """With its steps. It need only lead: the final test has more rows to tell luck by."""
        leader = self._leader()
        steps = self._stop(leader)
        if steps >= self._steps:  # it did not stop early, and the search may have been cut short
            steps = max(steps, self._subject.steps)
        is_a_change = leader.recipe or steps != self._subject.steps
        return {**leader.recipe, "steps": steps} if is_a_change else None

    def table(self) -> list[Row]:
        """Of what has finished."""
        if not self._has_finished(self._control):
            return []
        early = max(self._control.folds[0].merits, key=lambda at: self._gain(self._control, at)[0])
        rows = [Row(f"stopping at step {early:,}", *self._measured(self._control, early))]
        rows = rows * (early < self._steps)
        for each in *self._best_strengths(), *filter(self._has_finished, self._mixes):
            stop = self._stop(each)
            length = {"steps": stop} if stop != self._steps else {}
            words = "no remedy, " * (not each.recipe) + remedies.spelt({**each.recipe, **length})
            rows.append(Row(words, *self._measured(each, stop)))
        return sorted(rows, key=lambda row: -row.gain.value)

    @property
    def diverged(self) -> list[str]:
        failed = (c for c in (*self._singles, *self._mixes) if c.folds)
        return [remedies.spelt(each.recipe) for each in failed if not self._has_finished(each)]

    def _single(self, name: str, strength: float) -> Candidate:
        return Candidate(f"{name}_{strength:g}", {name: strength}, self._steps, [])

    def _mix(self, *recipes: Recipe, steps: int = 0) -> Candidate:
        recipe = {name: strength for each in recipes for name, strength in each.items()}
        mix = Candidate(f"mix_{len(self._mixes) + 1}", recipe, steps or self._steps, [])
        if not any((each.recipe, each.steps) == (recipe, mix.steps) for each in self._mixes):
            self._mixes.append(mix)
        return mix

    def _train(self, candidates: Sequence[Candidate]) -> None:
        """Fold by fold, so that two trials of one shape seldom compile it at the same time."""
        waiting = [
            (each, Trial("2_search", each.name, each.recipe, each.steps, seed=fold - 1, fold=fold))
            for fold in range(1, self._folds + 1)
            for each in candidates
            if len(each.folds) < fold
        ]
        results = self._trials.run([trial for _, trial in waiting])
        for (each, _), tried in zip(waiting, results, strict=True):
            each.folds.append(tried)

    def _has_finished(self, candidate: Candidate) -> bool:
        both = *candidate.folds, *self._control.folds[: len(candidate.folds)]
        return bool(candidate.folds) and all(tried.is_finished for tried in both)

    def _gain(self, candidate: Candidate, step: int, over: Candidate | None = None) -> Mean:
        over = over or self._control
        new = [tried.merits[step] for tried in candidate.folds]
        old = [tried.merits[over.steps] for tried in over.folds]
        return gains.over_folds(new, old, has_classes=self._subject.has_classes)

    def _stop(self, candidate: Candidate) -> int:
        """Its last step, unless an earlier one is clearly better."""
        by_step = {at: self._gain(candidate, at, candidate) for at in candidate.folds[0].merits}
        best = max(by_step, key=lambda at: by_step[at].value)
        return (
            best
            if gains.is_clear(by_step[best], _FOR_SIX_LOOKS if candidate.recipe else 0.5)
            else candidate.steps
        )

    def _soft_gain(self, candidate: Candidate) -> float:
        stop, pairs = self._stop(candidate), zip(candidate.folds, self._control.folds, strict=False)
        changes = [new.soft_merits[stop] - old.soft_merits[self._steps] for new, old in pairs]
        return float(np.concatenate(changes).mean())

    def _measured(self, candidate: Candidate, step: int) -> tuple[Mean, int]:
        return self._gain(candidate, step), len(candidate.folds)

    def _ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        finished = filter(self._has_finished, candidates)
        return sorted(finished, key=lambda each: (-len(each.folds), -self._soft_gain(each)))

    def _best_strengths(self) -> list[Candidate]:
        ranked = self._ranked(self._singles)
        return list({next(iter(each.recipe)): each for each in reversed(ranked)}.values())

    def _leader(self) -> Candidate:
        return self._ranked([self._control, *self._singles, *self._mixes])[0]
