"""A layer or a dropout is built on the network, and reaches neither a loss nor any run."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.model import MATRIX_PRODUCTS, trainable
from tf1_scripts.diagnosis.graph.walk import Op


def find(case: Case) -> Iterator[Slip]:
    model = case.model
    used = case.in_some_loss | case.ran
    weights = trainable(model.graph)
    products = {
        op: variables
        for op in case.all_ops
        if op.type in MATRIX_PRODUCTS
        and (variables := {walk.source(op, i) for i in range(len(op.inputs))} & weights)
    }
    in_use = {variable for op in products.keys() & used for variable in products[op]}
    idle = {op for op, variables in products.items() if variables.isdisjoint(in_use)}
    network = model.from_data & walk.upstream(model.layers)

    def hangs_off_the_network(op: Op) -> bool:
        """Of a chain of unused layers, this holds for the first alone."""
        return not walk.upstream(walk.operands(op), stop=network | set(products)).isdisjoint(
            network
        )

    def leads_nowhere(op: Op) -> bool:
        """A second copy of the network, for evaluation, leads into weights that are in use."""
        return walk.downstream([op]).isdisjoint(used | (products.keys() - idle))

    for layer in walk.in_order(idle):
        if hangs_off_the_network(layer) and leads_nowhere(layer):
            yield Slip(
                places.built(layer),
                "This layer never reaches the loss, so it learns nothing, and the network is "
                "smaller than it looks. Pass its output to the next layer, or delete it.",
            )
    network |= model.from_data & model.head
    for dropout in modes.dropouts(case.all_ops):
        if hangs_off_the_network(dropout.output) and leads_nowhere(dropout.output):
            yield Slip(
                places.built(dropout.output),
                "This dropout never reaches the loss, so it does nothing against overfitting. "
                "Pass its output, and not its input, to the next layer.",
            )
