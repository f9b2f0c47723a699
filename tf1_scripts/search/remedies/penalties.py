"""L2 and L1 penalties on every matrix and kernel. The strength is their factor in the loss."""

from collections.abc import Iterator
from dataclasses import replace

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.subject import NEXT_TO_NOTHING, Recipe, Subject


def strengths(subject: Subject) -> dict[str, tuple[float, ...]]:
    # A table often has columns that mean nothing, and then it bears far more.
    count = 2 if subject.picture else 3
    usual = {"l2": (3e-4, 3e-3, 3e-2), "l1": (1e-4, 1e-3, 1e-2)}
    return {
        name: tuple(float(f"{subject.loss_scale * each:.1g}") for each in values[:count])
        for name, values in usual.items()
    }


def apply(arm: Arm, recipe: Recipe, subject: Subject) -> Arm:
    if recipe.keys().isdisjoint(("l2", "l1")):
        return arm

    l2, l1 = (recipe.get(name, NEXT_TO_NOTHING) for name in ("l2", "l1"))

    def penalty(kernel: tf.Variable) -> tf.Tensor:
        weights = tf.cast(kernel, tf.float32)
        ours = l2 * tf.nn.l2_loss(weights) + l1 * tf.reduce_sum(tf.abs(weights))
        return ours + arm.penalty(kernel) if arm.penalty else ours

    return replace(arm, penalty=penalty)


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> Iterator[Edit]:
    l2, l1 = recipe.get("l2", 0), recipe.get("l1", 0)
    if not (l2 or l1):
        return
    if sites.style == "keras":  # its L2 is the sum of the squares, and TensorFlow's half of that
        argument = f"kernel_regularizer=regularizers.l1_l2(l1={l1:g}, l2={l2 / 2:g})"
        yield Edit(sites.inputs.place, "give each dense layer and convolution", argument)
        return
    terms = [f"{l2:g} * tf.nn.l2_loss(w)"] * bool(l2)
    terms += [f"{l1:g} * tf.reduce_sum(tf.abs(w))"] * bool(l1)
    yield Edit(
        sites.update.place,
        f"before this line, add these, and minimise {sites.loss.name} + penalty",
        "kernels = [w for w in tf.trainable_variables() if w.shape.ndims > 1]\n"
        f"penalty = tf.add_n([{' + '.join(terms)} for w in kernels])",
    )
