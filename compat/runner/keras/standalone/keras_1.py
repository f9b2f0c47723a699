"""The spellings of Keras 1 that Keras 2.2 still took."""

import functools
from collections.abc import Callable, Collection, Mapping
from typing import Any

from compat.runner.keras.standalone.backend import data_format

Arguments = dict[str, Any]

# A layer takes each old name as the first of these that is one of its parameters.
_LAYER_NAMES = {
    "output_dim": "output_dim units",
    "init": "kernel_initializer embeddings_initializer alpha_initializer",
    "inner_init": "recurrent_initializer",
    "beta_init": "beta_initializer",
    "gamma_init": "gamma_initializer",
    "inner_activation": "recurrent_activation",
    "W_regularizer": "kernel_regularizer embeddings_regularizer",
    "U_regularizer": "recurrent_regularizer",
    "b_regularizer": "bias_regularizer",
    "W_constraint": "kernel_constraint embeddings_constraint",
    "b_constraint": "bias_constraint",
    "bias": "use_bias",
    "p": "rate",
    "sigma": "stddev",
    "dropout_W": "dropout",
    "dropout_U": "recurrent_dropout",
    "nb_filter": "filters",
    "filter_length": "kernel_size",
    "subsample": "strides",
    "subsample_length": "strides",
    "stride": "strides",
    "border_mode": "padding",
    "dim_ordering": "data_format",
    "pool_length": "pool_size",
    "length": "size",
}
_GENERATOR_NAMES = {
    "samples_per_epoch": "steps_per_epoch",
    "val_samples": "steps",
    "nb_epoch": "epochs",
    "nb_val_samples": "validation_steps",
    "nb_worker": "workers",
    "pickle_safe": "use_multiprocessing",
    "max_q_size": "max_queue_size",
}
_KERNEL_SIDES = ("nb_row", "nb_col", "kernel_dim1", "kernel_dim2", "kernel_dim3")


def renamed(kwargs: Arguments, new_names: Mapping[str, str]) -> Arguments:
    for old, new in new_names.items():
        if old != new and old in kwargs and new in kwargs:
            raise TypeError(f"`{old}` and `{new}` are two names of one argument: give only one")
    return {new_names.get(name, name): value for name, value in kwargs.items()}


def layer_arguments(
    layer: str, parameters: Collection[str], args: tuple[Any, ...], kwargs: Arguments
) -> tuple[tuple[Any, ...], Arguments]:
    """The arguments of the class named `layer`, in the spelling of Keras 2."""
    if "dim_ordering" in kwargs:
        kwargs["dim_ordering"] = data_format(kwargs["dim_ordering"])
    if "init" in kwargs and "pointwise_initializer" in parameters:
        kwargs["depthwise_initializer"] = kwargs["pointwise_initializer"] = kwargs.pop("init")
    if "recurrent_initializer" in parameters:
        _respell_recurrent(kwargs)
    if "input_dim" in kwargs and (layer == "Conv1D" or "recurrent_initializer" in parameters):
        kwargs["input_shape"] = (kwargs.pop("input_length", None), kwargs.pop("input_dim"))
    if "kernel_size" in parameters and not layer.endswith("1D") and layer != "DepthwiseConv2D":
        args = _with_one_kernel_size(args, kwargs, rank=3 if "3D" in layer else 2)
    if layer == "Embedding":
        kwargs.pop("dropout", None)  # Keras 2 ignored it
    if layer == "BatchNormalization" and kwargs.get("mode") == 0:
        del kwargs["mode"]
    if layer == "ZeroPadding2D":
        args = tuple(map(_padding, args))
        kwargs = {name: _padding(value) for name, value in kwargs.items()}

    new_names = {
        old: next((new for new in _LAYER_NAMES[old].split() if new in parameters), old)
        for old in kwargs.keys() & _LAYER_NAMES.keys()
    }
    return args, renamed(kwargs, new_names)


def _respell_recurrent(kwargs: Arguments) -> None:
    kwargs.pop("forget_bias_init", None)  # "one" is the default, and any other was ignored
    if "consume_less" in kwargs:
        kwargs["implementation"] = 2 if kwargs.pop("consume_less") == "gpu" else 1


def _with_one_kernel_size(args: tuple[Any, ...], kwargs: Arguments, rank: int) -> tuple[Any, ...]:
    """`Conv2D(32, 3, 3)` has a kernel of 3 by 3. In tf.keras it has a stride of 3."""
    kwargs.pop("output_shape", None)  # a deconvolution now works it out
    sides = [*args[1 : rank + 1], *(kwargs.pop(name) for name in _KERNEL_SIDES if name in kwargs)]
    if len(sides) != rank or not all(isinstance(side, int) for side in sides):
        return args
    if kwargs.keys() & {"padding", "strides", "data_format"} and len(args) > 2:
        raise ValueError("The third number may be a side of the kernel or a stride: use `strides=`")
    kwargs["kernel_size"] = tuple(sides)
    return args[:1]


def _padding(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    sides = [value.get(f"{side}_pad", 0) for side in ("top", "bottom", "left", "right")]
    return tuple(sides[:2]), tuple(sides[2:])


def training_method(method: Callable[..., Any]) -> Callable[..., Any]:
    """Lets `fit` and the generator methods take `nb_epoch`, `samples_per_epoch` and the rest."""

    @functools.wraps(method)
    def respelt(self: Any, *args: Any, **kwargs: Any) -> Any:
        if "samples_per_epoch" in kwargs:
            generator = args[0] if args else kwargs["generator"]
            kwargs["samples_per_epoch"] //= getattr(generator, "batch_size", 1)
        return method(self, *args, **renamed(kwargs, _GENERATOR_NAMES))

    return respelt


def shape_may_come_first(add_weight: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(add_weight)
    def respelt(self: Any, *args: Any, **kwargs: Any) -> Any:
        if args and isinstance(args[0], tuple | list):
            kwargs["shape"], args = args[0], args[1:]
        return add_weight(self, *args, **kwargs)

    return respelt


def constraints_may_be_given(get_updates: Callable[..., Any]) -> Callable[..., Any]:
    """Keras 1 called `get_updates(params, constraints, loss)`."""

    @functools.wraps(get_updates)
    def respelt(self: Any, *args: Any, **kwargs: Any) -> Any:
        if len(args) > 1 and isinstance(args[0], list | tuple):
            kwargs.update(zip(("params", "constraints", "loss"), args, strict=False))
            args = ()
        kwargs.pop("constraints", None)
        return get_updates(self, *args, **kwargs)

    return respelt
