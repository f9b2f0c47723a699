"""Makes the subject of a search from what the script's process handed over."""

from __future__ import annotations  # or reading the signatures would import TensorFlow

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data.examples import Examples, Source, fingerprint
from tf1_scripts.lab.model.objectives import SIGMOID, SOFTMAX, Objective
from tf1_scripts.search import remedies
from tf1_scripts.search.lift import hand_back
from tf1_scripts.search.lift.bundle import KERAS_WEIGHTS, Bundle
from tf1_scripts.search.lift.model import Lifted
from tf1_scripts.search.subject import Recipe, Subject

_MEAN_SQUARES = Objective(
    "squared_error", lambda outputs, values: tf.reduce_mean(tf.square(outputs - values), 1), None
)
_OBJECTIVES = {"one of several": SOFTMAX, "yes or no": SIGMOID, "values": _MEAN_SQUARES}


def of(bundle: Bundle, name: str, folder: Path) -> Subject:
    """`folder` is the bundle's."""
    script, rows, model = bundle.script, bundle.arrays["rows"], Lifted(bundle)
    inputs = _compact({name: rows[f"{name}_inputs"] for name in ("train", "test")})
    source = Source(f"the rows of {name}", fingerprint(inputs["train"], rows["train_targets"]))
    outputs = {"one of several": len(rows["labels"]), "yes or no": 1}.get(script.answers)
    outputs = outputs or rows["train_targets"].shape[1]
    train, test = (
        Examples(inputs[part], rows[f"{part}_targets"], outputs, source, origin)
        for part, origin in (("train", "training rows"), ("test", script.held_out))
    )
    arm = Arm(
        name,
        model.network,
        model,
        train=train,
        test=test,
        objective=_OBJECTIVES[script.answers],
        training_losses=model.losses,
        evaluation_batch=script.batch_size if script.is_batch_fixed else Arm.evaluation_batch,
    )

    def advice(subject: Subject, recipe: Recipe) -> Iterator[str]:
        return map(str, remedies.edits(recipe, subject, script.sites))

    def with_dropout(rate: float) -> Any:
        return partial(model.network, rate=rate)

    def smoothed(share: float) -> Any:
        return partial(model.losses, share=share)

    return Subject(
        name=name,
        code=fingerprint(np.frombuffer(bundle.graphs["training"], np.uint8)),
        arm=arm,
        steps=script.steps,
        batch_size=script.batch_size,
        with_dropout=with_dropout if script.later_layers else None,
        smoothed=None if script.answers == "values" else smoothed,
        hand_back=partial(hand_back.write, bundle.arrays["last"], folder / KERAS_WEIGHTS),
        advice=advice,
        loss_scale=script.loss_scale,
        is_batch_fixed=script.is_batch_fixed,
        is_balanced=script.is_balanced,
        score=script.score,
        seconds=script.seconds,
    )


def _compact(sets: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Pixels that were bytes divided by 255 are bytes again, which the trainer feeds faster."""
    floats = {name: rows.astype(np.float32, copy=False) for name, rows in sets.items()}
    pixels = {name: (255 * rows).round().clip(0, 255) for name, rows in floats.items()}
    if all(np.abs(pixels[name] / 255 - floats[name]).max() < 1e-6 for name in sets):
        return {name: rows.astype(np.uint8) for name, rows in pixels.items()}
    return floats
