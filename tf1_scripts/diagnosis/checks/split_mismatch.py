"""The held-out classes are not the trained ones, as when sorted rows are split."""

from collections.abc import Iterator

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure import classes

_RARER = 10  # times, for a class to be as good as missing from one set
_MIN_UNTRAINED, _MIN_UNTESTED = 0.1, 0.3  # shares of the other set's rows
_MIN_ABSENT = 0.03  # the same, for classes that have no training row at all
_MIN_EXPECTED = 5  # rows that a fair split would have given the class


def find(case: Case) -> Iterator[Slip]:
    if not (case.gap and case.sets and case.held_out and case.held_out.evaluation):
        return
    train, test = (classes.counts(case.gap.final[name]) for name in ("train", "test"))
    untrained, share = _missing(train, test)
    if share >= (_MIN_UNTRAINED if _share(train, untrained) else _MIN_ABSENT):
        fact = (
            f"{share:.0%} of the rows held out here are of {classes.listed(untrained)}, against "
            f"{_share(train, untrained):.1%} of the training rows"
        )
    else:
        untested, share = _missing(test, train)
        if share < _MIN_UNTESTED or case.sets.others:  # another set may have them
            return
        fact = (
            f"{share:.0%} of the training rows are of {classes.listed(untested)}, against "
            f"{_share(test, untested):.1%} of the rows held out here"
        )
    yield Slip(
        case.held_out.evaluation.place,
        f"{fact}. So the gap compares different classes, as when sorted rows are split. Shuffle "
        "the rows before you split them; Keras's validation_split takes the last ones.",
        spoils=True,
    )


def _missing(counts: dict[int, int], others: dict[int, int]) -> tuple[list[int], float]:
    """The classes that `counts` all but lacks, and their share of `others`."""
    size = sum(counts.values())
    missing = [
        each
        for each in others
        if (share := _share(others, [each])) > _RARER * _share(counts, [each])
        and share * size >= _MIN_EXPECTED
        and others[each] >= _MIN_EXPECTED
    ]
    return missing, _share(others, missing)


def _share(counts: dict[int, int], chosen: list[int]) -> float:
    return sum(counts.get(each, 0) for each in chosen) / max(sum(counts.values()), 1)
