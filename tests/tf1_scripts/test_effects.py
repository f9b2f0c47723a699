"""The other experiments, trained on real data and held to what was measured, "no effect" included.

Each comment gives the mean and standard deviation over three seeds or more, at the length trained
here. A threshold lies about four deviations or more from the mean, as in test_gaps.py.
"""

import pytest

pytestmark = pytest.mark.full  # without it, test_first_steps.py holds these experiments

STEPS = 2000


def lowest_epoch(result):
    losses = result.history["test"]["loss"]
    return 1 + losses.index(min(losses))


def test_too_little_data_and_noise_each_widen_the_gap(experiment):
    arms = experiment(
        "overfit_causes", steps=STEPS, arms=("samples_100", "samples_5000", "noise_40")
    )
    assert arms["samples_100"].gap > 26  # 29.1, 0.7
    assert arms["samples_5000"].gap < 7.5  # 6.6, 0.2
    assert arms["noise_40"].train_accuracy > 0.99  # 100% of labels of which 40% are wrong
    assert arms["noise_40"].gap > 33  # 36.0, 0.6; with clean labels it is 10.9


def test_random_labels_are_learnt_by_heart_and_teach_nothing(experiment):
    [arm] = experiment("overfit_causes", steps=1500, arms=("random_labels",)).values()
    assert arm.train_accuracy > 0.99  # 100% in every seed
    assert 0.025 < arm.test_accuracy < 0.17  # 9.7%, 1.7; a guess gets 10%


def test_one_background_does_not_carry_over_to_another(experiment):
    arms = experiment("overfit_causes", steps=STEPS, arms=("background_one", "background_varied"))
    assert arms["background_one"].extras["background_a_accuracy"] > 0.87  # 88.6%, 0.1
    assert arms["background_varied"].test_accuracy > 0.74  # 79.9%, 1.4
    # 57%, 11: the seed draws the two backgrounds, and no CPU changes them. At most 65% was seen.
    assert arms["background_one"].test_accuracy < 0.74


def test_polynomial_error_is_u_shaped_and_l1_zeroes_the_high_terms(experiment):
    arms = experiment("polynomial", arms=("degree_1", "degree_3", "degree_15", "l1_0.01", "l1_0.3"))
    assert arms["degree_1"].test_loss > 0.36  # 0.43, 0.018
    assert arms["degree_3"].test_loss < 0.11  # 0.095, 0.002; the noise alone gives 0.09
    assert arms["degree_15"].test_loss > 0.19  # 0.57, 0.095
    assert arms["degree_15"].train_loss < 0.035  # 0.013, 0.005
    zeros = {name: arm.extras.get("high_terms_zero_share") for name, arm in arms.items()}
    assert zeros["degree_15"] == 0 < zeros["l1_0.01"] < 0.4  # 0.19, 0.05
    assert zeros["l1_0.3"] > 0.75  # 0.97, 0.05


def test_capacity_underfits_then_overfits_and_early_stopping_helps(experiment):
    arms = experiment("capacity", arms=("width_2", "width_32", "depth_16"))
    enough = arms["width_32"]
    assert arms["width_2"].train_accuracy < 0.85  # 43%, 10
    assert enough.test_loss < 0.42  # 0.384, 0.008
    assert arms["depth_16"].test_loss > 0.6  # 0.75, 0.03
    assert enough.history["test"]["loss"][-1] / enough.test_loss > 1.19  # 1.46, 0.07


def test_l0_and_l1_make_zeros_and_l2_lowers_the_loss_but_none_helps_accuracy(experiment):
    arms = experiment("regularization", arms=("l0_0.3", "l1_0.001", "l2_0.01"))
    assert arms["l0_0.3"].extras["zero_share"] == pytest.approx(0.864, abs=0.01)  # 0.0005
    assert arms["l1_0.001"].extras["zero_share"] == pytest.approx(0.762, abs=0.02)  # 0.004
    assert arms["l2_0.01"].extras["zero_share"] < 0.001  # none in any seed
    assert arms["l2_0.01"].test_loss < 0.39  # 0.357, 0.003; with no penalty 0.49, 0.03
    # The best is L2's 89.4%, 0.45; with no penalty it is 89.35%.
    assert all(0.85 < arm.test_accuracy < 0.912 for arm in arms.values())


