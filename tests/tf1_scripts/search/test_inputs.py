"""Which rows are images, and that the lines which the user gets do what was measured."""

from types import SimpleNamespace

import numpy as np
import pytest

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.search import pictures
from tf1_scripts.search.remedies import inputs


def test_images_are_known_by_their_neighbours_and_not_by_their_size(digits):
    flat, chance = digits[0].reshape(600, -1), np.random.default_rng(0)
    assert pictures.of(flat) == (28, 28, 1, 0)
    assert pictures.of(digits[0][:, 4:24] / 127.5 - 1) == (20, 28, 1, -1)
    assert pictures.of(np.repeat(flat, 3, axis=1)) == (28, 28, 3, 0)
    assert pictures.of(flat[:, chance.permutation(784)]) is None
    assert pictures.of(chance.normal(size=[600, 1]) + chance.normal(size=[600, 64])) is None


@pytest.mark.parametrize("name", sorted(inputs.NAMES))
def test_the_printed_function_changes_rows_as_the_search_did(name, digits):
    rows = np.tile(np.float32(digits[0][:2].reshape(2, -1) / 127.5 - 1), [500, 1])
    subject = SimpleNamespace(picture=pictures.Picture(28, 28, 1, -1), batch_size=1000)
    recipe = {name: inputs.strengths(subject)[name][-1]}
    arm = inputs.apply(Arm("arm", None, None, train=None, test=None), recipe, subject)
    with tf.Session(graph=tf.Graph()) as session:
        fed = tf.placeholder(tf.float32, rows.shape)
        ours = session.run(arm.augment(fed, Context(True, 10, 0, 0)), {fed: rows})
    np.random.seed(0)
    exec(inputs.code(recipe, subject.picture), printed := {})
    theirs = printed["augmented"](rows)

    # Over 1,000 draws the sizes have a standard error of 3% at most. Half the strength fails.
    sizes = [np.abs(each - rows).mean() for each in (ours, theirs)]
    assert sizes[0] == pytest.approx(sizes[1], rel=0.15)
    assert np.abs(ours.mean(0) - theirs.mean(0)).mean() < 0.15 * sizes[0]
