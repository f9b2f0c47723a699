"""The lines of the script at which remedies go, and what the script calls the tensors there."""

import linecache
import re
from collections.abc import Collection
from typing import Any

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.places import Place
from tf1_scripts.search.edits import Sites, Spot

_ASSIGNMENT = re.compile(r"\s*([\w.]+)\s*=[^=]")


def of(case: Case, meter: Meter, later_layers: list[Op], writes: list[Op]) -> Sites:
    training, model = case.training, case.model
    [inputs], [labels] = meter.layout.inputs, meter.layout.labels
    is_keras = training.keras_model is not None
    # A function that builds every layer builds the last one too, which must get no dropout.
    of_last = places.stack_of(walk.in_order(model.layers)[-1])
    hidden = [
        Spot(places.built(layer), layer.name.split("/")[-2])
        if is_keras
        else _spot(layer.inputs[0].op, "layer", avoiding=of_last)
        for layer in later_layers
    ]
    files = (frame.filename for frame in model.loss[0].traceback)
    unfed: Any = "estimator" if any("tensorflow_estimator" in f for f in files) else "pipeline"
    return Sites(
        style="keras" if is_keras else "feed" if inputs.op in model.fed else unfed,
        step=training.place,
        update=_spot(next(op for op in writes if walk.written(op) in model.trained), "train op"),
        loss=_spot(model.loss[0], "loss"),
        inputs=_spot(inputs.op, "inputs"),
        labels=_spot(labels.op, "labels"),
        hidden=list(dict.fromkeys(hidden)),
        are_labels_sparse=not meter.layout.criterion.target.dtype.is_floating,
    )


def _spot(op: Op, what: str, avoiding: Collection[Place] = ()) -> Spot:
    """The innermost line that gives `op` a name, or else the one that builds it."""
    stack = [place for place in places.stack_of(op) if place not in avoiding] or [places.built(op)]
    line = linecache.getline(*stack[0])
    if line.lstrip().startswith("return") and len(stack) > 1:
        stack, line = stack[1:], linecache.getline(*stack[1])
    named = _ASSIGNMENT.match(line)
    return Spot(stack[0], named[1] if named else f"<{what}>")
