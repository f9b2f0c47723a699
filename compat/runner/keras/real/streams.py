"""`fit`, `evaluate` and `predict` take a generator or a `tf.data.Dataset`, as from Keras 2.3 on."""

import inspect
import itertools
import math
from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
import tensorflow.compat.v1 as tf
from keras import backend
from keras.utils.generic_utils import slice_arrays

from compat.errors import UserError
from compat.runner.patching import Function, patch

_QUEUE = ("max_queue_size", "workers", "use_multiprocessing")
_OF_FIT = "epochs verbose callbacks class_weight shuffle initial_epoch"


def _is_stream(data: Any) -> bool:
    return isinstance(data, Iterator | keras.utils.Sequence | tf.compat.v2.data.Dataset)


def _arguments(method: Function, args: Any, kwargs: dict[str, Any]) -> dict[str, Any]:
    return dict(zip([*inspect.signature(method).parameters][1:], args, strict=False)) | kwargs


@patch(keras.Model, "fit")
def _fit(today: Function, model: Any, *args: Any, **kwargs: Any) -> Any:
    given = _arguments(today, args, kwargs)
    held_out, held_out_steps = given.get("validation_data"), given.get("validation_steps")
    if _is_stream(given.get("x")):
        batches, steps = _batches(model, given["x"], given.get("steps_per_epoch"))
    elif _is_stream(held_out):
        batches, steps = _batches_of_arrays(model, given)
    else:
        return today(model, *args, **kwargs)
    if _is_stream(held_out):
        held_out, held_out_steps = _batches(model, held_out, held_out_steps)
    given["epochs"] = given.get("nb_epoch", given.get("epochs", 1))
    settings = {"validation_data": held_out, "validation_steps": held_out_steps}
    return model.fit_generator(batches, steps, **settings, **_queued(given, _OF_FIT))


@patch(keras.Model, "evaluate", "predict")
def _go_through(today: Function, model: Any, *args: Any, **kwargs: Any) -> Any:
    given = _arguments(today, args, kwargs)
    if not _is_stream(given.get("x")):
        return today(model, *args, **kwargs)
    batches, steps = _batches(model, given["x"], given.get("steps"), today.__name__ == "evaluate")
    method = getattr(model, f"{today.__name__}_generator")
    return method(batches, steps, **_queued(given, "verbose"))


def _queued(given: dict[str, Any], names: str) -> dict[str, Any]:
    """Only the script's own generator is read ahead, in another thread."""
    settings = {name: given[name] for name in (*names.split(), *_QUEUE) if name in given}
    is_own = isinstance(given["x"], Iterator | keras.utils.Sequence)
    return settings if is_own else settings | {"workers": 0}


def _batches(model: Any, stream: Any, steps: Any, has_targets: bool = True) -> tuple[Any, Any]:
    if isinstance(stream, tf.compat.v2.data.Dataset):
        stream, steps = _read(stream, steps)
    if not model.built:  # its first batch gives it its shapes
        first = next(stream) if isinstance(stream, Iterator) else stream[0]
        if isinstance(stream, Iterator):
            stream = itertools.chain([first], stream)
        parts = first if has_targets or isinstance(first, tuple) else [first]
        model._standardize_user_data(*parts[: 1 + has_targets])
    return stream, steps


def _read(dataset: Any, steps: int | None) -> tuple[Iterator[Any], int]:
    """Its batches, over and over, and how many make an epoch."""
    iterator = tf.data.make_initializable_iterator(dataset)
    batch, session = iterator.get_next(), backend.get_session()

    def one_pass() -> Iterator[Any]:
        session.run(iterator.initializer)
        while True:
            try:
                found = session.run(batch)
            except tf.errors.OutOfRangeError:
                return
            if isinstance(found, tuple):  # Keras takes several inputs only as a list
                found = tuple(list(part) if isinstance(part, tuple) else part for part in found)
            yield found

    steps = steps or session.run(dataset.cardinality())
    if steps == tf.data.experimental.UNKNOWN_CARDINALITY:
        steps = sum(1 for _ in one_pass())
    if steps <= 0:
        raise UserError("this data set is empty or never ends: if it repeats, give the steps")
    return (batch for _ in itertools.count() for batch in one_pass()), steps


def _batches_of_arrays(model: Any, given: dict[str, Any]) -> tuple[Iterator[Any], int]:
    data = [given.get(name) for name in ("x", "y", "sample_weight")]
    parts = model._standardize_user_data(*data, given.pop("class_weight", None))
    size, order = given.get("batch_size") or 32, np.arange(parts[0][0].shape[0])

    def batches() -> Iterator[Any]:
        while True:
            if given.get("shuffle", True):
                np.random.shuffle(order)
            for start in range(0, len(order), size):
                yield tuple(slice_arrays(part, order[start : start + size]) for part in parts)

    return batches(), given.get("steps_per_epoch") or math.ceil(len(order) / size)
