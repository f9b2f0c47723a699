"""A hidden layer starts with all its weights equal."""

from collections.abc import Iterator

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.model import MATRIX_PRODUCTS


def find(case: Case) -> Iterator[Slip]:
    training, model = case.training, case.model
    products = {layer for layer in model.layers if layer.type in MATRIX_PRODUCTS}
    first = training.weights.initial
    equal_at_start = {
        v: first[v].flat[0] for v in model.trained if first[v].size and not np.ptp(first[v])
    }
    for layer in walk.in_order(products):
        for variable in {walk.source(layer, i) for i in (0, 1)} & equal_at_start.keys():
            shape, later = walk.variable_shape(variable), walk.downstream([layer]) & products
            # A branch that starts at zero, beside a path that goes round it, does so by design.
            is_only_path = any(
                walk.upstream([next_layer], stop=model.fed | {layer}).isdisjoint(model.data)
                for next_layer in later
                if next_layer is not layer and variable not in model.variables_of(next_layer)
            )
            if is_only_path and len(shape) > 1 and shape[-1] > 1:
                units = training.weights.final[variable].reshape(-1, shape[-1])
                is_stuck = np.allclose(units, units[:, :1])
                effect = (
                    "Its units are still all the same, so it is worth one unit at most."
                    if is_stuck
                    else "Its units all start out the same, and are slow to learn different things."
                )
                yield Slip(
                    places.built(variable),
                    f"Every weight of this hidden layer starts at "
                    f"{equal_at_start[variable]:g}. {effect} Start them at random, as "
                    "tf.truncated_normal(shape, stddev=0.1) does.",
                    spoils=is_stuck and case.fits_poorly,
                )
