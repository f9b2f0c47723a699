import numpy as np
import pytest

from compat.v1 import tf
from tf1_scripts.augmentation import KINDS
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.model import distortions

EVERY_KIND = KINDS | {"shear": distortions.shear(0.2), "elastic": distortions.elastic(0.04, 4)}


def distorted(images, kinds, step=0):
    with tf.Graph().as_default(), tf.Session() as session:
        return session.run(
            distortions.distort(tf.constant(images), Context(True, 10, 0, step), kinds)
        )


@pytest.fixture
def noise():
    return np.random.default_rng(0).random((3, 20, 28), dtype=np.float32)


def test_no_distortion_is_the_identity(noise):
    np.testing.assert_allclose(distorted(noise, []), noise, atol=1e-5)


def test_half_a_pixel_blends_neighbours_and_the_outside_is_black(noise):
    def shift(points, _):
        return distortions.Points(points.x + 0.5 / 28, points.y - 2 / 20)

    framed = np.pad(noise, [(0, 0), (2, 0), (0, 1)])[:, :20]
    expected = (framed[:, :, :-1] + framed[:, :, 1:]) / 2
    np.testing.assert_allclose(distorted(noise, [shift]), expected, atol=1e-5)


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_each_is_drawn_anew_for_each_image_and_step_and_keeps_most_ink(kind, mnist):
    copies = np.repeat(mnist.train.inputs[:1] / np.float32(255), 50, axis=0)
    first, second = (distorted(copies, [EVERY_KIND[kind]], step) for step in (0, 1))
    assert len(np.unique(first, axis=0)) > 25
    assert not np.allclose(first, second, atol=0.1)
    assert first.sum() == pytest.approx(copies.sum(), rel=0.3)
