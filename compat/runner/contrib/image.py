"""The projective transforms of tf.contrib.image.

A transform is the first eight entries of the 3x3 matrix that takes a point of the output to the
point of the input that it shows.
"""

import functools
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import image_ops

flat_transforms_to_matrices = image_ops.flat_transforms_to_matrices
matrices_to_flat_transforms = image_ops.matrices_to_flat_transforms

# By the rank of the images: the axes that they lack of [batch, height, width, channels].
_MISSING_AXES = {2: [0, 3], 3: [0], 4: []}


def transform(
    images: Any,
    transforms: Any,
    interpolation: str = "NEAREST",
    output_shape: Any = None,
    name: str | None = None,
) -> tf.Tensor:
    with tf.name_scope(name, "transform"):
        batch, added = _as_batch(images)
        moved = tf.raw_ops.ImageProjectiveTransformV2(
            images=batch,
            transforms=_one_or_many(transforms, 1, "transforms"),
            output_shape=_size(batch) if output_shape is None else output_shape,
            interpolation=interpolation.upper(),
        )
        return tf.squeeze(moved, added) if added else moved


def rotate(
    images: Any, angles: Any, interpolation: str = "NEAREST", name: str | None = None
) -> tf.Tensor:
    height, width = tf.unstack(tf.cast(_size(_as_batch(images)[0]), tf.float32))
    turns = angles_to_projective_transforms(angles, height, width)
    return transform(images, turns, interpolation, name=name or "rotate")


def translate(
    images: Any, translations: Any, interpolation: str = "NEAREST", name: str | None = None
) -> tf.Tensor:
    shifts = translations_to_projective_transforms(translations)
    return transform(images, shifts, interpolation, name=name or "translate")


def angles_to_projective_transforms(
    angles: Any, image_height: Any, image_width: Any, name: str | None = None
) -> tf.Tensor:
    """Turns about the centre, anticlockwise, in radians."""
    angles = _one_or_many(angles, 0, "angles")
    cos, sin, zero = tf.cos(angles), tf.sin(angles), tf.zeros_like(angles)
    right, bottom = image_width - 1, image_height - 1
    x = (right - (cos * right - sin * bottom)) / 2
    y = (bottom - (sin * right + cos * bottom)) / 2
    return tf.stack([cos, -sin, x, sin, cos, y, zero, zero], 1, name)


def translations_to_projective_transforms(translations: Any, name: str | None = None) -> tf.Tensor:
    shifts = _one_or_many(translations, 1, "translations")
    x, y = shifts[:, 0], shifts[:, 1]
    zero, one = tf.zeros_like(x), tf.ones_like(x)
    return tf.stack([one, zero, -x, zero, one, -y, zero, zero], 1, name)


def compose_transforms(*transforms: Any) -> tf.Tensor:
    product = functools.reduce(tf.matmul, map(flat_transforms_to_matrices, transforms))
    return matrices_to_flat_transforms(product)


def _as_batch(images: Any) -> tuple[tf.Tensor, list[int]]:
    images = tf.convert_to_tensor(images)
    if images.shape.rank not in _MISSING_AXES:
        raise TypeError(f"images must have a known rank from 2 to 4, not the shape {images.shape}")
    added = _MISSING_AXES[images.shape.rank]
    return functools.reduce(tf.expand_dims, added, images), added


def _size(batch: tf.Tensor) -> Any:
    known = batch.shape[1:3]
    return known.as_list() if known.is_fully_defined() else tf.shape(batch)[1:3]


def _one_or_many(values: Any, rank_of_one: int, name: str) -> tf.Tensor:
    values = tf.convert_to_tensor(values, tf.float32)
    if values.shape.rank not in (rank_of_one, rank_of_one + 1):
        raise TypeError(f"{name} must have rank {rank_of_one} or {rank_of_one + 1}: {values.shape}")
    return values[tf.newaxis] if values.shape.rank == rank_of_one else values
