"""The unrolling functions of `tensorflow.models.rnn`, whose second result changed in 0.7.

Until then it was a list with the state after each step, and scripts took `states[-1]`. From then
on it was the last state, which no release with this module could index by one number.
"""

import functools
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework.ops import SymbolicTensor

from compat.runner.names.unsupported import Unsupported
from compat.runner.names.views import view


class _LastState(SymbolicTensor):
    def __getitem__(self, index: Any) -> tf.Tensor:
        if not isinstance(index, int):
            return super().__getitem__(index)
        if index != -1:
            raise Unsupported(
                "the states before the last are not supported in tensorflow.models.rnn: "
                "call the cell in a loop of your own, and keep each state"
            )
        return self.op.inputs[0]


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    unroll = getattr(
        view("tensorflow.nn" if name.endswith("rnn") else "tensorflow.nn.seq2seq"), name
    )

    @functools.wraps(unroll)
    def early(*args: Any, **kwargs: Any) -> tuple[Any, Any]:
        outputs, state = unroll(*args, **kwargs)
        if isinstance(state, tf.Tensor):
            state = tf.identity(state)
            state.__class__ = _LastState
        return outputs, state

    return early
