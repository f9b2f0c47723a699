"""Image augmentation with the geometry, brightness and whitening of Keras-Preprocessing 1.1."""

from typing import Any

import numpy as np
from tf_keras.src.preprocessing import image

from compat.runner.patching import Function, patch, put

_affine_today = image.apply_affine_transform


def apply_affine_transform(
    x: np.ndarray,
    theta: float = 0,
    tx: float = 0,
    ty: float = 0,
    shear: float = 0,
    zx: float = 1,
    zy: float = 1,
    row_axis: int = 0,
    col_axis: int = 1,
    channel_axis: int = 2,
    fill_mode: str = "nearest",
    cval: float = 0.0,
    order: int = 1,
) -> np.ndarray:
    """`tx` and `zx` act along the rows. Today they do so only if rows and columns are swapped."""
    first, second = (axis for axis in range(3) if axis != channel_axis)
    return _affine_today(
        x, theta, tx, ty, shear, zx, zy, second, first, channel_axis, fill_mode, cval, order
    )


def _about_old_centre(matrix: np.ndarray, columns: int, rows: int) -> np.ndarray:
    """The centre lay one pixel further down and to the right."""
    centre = np.array([rows, columns]) / 2 + 0.5
    moved = matrix.astype(float)
    moved[:2, 2] += centre - matrix[:2, :2] @ centre
    return moved


@patch(image, "apply_brightness_shift")
def _brightness(
    today: Function, x: np.ndarray, brightness: float, scale: bool = True
) -> np.ndarray:
    """Always stretches the image over 0 to 255 first, whatever `scale` says."""
    return today(x, brightness, scale=True)


@patch(image.ImageDataGenerator, "fit")
def _fit(
    today: Function, self: Any, x: Any, augment: bool = False, rounds: int = 1, seed: Any = None
) -> None:
    """Whitening added `zca_epsilon` to each variance. Today it goes to a singular value."""
    if not self.zca_whitening:
        return today(self, x, augment, rounds, seed)
    if seed is not None:
        np.random.seed(seed)
    x = np.asarray(x, self.dtype) * (self.rescale or 1)
    if augment:
        x = np.array([self.random_transform(each) for _ in range(rounds) for each in x])

    plain = image.ImageDataGenerator(
        featurewise_center=self.featurewise_center,
        featurewise_std_normalization=self.featurewise_std_normalization,
        data_format=self.data_format,
    )
    plain.fit(x)
    self.mean, self.std = plain.mean, plain.std
    rows = plain.standardize(x).reshape(len(x), -1)
    axes, variances, _ = np.linalg.svd(rows.T @ rows / len(rows))
    self.principal_components = (axes / np.sqrt(variances + self.zca_epsilon)) @ axes.T
    self.zca_whitening_matrix = self.principal_components


put(image, apply_affine_transform=apply_affine_transform)
put(image, transform_matrix_offset_center=_about_old_centre)