def test_dropout_helps_once_and_no_more_in_further_layers(experiment):
    arms = experiment("dropout_layers", steps=STEPS, arms=("layers_0", "layers_1", "layers_4"))
    none, one, four = arms.values()
    gain_of_one, gain_of_four = (100 * (a.test_accuracy - none.test_accuracy) for a in (one, four))
    assert gain_of_four > 0.25  # 1.64 points, 0.34
    assert one.train_loss < none.train_loss / 2  # 0.0008, 0.0001; 0.0023, 0.0001
    # 0.15 points, 0.29. A second gain like the first layer's 1.5 would fail.
    assert -1.05 < gain_of_four - gain_of_one < 1.35
    # The further layers are connected: they slow the first 250 steps.
    assert four.history["train"]["loss"][0] - one.history["train"]["loss"][0] > 0.06  # 0.116, 0.012


def test_dropout_helps_on_500_images(experiment):
    arms = experiment("dropout_by_size", steps=5000, arms=("plain_500", "dropout_500"))
    plain, dropped = arms.values()
    assert 0.85 < plain.test_accuracy < 0.895  # 87.3%, 0.46
    assert dropped.test_accuracy - plain.test_accuracy > 0.001  # 2.1 points, 0.5
    assert dropped.test_loss / plain.test_loss < 0.96  # 0.83, 0.03


def test_past_the_width_that_just_fits_wider_is_better_again(experiment):
    arms = experiment("double_descent", arms=("width_4", "width_24", "width_128"))
    narrow, just_fits, wide = arms.values()
    assert narrow.train_accuracy < 0.74 < 0.99 < just_fits.train_accuracy  # 70.8%, 0.6; 100%
    assert narrow.test_loss < 1.4 < 3 < just_fits.test_loss  # 1.30, 0.02; 3.38, 0.09
    assert wide.test_accuracy > 0.725 > just_fits.test_accuracy  # 78.2%, 1.5; 67.5%, 1.4


def test_augmentation_raises_test_accuracy(experiment):
    arms = experiment("augmentation", steps=STEPS, arms=("translation", "all"))
    assert arms["translation"].test_accuracy > 0.925  # 93.4%, 0.2; without it 89.2%, 0.6
    assert arms["all"].gap < 7  # 2.9, at most 1.1; without it 10.9, 0.6


def test_the_recipe_is_far_ahead_even_when_cut_short(experiment):
    recipe = experiment("best_recipe", steps=3000)["recipe"]
    assert recipe.test_accuracy > 0.972  # 97.99%, 0.18
    assert recipe.train_loss > 0.15  # labels smoothed by 0.2 hold it near -log(0.82) = 0.2


def test_dropout_makes_no_clear_difference_on_fashion_mnist(experiment, fashion_dir):
    arms = experiment(
        "fashion_dropout", epochs=6, data_dir=fashion_dir, arms=("rates_0_0", "rates_0.5_0.5")
    )
    # The best epoch: at this learning rate, any one epoch can be points off.
    plain, dropped = (max(arm.history["test"]["accuracy"]) for arm in arms.values())
    assert plain > 0.82  # 84.8%, 0.2; wide, since another CPU may miss that good epoch
    assert dropped == pytest.approx(plain, abs=0.025)  # -0.3 points, 0.35; wide for the same reason
    for arm in arms.values():
        late = arm.history["test"]["accuracy"][1:]
        assert arm.extras["late_accuracy"] == pytest.approx(sum(late) / 5)
    # The arms are paired, so with dropout disconnected they would agree to the last digit.
    assert arms["rates_0_0"].history != arms["rates_0.5_0.5"].history


def test_on_imdb_a_wider_network_overfits_sooner_and_the_remedies_hold_the_loss_down(
    experiment, imdb_path
):
    arms = experiment("imdb_capacity", data_dir=imdb_path)
    assert lowest_epoch(arms["units_512"]) == 1 < lowest_epoch(arms["units_16"])  # 1; 2 or 3
    assert lowest_epoch(arms["units_4"]) >= 3  # from 5 to 9
    assert arms["units_512"].test_loss > 0.74  # 0.833, 0.020
    assert 0.44 < arms["units_16"].test_loss < 0.66  # 0.550, 0.027
    assert arms["units_16_l2"].test_loss < 0.42  # 0.372, 0.007
    assert arms["units_16_dropout"].test_loss < 0.42  # 0.354, 0.008
