"""Spares each batch of `fit` the work that the batch before has done, or that nothing needs."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from compat.runner.patching import Function, patch

_PLAIN = {np.ndarray, int, bool, float, np.float32, np.float64}


@patch("tf_keras.src.backend:GraphExecutionFunction", "__call__")
def _call(today: Function, function: Any, inputs: Any) -> Any:
    """Arrays go straight to the callable, if that was made for the same feeds and session."""
    from tf_keras.src import backend

    if not (
        function._callable_fn
        and type(inputs) is list
        and _PLAIN.issuperset(map(type, inputs))
        and function._feed_arrays == function.inputs[: len(inputs)]
        and not (function._feed_symbols or function.feed_dict or function.fetch_callbacks)
        and function.fetches == function._fetches
        and type(function._outputs_structure) is list
        and all(map(tf.is_symbolic_tensor, function._outputs_structure))
        and function._session is backend._get_session()
    ):
        return today(function, inputs)
    pairs = zip(inputs, function.inputs, strict=False)
    arrays = [np.asarray(value, tensor.dtype.as_numpy_dtype) for value, tensor in pairs]
    fetched = function._callable_fn(*arrays, run_metadata=function.run_metadata)
    return fetched[: len(function.outputs)]


@patch("tf_keras.src.utils.tf_utils", "sync_to_numpy_or_python_type")
def _plain_logs(today: Function, logs: Any) -> Any:
    if type(logs) is dict and all(type(value) in _PLAIN - {np.ndarray} for value in logs.values()):
        return {key: v.item() if isinstance(v, np.generic) else v for key, v in logs.items()}
    return today(logs)
