"""Articles A and B, trained on real MNIST and held to thresholds.

Each comment gives the mean and standard deviation over five to ten seeds, at the length trained
here. Another CPU's rounding moves a run no further than another seed does, so a
threshold lies about four deviations or more from the mean. That dropout is off at evaluation is
checked exactly, in lab/train/test_loop.py.
"""

import pytest


def curve(result, split, measure):
    return result.history[split][measure]


@pytest.fixture(scope="module")
def swapped(experiment):
    return experiment("overfit_swap", epochs=6, only_the_end=True)["swapped"]


def test_the_swapped_run_fits_its_data_and_leaves_a_gap(swapped):
    assert swapped.train_accuracy > 0.999  # 100% in every seed
    assert 4.9 < swapped.gap < 6.1  # 5.50, 0.12


def test_the_full_data_leaves_a_smaller_gap(experiment):
    full = experiment("overfit_full", epochs=1)["full"]
    assert full.train_accuracy > 0.93  # 96.35%, 0.80
    assert 0.2 < full.gap < 1.8  # 0.99, 0.20


@pytest.mark.full
def test_the_full_datas_gap_settles_by_the_third_epoch(experiment):
    full = experiment("overfit_full", epochs=3, only_the_end=True)["full"]
    assert full.train_accuracy > 0.986  # 99.27%, 0.16
    assert 1.5 < full.gap < 2.45  # 1.97, 0.11


def test_dropout_slows_fitting(experiment, swapped):
    [dropped] = experiment("overfit_dropout", epochs=6, swap=True, only_the_end=True).values()
    # 0.026, times or over 1.38; without dropout 0.0029, times or over 1.18.
    assert dropped.train_loss > 0.0065 > swapped.train_loss
    assert dropped.test_accuracy > 0.923  # 93.85%, 0.37


def test_as_published_trains_the_rate(experiment):
    listing = experiment("overfit_dropout", epochs=1, swap=True, as_published=True)
    # Six runs of the listing on TensorFlow 1.15 were at -3.57, 0.26 after these 100 steps.
    assert -5 < listing["as_published_swapped"].extras["final_rate"] < -2


def test_on_1000_images_the_test_loss_falls_then_rises_while_accuracy_holds(experiment):
    small = experiment("overfit_small_sample", steps=3000)["small_sample"]
    losses, accuracies = curve(small, "test", "loss"), curve(small, "test", "accuracy")
    assert small.train_loss < 0.002  # 0.0013, 0.0001
    assert 200 <= 100 * (1 + losses.index(min(losses))) <= 700  # the lowest is at step 420, 45
    assert losses[-1] / min(losses) > 1.11  # 1.185, 0.016
    assert max(accuracies) - accuracies[-1] < 0.002  # 0.05 points, 0.02
    assert 0.874 < small.test_accuracy < 0.909  # 89.14%, 0.41


@pytest.mark.full
def test_on_all_the_data_article_bs_networks_do_far_better(experiment):
    baselines = "all_data", "all_data_one_layer"
    arms = experiment(
        "overfit_small_sample", steps=3000, baseline=True, arms=baselines, only_the_end=True
    )
    assert arms["all_data"].test_accuracy > 0.96  # 96.50%, 0.10
    assert arms["all_data_one_layer"].test_accuracy > 0.929  # 93.94%, 0.24


# The published length. Each figure is the listing's own on TensorFlow 1.15.5. That is one run too,
# so a tolerance is about four deviations of a difference between two: 4 * 1.41 * the one given.


@pytest.mark.full
@pytest.mark.parametrize(
    ("script", "epoch", "accuracy", "tolerance"),
    [("overfit_full", 7, 0.9811, 0.003), ("overfit_swap", 6, 0.9478, 0.0065)],  # 0.05; 0.11
)
def test_full_length_tanh(script, epoch, accuracy, tolerance, experiment):
    [arm] = experiment(script).values()
    fitted = [value >= 0.99995 for value in curve(arm, "train", "accuracy")]
    assert fitted.index(True) + 1 == pytest.approx(epoch, abs=2)
    assert arm.test_accuracy == pytest.approx(accuracy, abs=tolerance)


@pytest.mark.full
def test_full_length_dropout_as_published(experiment):
    arm = experiment("overfit_dropout", as_published=True)["as_published"]
    assert arm.train_accuracy == pytest.approx(0.9965, abs=0.012)  # 0.21
    assert arm.test_accuracy == pytest.approx(0.9769, abs=0.013)  # 0.23
    assert 0.2 < arm.extras["final_rate"] < 0.53  # the listing's 0.318; 0.038


@pytest.mark.full
def test_full_length_dropout_on_the_same_data(experiment):
    dropped = experiment("overfit_dropout", swap=True)["dropout_swapped"]
    # No listing does this; 95.24% is from PyTorch.
    assert dropped.test_accuracy == pytest.approx(0.9524, abs=0.0055)  # 0.09
    assert dropped.gap > 4.2  # 4.59, 0.09: most of the gap stays


@pytest.mark.full
def test_full_length_small_sample(experiment):
    arm = experiment("overfit_small_sample")["small_sample"]
    assert arm.train_loss == pytest.approx(8e-5, rel=0.5)
    assert min(curve(arm, "test", "loss")) == pytest.approx(0.399, abs=0.08)  # 0.014
    assert arm.test_loss == pytest.approx(0.590, abs=0.15)  # 0.026
    assert arm.test_accuracy == pytest.approx(0.898, abs=0.025)  # 0.45


@pytest.mark.full
def test_full_length_recipe(experiment):
    assert experiment("best_recipe")["recipe"].test_accuracy > 0.984  # 98.71%, 0.08
