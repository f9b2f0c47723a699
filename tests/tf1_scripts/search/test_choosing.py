"""The choice among remedies, on made-up trials whose true effects are known."""

from types import SimpleNamespace

import numpy as np
import pytest

from tf1_scripts.search import gains
from tf1_scripts.search.choosing import Choosing
from tf1_scripts.search.trials import Tried

ROWS, STEPS = 1000, 800
SUBJECT = SimpleNamespace(
    steps=STEPS,
    batch_size=10,
    has_classes=True,
    picture=None,
    loss_scale=1,
    with_dropout=True,
    smoothed=True,
)


def chosen(points, diverges=lambda trial: False, steps=STEPS):
    """`points(recipe, step)` is what a trial gains over 70%. Harder rows stay harder."""
    asked, hardness = [], np.random.default_rng(0).uniform(0, 100, [5, ROWS])

    def one(trial):
        measured = trial.steps // 4, trial.steps
        right = {at: hardness[trial.fold] < 70 + points(trial.recipe, at) for at in measured}
        merits = {at: 100.0 * right[at] for at in measured}
        return Tried(None, merits, merits, not diverges(trial))

    def run(trials):
        asked.extend(trials)
        return list(map(one, trials))

    trials = SimpleNamespace(run=run, folds=[(None, range(ROWS))] * 4)
    choosing = Choosing(SUBJECT, trials, steps)
    list(choosing.rounds(deadline=1e12))
    assert all(trial.fold for trial in asked), "the search saw the held-out set"
    return choosing


def test_remedies_that_add_up_are_combined_at_their_best_strengths():
    effects = {("dropout", 0.2): 1, ("dropout", 0.5): 3, ("l2", 3e-3): 2, ("noise", 0.2): -4}
    choosing = chosen(lambda recipe, _: sum(effects.get(pair, 0) for pair in recipe.items()))
    assert choosing.winner() == {"dropout": 0.5, "l2": 3e-3, "steps": STEPS}
    assert choosing.table()[0].gain.value == pytest.approx(5, abs=1)  # 3 standard errors


def test_where_nothing_helps_nothing_wins():
    assert chosen(lambda recipe, _: -len(recipe)).winner() is None


def test_stopping_early_wins_where_the_curve_falls():
    winner = chosen(lambda recipe, step: 5 * (step < STEPS) - len(recipe)).winner()
    assert winner == {"steps": STEPS // 4}


def test_a_remedy_that_needs_time_gets_it():
    winner = chosen(lambda recipe, step: ("noise" in recipe) * step / STEPS).winner()
    assert (winner["steps"], "noise" in winner) == (3 * STEPS, True)


def test_a_search_that_was_cut_short_does_not_take_length_for_a_remedy():
    def points(recipe, step):  # noise helps only while the network is half trained
        return 10 * step / STEPS + ("noise" in recipe) * (1 if step < STEPS / 2 else -1)

    assert chosen(points, steps=STEPS // 4).winner() is None


def test_a_remedy_that_diverges_is_named_and_never_wins():
    choosing = chosen(lambda recipe, _: 9 * ("l1" in recipe), lambda trial: "l1" in trial.recipe)
    assert (choosing.winner(), choosing.diverged) == (None, ["l1 0.0001"])


def test_luck_that_all_seeds_share_is_no_gain():
    before = np.tile([100.0, 0], 50)
    after = np.concatenate([before[:60], [100] * 22, [0] * 18])
    gain = gains.over_seeds([after] * 3, [before] * 3, has_classes=True)
    assert gain.value == 2
    assert not gains.is_clear(gain)
