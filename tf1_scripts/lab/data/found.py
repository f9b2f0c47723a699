"""What every format is read into."""

from collections.abc import Iterable
from typing import Any, NamedTuple

MAX_LISTED = 30


class Labelled(NamedTuple):
    inputs: Any  # Pixels, or a DataFrame of numbers and categories
    labels: Any  # an array or a Categorical, as the user wrote them
    where: str  # completes "images of ..."


class Found(NamedTuple):
    splits: dict[str, Labelled]  # by "train", "val" and "test"
    files: list[str]  # that were read
    notes: list[str]  # for the user: what was chosen, changed or left out
    label: str = ""  # the name of its column


def listed(items: Iterable[object], most: int = MAX_LISTED) -> str:
    words = list(map(str, items))
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spelt(number: float) -> str:
    """To four digits or so, and without an exponent where people would write none."""
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e15 else f"{number:.4g}"


def span(lowest: float, highest: float) -> str:
    return f"{spelt(lowest)} to {spelt(highest)}"
