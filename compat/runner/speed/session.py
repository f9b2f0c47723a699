"""`Session.run`, without working out at every step what the step before asked for too.

Each pairing of fetches and feeds is checked once, and becomes a callable in TensorFlow's runtime.
Whatever is unusual or wrong goes TensorFlow's own way, so its errors are its own.
"""

import copy
import functools
from collections.abc import Hashable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session
from tensorflow.python.client import session as sessions
from tensorflow.python.ops.session_ops import TensorHandle
from tensorflow.python.util import nest, numpy_compat

from compat.runner.patching import Function, patch
from compat.runner.speed.runtime_callable import RuntimeCallable

_GRAPH_ELEMENTS = (tf.Tensor, tf.Operation, tf.Variable)


class _Unusual(Exception):
    """TensorFlow's own `run` is to take over."""


@patch(sessions.BaseSession, "_run")
def _run(
    today: Function, session: Any, handle: Any, fetches: Any, feed: Any, options: Any, metadata: Any
) -> Any:
    is_plain = handle is None and not (options and pywrap_tf_session.TF_GetBuffer(options))
    if is_plain and not session._closed and not session._target:
        try:
            step, values = _prepare(session, fetches, feed or {})
        except Exception:
            pass  # nothing has run, and TensorFlow is about to find the same fault
        else:
            return step.run(session, values)
    return today(session, handle, fetches, feed, options, metadata)


@patch(sessions.BaseSession, "_make_callable_from_options")
def _make_callable(today: Function, session: Any, options: Any) -> Any:
    """How Keras runs its steps."""
    if session._target or options.HasField("run_options") or options.tensor_connection:
        return today(session, options)
    quickest = RuntimeCallable(session, copy.deepcopy(options))
    recording = functools.cache(lambda: today(session, options))

    def call(*arrays: Any, run_metadata: Any = None) -> Any:
        if run_metadata or session._closed:
            return recording()(*arrays, run_metadata=run_metadata)
        return quickest.run(session, list(arrays))

    return call


def _prepare(session: Any, fetches: Any, feed: Any) -> tuple[_Step, list[np.ndarray]]:
    if type(feed) is not dict or any(isinstance(key, tuple) for key in feed):
        feed = nest.flatten_dict_items(feed)
    steps = vars(session).setdefault("_compat_steps", {})
    key = _identity(fetches), *map(_identity, feed)
    if key not in steps:
        steps[key] = _Step(session, fetches, list(feed))
    return steps[key], steps[key].arrays(feed.values())


def _identity(value: Any) -> Hashable:
    """Equal for two nests of the same form and the very same tensors."""
    if isinstance(value, _GRAPH_ELEMENTS):
        return id(value)
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return type(value), *map(_identity, value)
    if type(value) is dict:
        return dict, tuple(value), *map(_identity, value.values())
    raise _Unusual


def _leaves(value: Any) -> Any:
    """`nest.flatten` would sort a dictionary's keys, and a MonitoredSession's are its hooks."""
    parts = value.values() if type(value) is dict else value
    return list(map(_leaves, parts)) if isinstance(value, list | tuple | dict) else value


class _Step:
    """One pairing of fetches and feeds."""

    def __init__(self, session: Any, fetches: Any, feeds: list[Any]) -> None:
        graph = session.graph
        self._asked_with = _leaves(fetches), feeds  # kept, so that no other object takes an id
        self._inputs = [graph.as_graph_element(key, allow_operation=False) for key in feeds]
        self._types = [tensor.dtype.as_numpy_dtype for tensor in self._inputs]
        self._last_shapes: list[tuple[int, ...]] | None = None

        fetch = sessions._FetchHandler(graph, fetches, {})
        self._is_op, self._nest = fetch._ops, fetch._fetch_mapper.build_results
        names = config_pb2.CallableOptions(
            feed=[tensor.name for tensor in self._inputs],
            fetch=[tensor.name for tensor in fetch.fetches()],
            target=[op.name for op in fetch.targets()],
        )
        if (
            not self._is_op
            or fetch._fetch_handles
            or len({*names.feed, *names.fetch}) < len(names.feed) + len(names.fetch)
            or not all(map(graph.is_feedable, self._inputs))
        ):
            raise _Unusual
        self._callable = RuntimeCallable(session, names)

    def arrays(self, values: Any) -> list[np.ndarray]:
        arrays = list(map(_array, values, self._types, strict=False))
        shapes = [array.shape for array in arrays]
        if shapes != self._last_shapes:
            for tensor, shape in zip(self._inputs, shapes, strict=True):
                tensor.shape.assert_is_compatible_with(shape)
            self._last_shapes = shapes
        return arrays

    def run(self, session: Any, arrays: list[np.ndarray]) -> Any:
        fetched = iter(self._callable.run(session, arrays))
        return self._nest([None if is_op else next(fetched) for is_op in self._is_op])


def _array(value: Any, dtype: Any) -> np.ndarray:
    if type(value) is np.ndarray:
        return value.astype(dtype, copy=False)
    if isinstance(value, tf.Tensor | TensorHandle):
        raise _Unusual
    array = numpy_compat.np_asarray(value, dtype)
    if isinstance(value, int) and array != value:
        raise _Unusual
    return array
