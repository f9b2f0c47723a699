"""The measurements that decide the claims. Each turns the stored runs into one contrast."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import itemgetter
from statistics import fmean

from tf1_scripts.report.contrast import Contrast, How
from tf1_scripts.report.evidence import Estimate, Evidence, Sample, Seeds

type Measure = Callable[[Evidence], Contrast]
type ArmName = tuple[str, str] | tuple[str, str, str]  # script, arm, and any variant
type Sweep = Callable[[Evidence], list[Seeds]]
type Choice = Callable[[list[float]], int]  # from the validation losses of a sweep, an arm's place

FULL = "overfit_full", "full"
SWAPPED = "overfit_swap", "swapped"
DROPOUT = "overfit_dropout", "dropout"
DROPOUT_SWAPPED = "overfit_dropout", "dropout_swapped", "swap"
AS_PUBLISHED = "overfit_dropout", "as_published", "as_published"
SMALL_SAMPLE = "overfit_small_sample", "small_sample"
FULL_BATCH = "overfit_small_sample", "small_sample", "full_batch"
ALL_DATA = "overfit_small_sample", "all_data"
ONE_LAYER = "overfit_small_sample", "all_data_one_layer"
MORE_DATA = "overfit_causes", "samples_55000"
NO_PENALTY = "regularization", "none"
RECIPE = "best_recipe", "recipe"
FASHION = "fashion_dropout", "rates_0_0"
NORMS = "L0", "L1", "L2"
FITTED = 99.5  # percent of the training set


def gap(arm: ArmName) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        seeds = evidence.arm(*arm)
        return Contrast(seeds.final("train_accuracy"), How.MINUS, seeds.final("test_accuracy"))

    return measure


def gained(name: str, arm: ArmName, *, control: ArmName) -> Measure:
    """The points by which the arm's figure is over the control's."""
    return lambda evidence: _gained(name, evidence.arm(*arm), evidence.arm(*control))


def _gained(name: str, arm: Seeds, control: Seeds) -> Contrast:
    return Contrast(arm.final(name), How.MINUS, control.final(name), control.error("test"))


def lost(name: str, arm: ArmName, *, control: ArmName) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        mine, how, controls, errors = gained(name, arm, control=control)(evidence)
        return Contrast(controls, how, mine, errors)

    return measure


def percent(name: str, arm: ArmName, how: How, control: ArmName) -> Measure:
    return lambda e: Contrast(e.arm(*arm).final(name), how, e.arm(*control).final(name))


def over_stated(name: str, arm: ArmName, stated: float) -> Measure:
    """A final figure, less the one that the claim states."""
    return lambda evidence: _over_stated(evidence.arm(*arm).final(name), stated)


def fitted_by_epoch(arm: ArmName, epoch: int) -> Measure:
    pick, name = itemgetter(epoch - 1), f"at epoch {epoch}"
    return lambda e: _over_stated(e.arm(*arm).along("train", "accuracy", pick, name), 100)


def _over_stated(measured: Sample, stated: float) -> Contrast:
    seeds = measured.by_seed
    claimed = Sample(dict.fromkeys(seeds, stated), dict.fromkeys(seeds, "as claimed"))
    return Contrast(measured, How.MINUS, claimed)


def shares_from_data(evidence: Evidence) -> tuple[float, float]:
    """Of the fall in the gap that article A credits to dropout, what the images give.

    The two overlap, so there are two answers: with dropout added first, and with the images first.
    """

    def fall(before: ArmName, after: ArmName) -> float:
        return lost("gap", after, control=before)(evidence).estimate.value

    whole = fall(SWAPPED, DROPOUT)
    return fall(DROPOUT_SWAPPED, DROPOUT) / whole, fall(SWAPPED, FULL) / whole


def extra_epochs_to_fit(evidence: Evidence) -> Contrast:
    def first_fitted(curve: list[float]) -> float:
        return next((i for i, a in enumerate(curve, 1) if a >= FITTED), len(curve) + 1)

    dropout, plain = (
        evidence.arm(*arm).along("train", "accuracy", first_fitted, f"first epoch at {FITTED}%")
        for arm in (DROPOUT, FULL)
    )
    return Contrast(dropout, How.MINUS, plain)


def fall_from_peak(arm: ArmName) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        seeds = evidence.arm(*arm)
        peak = seeds.along("test", "accuracy", max, "highest")
        return Contrast(peak, How.MINUS, seeds.last("test", "accuracy"))

    return measure


def rise_from_lowest(arm: ArmName) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        seeds = evidence.arm(*arm)
        low = seeds.along("test", "loss", min, "lowest")
        return Contrast(seeds.last("test", "loss"), How.ABOVE, low)

    return measure


def lowest(losses: list[float]) -> int:
    return losses.index(min(losses))


def until_no_better(losses: list[float]) -> int:
    return next((i for i, (a, b) in enumerate(pairwise(losses)) if b >= a), len(losses) - 1)


def _test_loss_of_chosen(arms: Sequence[Seeds], choose: Choice, on: str = "validation") -> Sample:
    """Each seed chooses for itself, at the last step: no claim includes early stopping."""
    losses, test = ([arm.last(name, "loss") for arm in arms] for name in (on, "test"))
    chosen = {s: test[choose([loss.by_seed[s] for loss in losses])] for s in test[0].by_seed}
    return Sample(
        {seed: loss.by_seed[seed] for seed, loss in chosen.items()},
        {seed: f"{loss.sources[seed]}, chosen by the {on} loss" for seed, loss in chosen.items()},
    )


def end_over_chosen(sweep: Sweep, end: int) -> Measure:
    """The test loss at one end of a sweep, over that of the arm that validation chooses."""

    def measure(evidence: Evidence) -> Contrast:
        arms = sweep(evidence)
        chosen = _test_loss_of_chosen(arms, lowest)
        return Contrast(arms[end].last("test", "loss"), How.ABOVE, chosen)

    return measure


def chosen_over_best(sweep: Sweep, choose: Choice) -> Measure:
    """What choosing on validation data costs, against the best arm with hindsight."""

    def measure(evidence: Evidence) -> Contrast:
        arms = sweep(evidence)
        best = _test_loss_of_chosen(arms, lowest, on="test")
        return Contrast(_test_loss_of_chosen(arms, choose), How.ABOVE, best)

    return measure


def deepest_over_linear(evidence: Evidence) -> Contrast:
    linear, *_, deepest = (arm.last("test", "loss") for arm in depths(evidence))
    return Contrast(deepest, How.ABOVE, linear)


def degrees(evidence: Evidence) -> list[Seeds]:
    return evidence.along_axis("polynomial", "degree")


def widths(evidence: Evidence) -> list[Seeds]:
    return evidence.along_axis("capacity", "width")


def depths(evidence: Evidence) -> list[Seeds]:
    return evidence.along_axis("capacity", "depth")


def hidden_depths(evidence: Evidence) -> list[Seeds]:
    return [arm for arm in depths(evidence) if arm.place]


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
    return _gained("test_accuracy", arm, control).estimate


def accuracy_gained_by_penalty(norm: str) -> Measure:
    return lambda e: _gained("test_accuracy", most_accurate_strength(e, norm), e.arm(*NO_PENALTY))


def loss_saved_by_penalty(norm: str) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        chosen = min(strengths(evidence, norm), key=lambda arm: arm.final("validation_loss").mean)
        control = evidence.arm(*NO_PENALTY)
        return Contrast(chosen.final("test_loss"), How.BELOW, control.final("test_loss"))

    return measure


def zeros_added(norm: str) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        weakest, *_, strongest = strengths(evidence, norm)
        return Contrast(strongest.final("zero_share"), How.MINUS, weakest.final("zero_share"))

    return measure


def data_over_other_remedies(evidence: Evidence) -> Contrast:
    """The rival is picked with hindsight, which can only count against the claim."""
    rivals = [
        *(arm for norm in NORMS for arm in strengths(evidence, norm)),
        *evidence.along_axis("dropout_layers", "layers with dropout"),
        *evidence.along_axis("augmentation", "augmentation"),
    ]
    best = max(rivals, key=lambda arm: arm.final("test_accuracy").mean)
    return _gained("test_accuracy", evidence.arm(*MORE_DATA), best)


def gain_on_fashion(rates: str) -> Measure:
    def measure(evidence: Evidence) -> Contrast:
        arm, control = evidence.arm("fashion_dropout", f"rates_{rates}"), evidence.arm(*FASHION)
        errors = control.each(lambda r: 100 - 100 * r.extras["late_accuracy"], "late error")
        return _gained("late_accuracy", arm, control)._replace(errors=errors)

    return measure


def accuracy_at_best_epoch(arm: Seeds) -> float:
    """The mean test accuracy, with each seed stopped at its lowest validation loss."""
    return 100 * fmean(
        r.history["test"]["accuracy"][lowest(r.history["validation"]["loss"])] for r in arm.results
    )
