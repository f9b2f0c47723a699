"""Random changes to a batch of images, drawn anew for each image at each step.

Each one moves the points at which the image is read, so any number cost a single resampling.
Lengths are shares of the image's side.
"""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.context import Context


class Points(NamedTuple):
    """Where each pixel of the result is read from. The image's centre is 0, its edges +-0.5."""

    x: tf.Tensor  # [batch, rows, columns]
    y: tf.Tensor


Distortion = Callable[[Points, Context], Points]


def distort(
    images: tf.Tensor,
    context: Context,
    distortions: Sequence[Distortion],
    strength: tf.Tensor | float = 1.0,
) -> tf.Tensor:
    """The images, distorted. `strength` scales how far every point moves."""
    if images.shape.rank == 4:  # in colour: each channel draws the same numbers, so moves alike
        channels = tf.unstack(images, axis=3)
        return tf.stack([distort(each, context, distortions, strength) for each in channels], 3)
    _, rows, columns = images.shape
    y, x = np.meshgrid(_centres(rows), _centres(columns), indexing="ij")
    points = Points(tf.broadcast_to(x, images.shape), tf.broadcast_to(y, images.shape))
    for distortion in distortions:
        points = distortion(points, context)
    return _read_at(images, x + strength * (points.x - x), y + strength * (points.y - y))


def rotation(degrees: float) -> Distortion:
    def rotate(points: Points, context: Context) -> Points:
        [angle] = _draw(1, math.radians(degrees), points, context, "rotation")
        cos, sin = tf.cos(angle), tf.sin(angle)
        return Points(cos * points.x - sin * points.y, sin * points.x + cos * points.y)

    return rotate


def scaling(most: float) -> Distortion:
    """Stretches or squeezes each axis on its own."""

    def scale(points: Points, context: Context) -> Points:
        across, down = _draw(2, most, points, context, "scaling")
        return Points(points.x * (1 + across), points.y * (1 + down))

    return scale


def translation(most: float) -> Distortion:
    def translate(points: Points, context: Context) -> Points:
        across, down = _draw(2, most, points, context, "translation")
        return Points(points.x + across, points.y + down)

    return translate


def shear(most: float) -> Distortion:
    def slant(points: Points, context: Context) -> Points:
        [slope] = _draw(1, most, points, context, "shear")
        return Points(points.x + slope * points.y, points.y)

    return slant


def cropping(most: float) -> Distortion:
    """Cuts up to `most` off each axis, anywhere, and enlarges what is left to the full size."""

    def crop(points: Points, context: Context) -> Points:
        amount, across, down = _draw(3, 1.0, points, context, "cropping")
        cut = most * tf.abs(amount)
        return Points(
            points.x * (1 - cut) + across * cut / 2, points.y * (1 - cut) + down * cut / 2
        )

    return crop


def perspective(most: float) -> Distortion:
    """Tilts the image away from the viewer."""

    def tilt(points: Points, context: Context) -> Points:
        across, down = _draw(2, most, points, context, "perspective")
        depth = 1 + across * points.x + down * points.y
        return Points(points.x / depth, points.y / depth)

    return tilt


def occlusion(side: float) -> Distortion:
    """Blanks a square by reading it from outside the image. It must come last in a list."""

    def occlude(points: Points, context: Context) -> Points:
        across, down = _draw(2, 0.5 - side / 2, points, context, "occlusion")
        hidden = tf.maximum(tf.abs(points.x - across), tf.abs(points.y - down)) < side / 2
        return Points(tf.where_v2(hidden, 10.0, points.x), points.y)

    return occlude


def elastic(spread: float, knots: int) -> Distortion:
    """A smooth wobble of standard deviation `spread`, from noise on a knots x knots grid."""

    def wobble(points: Points, context: Context) -> Points:
        batch, rows, columns = points.x.shape
        uniform = context.uniform([2 * batch, knots * knots], f"elastic{knots}")
        noise = (uniform - 0.5) * (spread * math.sqrt(12))
        field = tf.matmul(noise, np.kron(_smoothing(knots, rows), _smoothing(knots, columns)))
        across, down = tf.unstack(tf.reshape(field, [2, batch, rows, columns]))
        return Points(points.x + across, points.y + down)

    return wobble


def _draw(count: int, most: float, points: Points, context: Context, name: str) -> list[tf.Tensor]:
    """`count` numbers for each image, uniform within +-most."""
    return tf.unstack(most * (2 * context.uniform([count, points.x.shape[0], 1, 1], name) - 1))


def _centres(pixels: int) -> NDArray[np.float32]:
    return ((np.arange(pixels) + 0.5) / pixels - 0.5).astype(np.float32)


def _smoothing(knots: int, pixels: int) -> NDArray[np.float32]:
    """[knots, pixels]: a Gaussian bump at each knot, scaled to keep the noise's variance."""
    distances = np.linspace(-0.5, 0.5, knots)[:, None] - _centres(pixels)
    bumps = np.exp(-np.square(distances * (knots - 1)))
    return (bumps / np.linalg.norm(bumps, axis=0)).astype(np.float32)


def _read_at(images: tf.Tensor, x: tf.Tensor, y: tf.Tensor) -> tf.Tensor:
    """Bilinear interpolation; all beyond the edges is black."""
    batch, rows, columns = images.shape
    framed = tf.reshape(tf.pad(images, [[0, 0], [1, 2], [1, 2]]), [-1])
    width = columns + 3
    x = tf.clip_by_value((x + 0.5) * columns + 0.5, 0, columns + 1)  # in pixels of `framed`
    y = tf.clip_by_value((y + 0.5) * rows + 0.5, 0, rows + 1)
    left, top = tf.floor(x), tf.floor(y)
    image_starts = tf.reshape(tf.range(batch) * (rows + 3) * width, [batch, 1, 1])
    corner = image_starts + tf.cast(top * width + left, tf.int32)

    def along_row(start: tf.Tensor) -> tf.Tensor:
        return _blend(tf.gather(framed, start), tf.gather(framed, start + 1), x - left)

    return _blend(along_row(corner), along_row(corner + width), y - top)


def _blend(first: tf.Tensor, second: tf.Tensor, share: tf.Tensor) -> tf.Tensor:
    return first + share * (second - first)
