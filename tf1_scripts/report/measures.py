"""The measurements that decide the claims. Each turns the stored runs into one interval."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean

from tf1_scripts.report.evidence import Estimate, Evidence, Sample, Seeds

Measure = Callable[[Evidence], Estimate]
ArmName = tuple[str, str] | tuple[str, str, str]  # script, arm, and the variant if there is one
Choice = Callable[[list[float]], int]  # from the validation losses of a sweep, one arm's place

FULL = "overfit_full", "full"
SWAPPED = "overfit_swap", "swapped"
DROPOUT = "overfit_dropout", "dropout"
DROPOUT_SWAPPED = "overfit_dropout", "dropout_swapped", "swap"
SMALL_SAMPLE = "overfit_small_sample", "small_sample"
FULL_BATCH = "overfit_small_sample", "small_sample", "full_batch"
ALL_DATA = "overfit_small_sample", "all_data"
ONE_LAYER = "overfit_small_sample", "all_data_one_layer"
NO_PENALTY = "regularization", "none"
RECIPE = "best_recipe", "recipe"
FITTED = 99.5  # percent of the training set


def final(name: str, arm: ArmName) -> Measure:
    return lambda evidence: evidence.arm(*arm).final(name).estimate


def difference(name: str, arm: ArmName, minus: ArmName) -> Measure:
    return lambda e: (e.arm(*arm).final(name) - e.arm(*minus).final(name)).estimate


def percent_above(name: str, arm: ArmName, other: ArmName) -> Measure:
    return lambda e: e.arm(*arm).final(name).percent_above(e.arm(*other).final(name))


def percent_below(name: str, arm: ArmName, other: ArmName) -> Measure:
    return lambda e: e.arm(*arm).final(name).percent_below(e.arm(*other).final(name))


def share_from_data(evidence: Evidence) -> float:
    """Of the fall in the gap that article A credits to dropout, what more images alone give."""
    by_data, whole = (difference("gap", SWAPPED, arm)(evidence) for arm in (FULL, DROPOUT))
    return by_data.value / whole.value


def extra_epochs_to_fit(evidence: Evidence) -> Estimate:
    def first_fitted(curve: list[float]) -> float:
        return next((i for i, a in enumerate(curve, 1) if a >= FITTED), len(curve) + 1)

    dropout, plain = (
        evidence.arm(*arm).along("train", "accuracy", first_fitted) for arm in (DROPOUT, FULL)
    )
    return (dropout - plain).estimate


def fall_from_peak(arm: ArmName) -> Measure:
    return lambda e: e.arm(*arm).along("test", "accuracy", lambda a: max(a) - a[-1]).estimate


def rise_from_lowest(arm: ArmName) -> Measure:
    def measure(evidence: Evidence) -> Estimate:
        seeds = evidence.arm(*arm)
        return seeds.last("test", "loss").percent_above(seeds.along("test", "loss", min))

    return measure


def lowest(losses: list[float]) -> int:
    return losses.index(min(losses))


def until_no_better(losses: list[float]) -> int:
    return next((i for i, (a, b) in enumerate(pairwise(losses)) if b >= a), len(losses) - 1)


def _test_loss_of_chosen(arms: Sequence[Seeds], choose: Choice, on: str = "validation") -> Sample:
    """Each seed chooses for itself, at the last step: no claim includes early stopping."""
    losses, test = ([arm.last(name, "loss").by_seed for arm in arms] for name in (on, "test"))
    return Sample({s: test[choose([loss[s] for loss in losses])][s] for s in test[0]})


def end_over_chosen(script: str, axis: str, end: int) -> Measure:
    """The test loss at one end of a sweep, over that of the arm that validation chooses."""

    def measure(evidence: Evidence) -> Estimate:
        arms = evidence.along_axis(script, axis)
        return arms[end].last("test", "loss").percent_above(_test_loss_of_chosen(arms, lowest))

    return measure


def chosen_over_best(sweep: Callable[[Evidence], list[Seeds]], choose: Choice) -> Measure:
    """What choosing on validation data costs, against the best arm with hindsight."""

    def measure(evidence: Evidence) -> Estimate:
        arms = sweep(evidence)
        best = _test_loss_of_chosen(arms, lowest, on="test")
        return _test_loss_of_chosen(arms, choose).percent_above(best)

    return measure


def degrees(evidence: Evidence) -> list[Seeds]:
    return evidence.along_axis("polynomial", "degree")


def imdb_sizes(evidence: Evidence) -> list[Seeds]:
    return [evidence.arm("imdb_capacity", f"units_{units}") for units in (4, 16, 512)]


def by_size(evidence: Evidence) -> list[list[Seeds]]:
    """The sweep without dropout, and the one with it."""
    axes = "training images (plain)", "training images (dropout)"
    return [evidence.along_axis("dropout_by_size", axis) for axis in axes]


def strengths(evidence: Evidence, norm: str) -> list[Seeds]:
    return evidence.along_axis("regularization", f"{norm} strength")


def most_accurate_strength(evidence: Evidence, norm: str) -> Seeds:
    return max(strengths(evidence, norm), key=lambda arm: arm.final("validation_accuracy").mean)


def accuracy_gained(arm: Seeds, control: Seeds) -> Estimate:
    return (arm.final("test_accuracy") - control.final("test_accuracy")).estimate


def accuracy_gained_by_penalty(norm: str) -> Measure:
    return lambda e: accuracy_gained(most_accurate_strength(e, norm), e.arm(*NO_PENALTY))


def loss_saved_by_penalty(norm: str) -> Measure:
    def measure(evidence: Evidence) -> Estimate:
        chosen = min(strengths(evidence, norm), key=lambda arm: arm.final("validation_loss").mean)
        return chosen.final("test_loss").percent_below(evidence.arm(*NO_PENALTY).final("test_loss"))

    return measure


def zeros_added(norm: str) -> Measure:
    def measure(evidence: Evidence) -> Estimate:
        weakest, *_, strongest = strengths(evidence, norm)
        return (strongest.final("zero_share") - weakest.final("zero_share")).estimate

    return measure


def drift_of_the_mean(evidence: Evidence) -> Estimate:
    control = evidence.arm("fashion_dropout", "rates_0_0")
    return control.each(lambda result: result.extras["mean_at_0.5"] - 1).estimate


def gain_on_fashion(evidence: Evidence) -> Estimate:
    """The article's three settings of dropout together, against none."""
    sweep = evidence.along_axis("fashion_dropout", "dropout rates")
    none, *settings = (arm.final("late_accuracy").by_seed for arm in sweep)
    return Sample({s: fmean(each[s] for each in settings) - none[s] for s in none}).estimate
