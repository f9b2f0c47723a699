"""Puts names back in the private TensorFlow modules where 1.15 had them.

tf_slim still looks for them there, and so do scripts that import from `tensorflow.python`.
Nothing that TensorFlow defines today is replaced.
"""

import importlib

# A module under tensorflow.python, and the names it lost that tf.compat.v1 still has.
_STILL_PUBLIC = {
    "framework.ops": (
        "Tensor IndexedSlices convert_to_tensor_or_indexed_slices "
        "register_tensor_conversion_function"
    ),
    "ops.array_ops": "stack unstack",
    "ops.control_flow_ops": "Assert case cond switch_case while_loop",
}


def restore() -> None:
    import tensorflow.compat.v1 as tf
    from tensorflow.python.framework import graph_util, tensor_shape
    from tensorflow.python.layers import normalization
    from tensorflow.python.ops import variable_scope
    from tensorflow.python.util import lazy_loader, nest

    for path, names in _STILL_PUBLIC.items():
        module = importlib.import_module(f"tensorflow.python.{path}")
        for name in names.split():
            vars(module).setdefault(name, getattr(tf, name))
    vars(variable_scope).setdefault("variable", tf.Variable)
    vars(tensor_shape).setdefault("scalar", lambda: tf.TensorShape([]))
    vars(tensor_shape).setdefault("vector", lambda length: tf.TensorShape([length]))
    vars(tensor_shape).setdefault("matrix", lambda rows, cols: tf.TensorShape([rows, cols]))
    vars(nest).setdefault("is_sequence", nest.is_nested)
    vars(graph_util).setdefault(
        "convert_variables_to_constants", tf.graph_util.convert_variables_to_constants
    )
    # TensorFlow's own pointer lacks the `src`, and so leads nowhere.
    normalization.normalization = lazy_loader.LazyLoader(
        "normalization", vars(normalization), "tf_keras.src.legacy_tf_layers.normalization"
    )
