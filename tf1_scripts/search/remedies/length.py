"""Stopping early, or training longer. The search reads the steps off the validation curves."""

from collections.abc import Iterator

from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.subject import Recipe, Subject


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> Iterator[Edit]:
    if (steps := subject.steps_with(recipe)) != subject.steps:
        passes = steps * subject.batch_size / len(subject.arm.train)
        what = f"train for {steps:,} steps ({passes:,.1f} epochs), and not {subject.steps:,}"
        yield Edit(sites.step, what)
