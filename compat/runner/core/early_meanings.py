"""Two calls that meant something else before TensorFlow 1.0, and that 1.15 accepts all the same.

They get their early meaning once the script has made a call that 1.15 would have refused. If that
comes only afterwards, the graph is already wrong, and the script is stopped.
"""

import copy
import functools
import pkgutil
import traceback
from typing import Any

from tensorflow.python.ops import nn_impl

from compat.errors import UserError
from compat.runner.patching import Function, patch
from compat.runner.user_code import is_user_code

_is_early = False
_doubts: list[str] = []


def note_early_call() -> None:
    global _is_early
    if _doubts:
        raise UserError(f"this call is from before TensorFlow 1.0, when {_doubts[0]}")
    _is_early = True


def __getattr__(path: str) -> Function:
    """The function at "module:name", for use under a name that was gone by 1.15."""
    if ":" not in path:
        raise AttributeError(path)
    function = pkgutil.resolve_name(path)

    @functools.wraps(function)
    def noted(*args: Any, **kwargs: Any) -> Any:
        note_early_call()
        return function(*args, **kwargs)

    return noted


def _has_early_meaning(advice: str) -> bool:
    if not _is_early:
        frames = (step for step in traceback.walk_stack(None) if is_user_code(step[0].f_globals))
        if step := next(frames, None):
            _doubts.append(advice.format(place=f"{step[0].f_code.co_filename}:{step[1]}"))
    return _is_early


@patch(nn_impl, "weighted_cross_entropy_with_logits")
def _logits_first(today: Function, *args: Any, **kwargs: Any) -> Any:
    advice = (
        "the weighted cross-entropy at {place} took its logits first: write logits= and labels="
    )
    if len(args) == 1 and "targets" in kwargs:
        note_early_call()
        return today(logits=args[0], **kwargs)
    if len(args) > 1 and _has_early_meaning(advice):
        args = (args[1], args[0], *args[2:])
    return today(*args, **kwargs)


@patch("tf_keras.src.layers.rnn.legacy_cells:MultiRNNCell", "call")
def _weights_for_each_layer(today: Function, stack: Any, *args: Any, **kwargs: Any) -> Any:
    advice = (
        "each layer of the MultiRNNCell used at {place} had its own weights: "
        "make a new cell for each, in place of [cell] * n"
    )
    if len(set(map(id, stack._cells))) < len(stack._cells) and _has_early_meaning(advice):
        stack._cells = [copy.deepcopy(cell) for cell in stack._cells]
    return today(stack, *args, **kwargs)
