"""Label smoothing. The strength is the share of each label that is spread over all classes."""

from collections.abc import Iterator
from dataclasses import replace

from tf1_scripts.lab.arm import Arm
from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.subject import Recipe, Subject


def strengths(subject: Subject) -> dict[str, tuple[float, ...]]:
    return {"smoothing": (0.1, 0.3)} if subject.smoothed else {}


def apply(arm: Arm, recipe: Recipe, subject: Subject) -> Arm:
    if "smoothing" in recipe and subject.smoothed:
        return replace(arm, training_losses=subject.smoothed(recipe["smoothing"]))
    return arm


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> Iterator[Edit]:
    if not (share := recipe.get("smoothing")):
        return
    classes, name = max(2, subject.arm.train.outputs), sites.labels.name
    softened = f"* {1 - share:g} + {share / classes:.4g}"
    if sites.style == "keras" and sites.are_labels_sparse:
        what = "with the loss 'categorical_crossentropy', before this line add"
        yield Edit(sites.step, what, f"<labels> = to_categorical(<labels>, {classes}) {softened}")
    elif sites.style == "keras":
        yield Edit(sites.step, "before this line, add", f"<labels> = <labels> {softened}")
    elif sites.are_labels_sparse:
        what = "take tf.nn.softmax_cross_entropy_with_logits, with"
        yield Edit(sites.loss.place, what, f"labels=tf.one_hot({name}, {classes}) {softened}")
    elif sites.style == "feed":
        yield Edit(sites.step, "in training alone, feed", f"{name}: <labels> {softened}")
    else:
        yield Edit(sites.loss.place, "in the loss, use", f"tf.cast({name}, tf.float32) {softened}")
