"""A file for each remedy: the strengths to try, the change to an arm, and the change to a script.

The first strength of each is the mildest, and is the one that is tried first.
"""

from tf1_scripts.lab.arm import Arm
from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.remedies import averaging, dropout, inputs, length, penalties, smoothing
from tf1_scripts.search.subject import Recipe, Subject

_ALL = dropout, penalties, smoothing, inputs, averaging


def strengths(subject: Subject) -> dict[str, tuple[float, ...]]:
    return {name: each for remedy in _ALL for name, each in remedy.strengths(subject).items()}


def applied(recipe: Recipe, subject: Subject) -> Arm:
    arm = subject.arm
    for remedy in _ALL:
        arm = remedy.apply(arm, recipe, subject)
    return arm


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> list[Edit]:
    """From the top of each file down."""
    found = (edit for remedy in (*_ALL, length) for edit in remedy.edits(recipe, subject, sites))
    return sorted(found, key=lambda edit: edit.place)


def spelt(recipe: Recipe) -> str:
    return ", ".join(f"{name} {strength:g}" for name, strength in recipe.items())
