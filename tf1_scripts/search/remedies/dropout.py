"""Dropout before each dense layer but the first. The strength is the share that is dropped."""

from collections.abc import Iterator
from dataclasses import replace

from tf1_scripts.lab.arm import Arm
from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.subject import Recipe, Subject


def strengths(subject: Subject) -> dict[str, tuple[float, ...]]:
    return {"dropout": (0.2, 0.5)} if subject.with_dropout else {}


def apply(arm: Arm, recipe: Recipe, subject: Subject) -> Arm:
    if "dropout" in recipe and subject.with_dropout:
        return replace(arm, network=subject.with_dropout(recipe["dropout"]))
    return arm


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> Iterator[Edit]:
    if not (rate := recipe.get("dropout")):
        return
    if sites.style == "keras":
        for place, layer in sites.hidden:
            yield Edit(place, f"put this before the layer {layer}", f"Dropout({rate:g})")
        return
    if sites.style == "estimator":
        training = "training=mode == tf.estimator.ModeKeys.TRAIN"
        for place, name in sites.hidden:
            line = f"{name} = tf.layers.dropout({name}, {rate:g}, {training})"
            yield Edit(place, "after this line, add", line)
        return
    declared = "dropping = tf.placeholder_with_default(0.0, [])"
    yield Edit(sites.inputs.place, "after this line, add", declared)
    for place, name in sites.hidden:
        yield Edit(place, "after this line, add", f"{name} = tf.nn.dropout({name}, rate=dropping)")
    yield Edit(sites.step, "in training alone, feed", f"dropping: {rate:g}")
