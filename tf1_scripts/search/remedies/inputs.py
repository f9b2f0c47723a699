"""Changes to each training row, drawn anew at each step: noise, and for images the distortions.

The strength of noise is in standard deviations of each column. That of a distortion is the most
that it moves a pixel, as a share of the image's side; rotation's is in degrees.
"""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.model import distortions
from tf1_scripts.lab.model.distortions import Distortion, Points
from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.pictures import Picture
from tf1_scripts.search.subject import NEXT_TO_NOTHING, Recipe, Subject


class Kind(NamedTuple):
    strengths: tuple[float, ...]
    make: Callable[[float], Distortion]
    in_numpy: str  # the same, for the user's script


def _flipping(share: float) -> Distortion:
    def flip(points: Points, context: Context) -> Points:
        is_flipped = context.uniform([points.x.shape[0], 1, 1], "flip") < share
        return Points(tf.where_v2(is_flipped, -points.x, points.x), points.y)

    return flip


KINDS = {  # in the order in which they act
    "flip": Kind((0.5,), _flipping, "x = np.where(draw(0.5) + 0.5 < {0:g}, -x, x)"),
    "scaling": Kind(
        (0.1, 0.2), distortions.scaling, "x, y = x * (1 + draw({0:g})), y * (1 + draw({0:g}))"
    ),
    "shear": Kind((0.15, 0.3), distortions.shear, "x = x + draw({0:g}) * y"),
    "rotation": Kind(
        (10, 20),
        distortions.rotation,
        "turned = (x + 1j * y) * np.exp(1j * np.radians(draw({0:g})))\n"
        "x, y = turned.real, turned.imag",
    ),
    "shift": Kind((0.04, 0.08), distortions.translation, "x, y = x + draw({0:g}), y + draw({0:g})"),
    "elastic": Kind(
        (0.025, 0.05),
        lambda spread: distortions.elastic(spread, knots=4),
        "bumps = [np.exp(-9 * (np.linspace(-0.5, 0.5, 4)[:, None] - c) ** 2) for c in centres]\n"
        "down, across = [each / np.linalg.norm(each, axis=0) for each in bumps]\n"
        "knots = np.random.normal(0, {0:g}, [2, len(images), 4, 4])\n"
        "wobble = np.matmul(np.matmul(down.T, knots), across)\n"
        "x, y = x + wobble[0], y + wobble[1]",
    ),
    "occlusion": Kind(
        (0.3,),
        distortions.occlusion,
        "far = np.maximum(abs(x - draw(0.5 - {0:g} / 2)), abs(y - draw(0.5 - {0:g} / 2)))\n"
        "x = np.where(far < {0:g} / 2, 10, x)",
    ),
}
NAMES = {"noise", *KINDS}


def strengths(subject: Subject) -> dict[str, tuple[float, ...]]:
    noise: dict[str, tuple[float, ...]] = {"noise": (0.2, 0.6)} if subject.batch_size > 1 else {}
    return noise | {name: kind.strengths for name, kind in KINDS.items() if subject.picture}


def apply(arm: Arm, recipe: Recipe, subject: Subject) -> Arm:
    if NAMES.isdisjoint(recipe):
        return arm
    chosen = [kind.make(recipe.get(name, NEXT_TO_NOTHING)) for name, kind in KINDS.items()]

    def augment(inputs: tf.Tensor, context: Context) -> tf.Tensor:
        inputs = arm.augment(inputs, context) if arm.augment else inputs
        if (picture := subject.picture) and not recipe.keys().isdisjoint(KINDS):
            images = tf.reshape(inputs, [-1, *picture[:3]]) - picture.background
            moved = distortions.distort(images, context, chosen) + picture.background
            inputs = tf.reshape(moved, inputs.shape)
        if "noise" in recipe:
            reach = math.sqrt(12) * recipe["noise"] * tf.math.reduce_std(inputs, 0)
            inputs += reach * (context.uniform(inputs.shape, "noise") - 0.5)
        return inputs

    return replace(arm, augment=augment)


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> Iterator[Edit]:
    if NAMES.isdisjoint(recipe):
        return
    yield Edit(sites.step._replace(line=1), "at the top, add", code(recipe, subject.picture))
    name = sites.inputs.name
    if sites.style == "feed":
        yield Edit(sites.step, "in training alone, feed", f"{name}: augmented(<rows>)")
    elif sites.style == "keras":
        yield Edit(
            sites.step,
            "in place of this call, write",
            "def batches():\n"
            "    while True:\n"
            f"        some = np.random.randint(len(<rows>), size={subject.batch_size})\n"
            "        yield augmented(<rows>[some]), <labels>[some]\n"
            f"<model>.fit_generator(batches(), steps_per_epoch={subject.steps_with(recipe)})",
        )
    else:
        what = "in training alone, pass each batch of rows through"
        line = "tf.ensure_shape(tf.py_func(augmented, [<rows>], tf.float32), <rows>.shape)"
        yield Edit(sites.inputs.place, what, line)


def code(recipe: Recipe, picture: Picture | None) -> str:
    imports, body = ["import numpy as np"], []
    if picture and not recipe.keys().isdisjoint(KINDS):
        rows, columns, channels, background = picture
        imports.append("from scipy.ndimage import map_coordinates")
        body += [
            f"images = np.reshape(batch, [-1, {rows}, {columns}, {channels}]).astype('float32')",
            f"centres = [(np.arange(n) + 0.5) / n - 0.5 for n in ({rows}, {columns})]",
            "n, y, x = np.meshgrid(np.arange(len(images)), *centres, indexing='ij')",
            "draw = lambda most: np.random.uniform(-most, most, [len(images), 1, 1])",
            *(kind.in_numpy.format(recipe[name]) for name, kind in KINDS.items() if name in recipe),
            f"at = n, (y + 0.5) * {rows} - 0.5, (x + 0.5) * {columns} - 0.5",
            f"read = lambda one: map_coordinates(one, at, order=1, cval={background:g})",
            "moved = [read(one) for one in np.moveaxis(images, 3, 0)]",
            "batch = np.stack(moved, -1).reshape(np.shape(batch))",
        ]
    if "noise" in recipe:
        body += [
            f"reach = {math.sqrt(3) * recipe['noise']:.3g} * np.std(batch, 0)",
            "batch = batch + reach * np.random.uniform(-1, 1, np.shape(batch))",
        ]
    lines = "\n".join([*body, "return batch.astype('float32')"]).splitlines()
    return "\n    ".join(["\n".join([*imports, "def augmented(batch):"]), *lines])
