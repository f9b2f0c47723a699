"""A moving average of the weights. The strength is the share of the steps that it remembers."""

from collections.abc import Iterator
from dataclasses import replace

from tf1_scripts.lab.arm import Arm
from tf1_scripts.search.edits import Edit, Sites
from tf1_scripts.search.subject import Recipe, Subject


def strengths(subject: Subject) -> dict[str, tuple[float, ...]]:
    return {"averaging": (0.1, 0.02)}


def apply(arm: Arm, recipe: Recipe, subject: Subject) -> Arm:
    return replace(arm, averaging=_decay(recipe, subject)) if "averaging" in recipe else arm


def edits(recipe: Recipe, subject: Subject, sites: Sites) -> Iterator[Edit]:
    if "averaging" not in recipe:
        return
    decay, update = _decay(recipe, subject), sites.update.name
    if sites.style == "keras":
        yield Edit(
            sites.step,
            "before this line add these, and pass callbacks=[Average()]",
            "class Average(keras.callbacks.Callback):\n"
            "    def on_train_begin(self, logs):\n"
            "        self.mean = self.model.get_weights()\n"
            "    def on_batch_end(self, batch, logs):\n"
            "        for mean, now in zip(self.mean, self.model.get_weights()):\n"
            f"            mean += {1 - decay:.3g} * (now - mean)\n"
            "    def on_train_end(self, logs):\n"
            "        self.model.set_weights(self.mean)",
        )
        return
    yield Edit(
        sites.update.place,
        "after this line, add these, and run take_average once training is over",
        f"average = tf.train.ExponentialMovingAverage({decay:.6g})\n"
        f"with tf.control_dependencies([{update}]):\n"
        f"    {update} = average.apply(tf.trainable_variables())\n"
        "take_average = [w.assign(average.average(w)) for w in tf.trainable_variables()]",
    )


def _decay(recipe: Recipe, subject: Subject) -> float:
    return 1 - 1 / max(2, recipe["averaging"] * subject.steps_with(recipe))
