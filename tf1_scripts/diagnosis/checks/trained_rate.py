"""The optimizer moves a dropout rate or a learning rate."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import walk

_RATE_ARGUMENTS = ("lr", "alpha")  # what TensorFlow's update ops call their learning rate


def find(case: Case) -> Iterator[Slip]:
    training, model = case.training, case.model
    rates = {dropout.threshold.op: "dropout rate" for dropout in model.dropouts}
    for update in training.plan.writes:
        if "Apply" in update.type:
            for argument, tensor in zip(update.op_def.input_arg, update.inputs, strict=True):
                if argument.name in _RATE_ARGUMENTS:
                    rates[tensor.op] = "learning rate"
    moved = model.trained.intersection(training.plan.writes.values())
    for rate, name in rates.items():
        sources = walk.upstream([rate], stop=model.fed)
        if not sources.isdisjoint(model.layers):  # a rate that follows the loss, by design
            continue
        for variable in walk.in_order(sources & moved):
            start, end = training.weights.initial[variable], training.weights.final[variable]
            if not walk.variable_shape(variable) and start != end:
                yield Slip(
                    places.built(variable),
                    f"This variable sets a {name} and is trainable, so the optimizer moved it "
                    f"from {start:.3g} to {end:.3g}: the run did not use the rate that you chose. "
                    "Give it trainable=False, or make it a placeholder.",
                )
