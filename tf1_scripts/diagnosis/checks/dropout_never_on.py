"""A dropout is part of the network, and no training step turns it on."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure import verdict
from tf1_scripts.diagnosis.watch.training import MAX_SETTINGS


def find(case: Case) -> Iterator[Slip]:
    for op in walk.in_order(_idle(case)):
        before = walk.upstream([op])
        # The dropout of a frozen network is off by design.
        if before.isdisjoint(case.model.layers) or not before.isdisjoint(case.model.trained):
            yield Slip(
                places.built(op),
                f"This dropout is off in all {case.training.steps:,} training steps, so it does "
                "nothing against overfitting. Give it training=True, or a keep_prob below 1, in "
                "those steps; a Keras layer outside `fit` needs the learning phase fed.",
            )
            return


def _idle(case: Case) -> Iterator[Op]:
    model, training = case.model, case.training
    for op in model.ops:
        if op.type == "Identity" and _rate_of_its_layer(case, op):  # all that is left of one
            yield op
    every = list(training.all_settings.values())
    if not 0 < len(every) < MAX_SETTINGS:
        return
    lives = [modes.live(model.loss, settings) for settings in every]
    for dropout in model.dropouts:
        dials = walk.upstream([dropout.threshold.op]).union(modes.flags(model.ops))
        if any(op.type in walk.VARIABLES for op in dials):  # the script may assign it at any time
            continue
        rates = [dropout.rate(settings) for settings in every]
        if any(dropout.mask in live and rate != 0 for live, rate in zip(lives, rates, strict=True)):
            continue
        branch = getattr(dropout.mask._control_flow_context, "pred", None)
        if branch is not None and any(modes.value(branch, settings) is None for settings in every):
            continue
        # A rate of 0 that the script itself gives may be meant, so it counts only where it harms.
        is_default = any(op.type == "PlaceholderWithDefault" for op in dials - model.fed)
        if any(rates) or is_default or _is_on_in_an_evaluation(case) or _overfits(case):
            yield dropout.output


def _rate_of_its_layer(case: Case, op: Op) -> float | None:
    layer = getattr(op.outputs[0], "_keras_history", [None])[0]  # as standalone Keras marks it
    is_dropout = type(layer).__name__ == "Dropout" and isinstance(layer.rate, float)
    return layer.rate if is_dropout else case.record.dropout_layers.get(op.name)


def _is_on_in_an_evaluation(case: Case) -> bool:
    return any(evaluation.dropouts for evaluation in case.training.evaluations)


def _overfits(case: Case) -> bool:
    return bool(case.gap and verdict.judge(case.gap).word == "overfitting")
