"""Brings a graph from an old file up to date, as it is imported.

A .meta, a frozen .pb and a SavedModel all come in through the one function that is patched here.
"""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import importer

from compat.runner.core.seeds.count import count_in
from compat.runner.names.unsupported import Unsupported
from compat.runner.patching import Function, patch

# Makes a tensor, of a type and a shape, that stands for the next input of the old node.
NextInput = Callable[[Any, Sequence[int | None]], tf.Tensor]


def _gather_tree(next_input: NextInput, attr: Any) -> list[tf.Tensor]:
    from compat.runner.contrib.seq2seq.beam_paths import gather_tree

    ids, *rest = (next_input(tf.int32, [None] * rank) for rank in (3, 3, 1, 0))
    return [tf.reshape(gather_tree(ids, *rest), tf.shape(ids))]  # for the static shape


def _feature_cross(next_input: NextInput, attr: Any) -> list[tf.Tensor]:
    from compat.runner.contrib.learn.crossing import hashed_cross

    types = attr["sparse_types"].list.type
    indices = [next_input(tf.int64, [None, 2]) for _ in types]
    values = [next_input(dtype, [None]) for dtype in types]
    shapes = [next_input(tf.int64, [2]) for _ in types]
    features = list(map(tf.SparseTensor, indices, values, shapes, strict=True))
    features += [next_input(dtype, [None, None]) for dtype in attr["dense_types"].list.type]
    if not attr["hashed_output"].b:
        cross = tf.sparse.cross(features)
    else:
        key = attr["hash_key"].i if "hash_key" in attr else None
        cross = hashed_cross(features, attr["num_buckets"].i or tf.int64.max, key)
    return [cross.indices, cross.values, cross.dense_shape]


# The ops that left with tf.contrib, and how to compute each from today's.
_REBUILT = {
    "GatherTree": _gather_tree,
    "SparseFeatureCross": _feature_cross,
    "SparseFeatureCrossV2": _feature_cross,
}
# Two unused outputs of these have another shape now, and the import compares it with the file's.
_RESHAPED = {"FusedBatchNormGrad", "FusedBatchNormGradV2", "FusedBatchNormGradV3"}


@patch(importer, "_import_graph_def_internal")
def _import(today: Function, graph_def: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(graph_def, tf.GraphDef) and any(
        node.op in _REBUILT or node.op in _RESHAPED for node in graph_def.node
    ):
        graph_def = _updated(graph_def)
    try:
        return today(graph_def, *args, **kwargs)
    except tf.errors.NotFoundError as error:
        if not error.message.startswith("Op type not registered"):
            raise
        op = error.message.split("'")[1]
        raise Unsupported(
            f"this graph has the op {op}, which today's TensorFlow lacks: build the model from its "
            "code and restore the checkpoint, or call tf.load_op_library if the op is your own"
        ) from None


def _updated(old: tf.GraphDef) -> tf.GraphDef:
    new = tf.GraphDef(versions=old.versions, library=old.library)
    for node in old.node:
        new.node.extend(_rebuilt(node) if node.op in _REBUILT else [node])
        if node.op in _RESHAPED:
            new.node[-1].attr.pop("_output_shapes", None)
    count_in(len(old.node) - len(new.node))
    return new


def _rebuilt(old: tf.NodeDef) -> list[tf.NodeDef]:
    """Nodes that read the inputs of `old`. The last has its name and its outputs."""
    inputs: list[tf.Tensor] = []

    def next_input(dtype: Any, shape: Sequence[int | None]) -> tf.Tensor:
        inputs.append(tf.placeholder(dtype, shape))
        return inputs[-1]

    with tf.Graph().as_default() as graph, graph.device(old.device):
        with tf.name_scope(f"{old.name}/rebuilt/"):
            outputs = _REBUILT[old.op](next_input, old.attr)
        tf.identity_n(outputs, f"{old.name}/")

    nodes = list(graph.as_graph_def().node)
    sources = dict(zip((each.op.name for each in inputs), old.input, strict=False))
    for node in nodes:
        if node.name in sources:
            node.op = "EnsureShape"
            node.attr["T"].type = node.attr["dtype"].type
            del node.attr["dtype"]
            node.input.extend([sources[node.name], *old.input[len(inputs) :]])
        elif not node.input:  # inside a loop, a constant must belong to it
            node.input.append(f"^{inputs[0].op.name}")
    return nodes
