"""Counts a graph's ops as 1.15 did, because that count seeds each op that has no seed of its own.

Wherever today's TensorFlow builds more or fewer ops for the same call, a patch says so here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import random_seed

from compat.runner.patching import Function, patch

_corrections: WeakKeyDictionary[tf.Graph, int] = WeakKeyDictionary()


def count() -> int:
    """How many ops the default graph would hold in 1.15."""
    graph = tf.get_default_graph()
    return int(graph.num_operations()) + _corrections.get(graph, 0)


def count_in(ops: int) -> None:
    """Note that 1.15 built this many more ops here, or fewer if it is negative."""
    if not tf.executing_eagerly():
        graph = tf.get_default_graph()
        _corrections[graph] = _corrections.get(graph, 0) + ops


@contextmanager
def counts_as(ops: int) -> Iterator[None]:
    """Whatever is built inside took `ops` ops in 1.15."""
    before = count()
    yield
    count_in(before + ops - count())


def off_by(ops: int) -> Function:
    """A patch for a function that always built `ops` more ops than it does now."""

    def corrected(today: Function, *args: Any, **kwargs: Any) -> Any:
        result = today(*args, **kwargs)
        count_in(ops)
        return result

    return corrected


@patch(random_seed, "get_seed")
def _get_seed(today: Function, op_seed: int | None) -> Any:
    seeds = today(op_seed)  # a function's graph learns from this that its seed is used
    if op_seed is None and seeds[0] is not None and not tf.executing_eagerly():
        return today(count())
    return seeds
