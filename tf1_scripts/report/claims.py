"""Every claim of the five articles, and the rule that judges it.

A rule is fixed before the runs that it judges. Do not adjust one to move a verdict.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from tf1_scripts.report.checks import (
    Check,
    at_least,
    at_most,
    clearly_above,
    near,
    no_clear_change,
    rising,
)
from tf1_scripts.report.evidence import Evidence, Sample, Seeds

last = itemgetter(-1)


class Claim(NamedTuple):
    label: str
    text: str
    published: str
    scripts: str
    rule: Callable[[Evidence], Iterator[Check]]


class ArticleA(NamedTuple):
    full: Seeds
    swapped: Seeds
    dropout: Seeds
    dropout_swapped: Seeds

    @classmethod
    def of(cls, evidence: Evidence) -> "ArticleA":
        return cls(
            evidence.arm("overfit_full", "full"),
            evidence.arm("overfit_swap", "swapped"),
            evidence.arm("overfit_dropout", "dropout"),
            evidence.arm("overfit_dropout", "dropout_swapped", "swap"),
        )


def change(measure: str, arm: Seeds, control: Seeds) -> Sample:
    return arm.final(measure) - control.final(measure)


def _epoch_at_100(accuracies: list[float]) -> float:
    """The first epoch that rounds to 100.00%; one past the end if none does."""
    return next((i for i, a in enumerate(accuracies, 1) if a >= 99.995), len(accuracies) + 1)


def _fits_then_scores(arm: Seeds, epoch: int, accuracy: float, within: float) -> Iterator[Check]:
    yield near("test accuracy", arm.final("test_accuracy"), accuracy, within)
    yield near("first epoch at 100%", arm.along("train", "accuracy", _epoch_at_100), epoch, 2)


def a1(evidence: Evidence) -> Iterator[Check]:
    yield from _fits_then_scores(evidence.arm("overfit_full", "full"), 7, 98, 0.5)


def a2(evidence: Evidence) -> Iterator[Check]:
    swapped = evidence.arm("overfit_swap", "swapped")
    yield from _fits_then_scores(swapped, 6, 94, 1)
    yield clearly_above("gap", swapped.final("gap"), 4)


def a3(evidence: Evidence) -> Iterator[Check]:
    arms = ArticleA.of(evidence)
    plain, dropped = (
        a.along("train", "accuracy", itemgetter(6)) for a in (arms.full, arms.dropout)
    )
    yield clearly_above("train accuracy lost at epoch 7", plain - dropped)
    listing = evidence.arm("overfit_dropout", "as_published", "as_published")
    yield near("as published, train accuracy", listing.final("train_accuracy"), 99.44, 0.5)
    yield near("as published, test accuracy", listing.final("test_accuracy"), 97.51, 0.5)


def a4(evidence: Evidence) -> Iterator[Check]:
    arms = ArticleA.of(evidence)
    on_few = change("gap", arms.swapped, arms.dropout_swapped)
    yield clearly_above("gap closed on 10,000 images", on_few)
    yield clearly_above("gap closed on 55,000 images", change("gap", arms.full, arms.dropout))
    whole = change("gap", arms.swapped, arms.dropout)
    yield at_least("dropout's share of the fall from 6 to 2", on_few / whole, 0.5)


def a5(evidence: Evidence) -> Iterator[Check]:
    for cause, arm, control in (
        ("500 images, not 55,000", "samples_500", "samples_55000"),
        ("40% wrong labels", "noise_40", "noise_0"),
        ("one background", "background_one", "background_varied"),
    ):
        arms = (evidence.arm("overfit_causes", name) for name in (arm, control))
        yield clearly_above(f"gap added by {cause}", change("gap", *arms))


def _accuracy_fall(arm: Seeds) -> Sample:
    return arm.along("test", "accuracy", lambda curve: max(curve) - curve[-1])


def _loss_rise(arm: Seeds) -> Sample:
    return arm.along("test", "loss", lambda curve: curve[-1] / min(curve))


def b1(evidence: Evidence) -> Iterator[Check]:
    for layers, name in ("one layer", "all_data_one_layer"), ("four layers", "all_data"):
        arm = evidence.arm("overfit_small_sample", name)
        yield at_most(f"{layers}, fall from peak test accuracy", _accuracy_fall(arm), 0.5)
        yield at_most(f"{layers}, final over lowest test loss", _loss_rise(arm), 1.1)


def b2(variant: str, evidence: Evidence) -> Iterator[Check]:
    arm = evidence.arm("overfit_small_sample", "small_sample", variant)
    yield at_most("train loss", arm.final("train_loss"), 0.01)
    fall = arm.along("test", "loss", lambda curve: curve[0] / min(curve))
    yield clearly_above("first over lowest test loss", fall, 1)
    yield clearly_above("final over lowest test loss", _loss_rise(arm), 1.1)


def b3(variant: str, evidence: Evidence) -> Iterator[Check]:
    arm = evidence.arm("overfit_small_sample", "small_sample", variant)
    baseline = evidence.arm("overfit_small_sample", "all_data")
    yield clearly_above(
        "test accuracy below the baseline's", change("test_accuracy", baseline, arm)
    )
    yield at_most("fall from peak test accuracy", _accuracy_fall(arm), 0.5)


def _test_loss_of_chosen(
    validation: Sequence[Sample], test: Sequence[Sample], choose: Callable[[list[float]], int]
) -> Sample:
    """For each seed, the test loss of the arm that `choose` picks from the validation losses."""
    seeds = validation[0].by_seed
    return Sample({s: test[choose([v.by_seed[s] for v in validation])].by_seed[s] for s in seeds})


def _lowest(losses: list[float]) -> int:
    return losses.index(min(losses))


def _until_no_better(losses: list[float]) -> int:
    return next((i for i, (a, b) in enumerate(pairwise(losses)) if b >= a), len(losses) - 1)


def c1(evidence: Evidence) -> Iterator[Check]:
    for script, axis in ("polynomial", "degree"), ("capacity", "width"), ("capacity", "depth"):
        # At the last step: early stopping is our remedy, not part of the claim.
        validation, test = (
            [arm.along(split, "loss", last) for arm in evidence.along_axis(script, axis)]
            for split in ("validation", "test")
        )
        chosen = _test_loss_of_chosen(validation, test, _lowest)
        for end, loss in ("least", test[0]), ("most", test[-1]):
            excess = loss.paired(chosen, lambda a, b: math.log2(a / b))
            yield clearly_above(f"{end} {axis}, log2 of test loss over the chosen", excess)
        best = _test_loss_of_chosen(test, test, _lowest)
        yield at_most(f"chosen {axis}, test loss over the best", chosen / best, 1.1)


def c2(evidence: Evidence) -> Iterator[Check]:
    control = evidence.arm("regularization", "none")
    for norm in "L0", "L1", "L2":
        arms = evidence.along_axis("regularization", f"{norm} strength")
        middle = arms[len(arms) // 2]
        yield clearly_above(f"{norm}, middle strength, gap closed", change("gap", control, middle))
        saved = change("test_loss", control, middle)
        yield clearly_above(f"{norm}, middle strength, test loss saved", saved)
        shares = [arm.final("zero_share") for arm in arms]
        yield rising(f"{norm}, zeros added from weakest to strongest (%)", shares)


def c3(evidence: Evidence) -> Iterator[Check]:
    arms = evidence.along_axis("dropout_layers", "layers with dropout")
    accuracies = [arm.final("test_accuracy") for arm in arms]
    yield clearly_above("test accuracy, four layers over none", accuracies[-1] - accuracies[0])
    yield rising("test accuracy, four layers over one", accuracies[1:])


def c4(evidence: Evidence) -> Iterator[Check]:
    control = evidence.arm("augmentation", "none")
    for arm in evidence.along_axis("augmentation", "augmentation"):
        gain = change("test_accuracy", arm, control)
        yield clearly_above(f"test accuracy gained, {arm.results[0].arm}", gain)


def d1(evidence: Evidence) -> Iterator[Check]:
    arm = evidence.arm("fashion_dropout", "rates_0_0")
    for rate, mean, tolerance in (0, 1, 0), (0.5, 1, 0.01), (1, 0, 0):
        yield near(f"mean of ones at rate {rate}", arm.final(f"mean_at_{rate}"), mean, tolerance)


def d2(evidence: Evidence) -> Iterator[Check]:
    control, *arms = evidence.along_axis("fashion_dropout", "dropout rates")
    for arm in arms:
        gain = change("test_accuracy", arm, control)
        yield no_clear_change(f"test accuracy gained, {arm.results[0].arm}", gain, 1)


def e1(evidence: Evidence) -> Iterator[Check]:
    small, middle, large = (evidence.arm("imdb_capacity", f"units_{n}") for n in (4, 16, 512))
    yield clearly_above("train loss, 16 units over 512", change("train_loss", middle, large))
    yield clearly_above("test loss, 512 units over 16", change("test_loss", large, middle))
    yield clearly_above("test accuracy, 16 units over 512", change("test_accuracy", middle, large))
    yield clearly_above("train loss, 4 units over 16", change("train_loss", small, middle))


def e2(evidence: Evidence) -> Iterator[Check]:
    for axis in "width", "depth":
        validation, test = (
            [arm.final(f"{split}_loss") for arm in evidence.along_axis("capacity", axis)]
            for split in ("validation", "test")
        )
        chosen = _test_loss_of_chosen(validation, test, _until_no_better)
        best = _test_loss_of_chosen(test, test, _lowest)
        yield at_most(f"MNIST, {axis} so found, test loss over the best", chosen / best, 1.1)
    middle, large = (
        evidence.arm("imdb_capacity", f"units_{n}").along("test", "loss", min) for n in (16, 512)
    )
    yield at_most("IMDB, lowest held-out loss, 16 units over 512", middle / large, 1.1)


_A = "overfit_full overfit_swap overfit_dropout"
_B = "overfit_small_sample"
_B2 = "On 1,000 images the training loss goes to zero, and the test loss falls and then rises"
_B3 = "On 1,000 images test accuracy levels off below the baseline's, and does not fall"
_PROSE, _CURVES = "prose only", "curves only"

CLAIMS = (
    Claim(
        "A1",
        "The tanh network fits 55,000 images and generalises well",
        "100% at epoch 7; test about 98%",
        "overfit_full",
        a1,
    ),
    Claim("A2", "On 10,000 images it overfits", "100% at epoch 6; test 94%", "overfit_swap", a2),
    Claim("A3", "Dropout slows fitting", "train 99.44%, test 97.51%", _A, a3),
    Claim("A4", "Dropout shrinks the gap", "from about 6 points to about 2", _A, a4),
    Claim(
        "A5",
        "Too little data, noise and a biased sample each cause overfitting",
        _PROSE,
        "overfit_causes",
        a5,
    ),
    Claim("B1", "On all the data, neither one hidden layer nor four overfits", _CURVES, _B, b1),
    Claim("B2", f"{_B2} (minibatches)", _CURVES, _B, partial(b2, "")),
    Claim("B2", f"{_B2} (full batch)", _CURVES, _B, partial(b2, "full_batch")),
    Claim("B3", f"{_B3} (minibatches)", _CURVES, _B, partial(b3, "")),
    Claim("B3", f"{_B3} (full batch)", _CURVES, _B, partial(b3, "full_batch")),
    Claim(
        "C1",
        "Held-out error is U-shaped in capacity, and validation finds the bottom",
        _PROSE,
        "polynomial capacity",
        c1,
    ),
    Claim(
        "C2",
        "L0, L1 and L2 penalties reduce overfitting; stronger means sparser",
        _PROSE,
        "regularization",
        c2,
    ),
    Claim(
        "C3",
        "The more layers have dropout, the better the network generalises",
        _PROSE,
        "dropout_layers",
        c3,
    ),
    Claim(
        "C4", "Each of six kinds of augmentation reduces overfitting", _PROSE, "augmentation", c4
    ),
    Claim(
        "D1",
        "Inverted dropout keeps the mean; rate 0 changes nothing, rate 1 gives zeros",
        "a derivation",
        "fashion_dropout",
        d1,
    ),
    Claim(
        "D2", "On Fashion-MNIST dropout makes no clear difference", _PROSE, "fashion_dropout", d2
    ),
    Claim(
        "E1",
        "A larger network memorises more and generalises worse; a tiny one is hard to train",
        _PROSE,
        "imdb_capacity",
        e1,
    ),
    Claim(
        "E2",
        "To find the size, grow until the validation loss stops improving",
        _PROSE,
        "capacity imdb_capacity",
        e2,
    ),
)
