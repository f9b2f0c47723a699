"""A script may evaluate a second copy of its network, which has placeholders of its own."""

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.model import MATRIX_PRODUCTS
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.watch.layout import Layout
from tf1_scripts.diagnosis.watch.runs import Feeds


def as_if_fed_to_training(layout: Layout, feeds: Feeds) -> Feeds:
    """`feeds`, under the training's placeholders too, where just one stands for each."""
    others = [op for op in feeds if op not in layout.ops]
    renamed = {}
    for ours in layout.feeds:
        alike = [op for op in others if _row_type(op) == _row_type(ours)]
        if ours in layout.inputs:  # untouched on both ways, or its rows may be scaled otherwise
            alike = [op for op in alike if _first_weights(op) & _first_weights(ours)]
        if len(alike) == 1 and ours not in feeds:
            renamed[ours] = feeds[alike[0]]
    return feeds | renamed


def _row_type(op: Op) -> object:
    shape = walk.shape(op.outputs[0])
    return op.outputs[0].dtype, shape[1:] if shape else None


def _first_weights(placeholder: Op) -> set[Op]:
    """The variables that it is multiplied by with nothing done to it but reshaping."""
    reached = walk.reach(
        [placeholder],
        lambda op: walk.consumers(op) if op is placeholder or op.type in walk.RESHAPES else (),
    )
    operands = {walk.source(op, i) for op in reached if op.type in MATRIX_PRODUCTS for i in (0, -1)}
    return {op for op in operands if op.type in walk.VARIABLES}
