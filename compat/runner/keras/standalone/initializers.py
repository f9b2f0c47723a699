"""Keras's initializers. Their seeds come from NumPy, so `np.random.seed` fixes the weights."""

import math
from dataclasses import asdict, dataclass, is_dataclass
from typing import Any, Self

import numpy as np
from tf_keras.src import backend, initializers
from tf_keras.src.saving.legacy import serialization

Shape = tuple[int, ...]
# The standard deviation of a unit normal that is cut off at plus and minus 2.
_TRUNCATED_STDDEV = 0.87962566103423978


class Initializer:
    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        raise NotImplementedError

    def get_config(self) -> dict[str, Any]:
        return asdict(self) if is_dataclass(self) else {}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        return cls(**config)


@dataclass(eq=False)
class Constant(Initializer):
    value: Any = 0

    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        return backend.constant(self.value, dtype, shape)


class Zeros(Initializer):
    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        return backend.constant(0, dtype, shape)


class Ones(Initializer):
    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        return backend.constant(1, dtype, shape)


@dataclass(eq=False)
class RandomNormal(Initializer):
    mean: float = 0.0
    stddev: float = 0.05
    seed: int | None = None

    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        return backend.random_normal(shape, self.mean, self.stddev, dtype, self.seed)


class TruncatedNormal(RandomNormal):
    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        return backend.truncated_normal(shape, self.mean, self.stddev, dtype, self.seed)


@dataclass(eq=False)
class RandomUniform(Initializer):
    minval: float = -0.05
    maxval: float = 0.05
    seed: int | None = None

    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        return backend.random_uniform(shape, self.minval, self.maxval, dtype, self.seed)


@dataclass(eq=False)
class VarianceScaling(Initializer):
    scale: float = 1.0
    mode: str = "fan_in"
    distribution: str = "normal"
    seed: int | None = None

    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        size = math.prod(shape)
        is_kernel = 2 <= len(shape) <= 5
        fan_in, fan_out = (size / shape[-1], size / shape[-2]) if is_kernel else [size**0.5] * 2
        fans = {"fan_in": fan_in, "fan_out": fan_out, "fan_avg": (fan_in + fan_out) / 2}
        stddev = math.sqrt(self.scale / max(1, fans[self.mode.lower()]))
        if self.distribution.lower() == "uniform":
            limit = math.sqrt(3) * stddev
            return backend.random_uniform(shape, -limit, limit, dtype, self.seed)
        return backend.truncated_normal(shape, 0.0, stddev / _TRUNCATED_STDDEV, dtype, self.seed)


@dataclass(eq=False)
class Orthogonal(Initializer):
    gain: float = 1.0
    seed: int | None = None

    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        if self.seed is not None:
            np.random.seed(self.seed)
        draw = np.random.normal(size=(math.prod(shape[:-1]), shape[-1]))
        left, _, right = np.linalg.svd(draw, full_matrices=False)
        return self.gain * (left if left.shape == draw.shape else right).reshape(shape)


@dataclass(eq=False)
class Identity(Initializer):
    gain: float = 1.0

    def __call__(self, shape: Shape, dtype: Any = None) -> Any:
        """A matrix that is not square repeats the identity, once for each gate of a cell."""
        side = min(shape)
        if len(shape) != 2 or max(shape) % side:
            raise ValueError(f"Identity cannot fill a weight of shape {shape} with square blocks")
        return self.gain * np.tile(np.eye(side), (shape[0] // side, shape[1] // side))


def lecun_uniform(seed: int | None = None) -> VarianceScaling:
    return VarianceScaling(1.0, "fan_in", "uniform", seed)


def lecun_normal(seed: int | None = None) -> VarianceScaling:
    return VarianceScaling(1.0, "fan_in", "normal", seed)


def glorot_uniform(seed: int | None = None) -> VarianceScaling:
    return VarianceScaling(1.0, "fan_avg", "uniform", seed)


def glorot_normal(seed: int | None = None) -> VarianceScaling:
    return VarianceScaling(1.0, "fan_avg", "normal", seed)


def he_uniform(seed: int | None = None) -> VarianceScaling:
    return VarianceScaling(2.0, "fan_in", "uniform", seed)


def he_normal(seed: int | None = None) -> VarianceScaling:
    return VarianceScaling(2.0, "fan_in", "normal", seed)


zero = zeros = Zeros
one = ones = Ones
constant = Constant
uniform = random_uniform = RandomUniform
normal = random_normal = RandomNormal
truncated_normal = TruncatedNormal
identity = Identity
orthogonal = Orthogonal
# The names that later versions give them.
GlorotNormal, GlorotUniform = glorot_normal, glorot_uniform
HeNormal, HeUniform = he_normal, he_uniform
LecunNormal, LecunUniform = lecun_normal, lecun_uniform


def deserialize(config: Any, custom_objects: Any = None) -> Any:
    settings = {name: value for name, value in config["config"].items() if name != "dtype"}
    return serialization.deserialize_keras_object(
        {**config, "config": settings}, globals(), custom_objects, "initializer"
    )


def get(identifier: Any) -> Any:
    if isinstance(identifier, str):
        identifier = {"class_name": identifier, "config": {}}
    return deserialize(identifier) if isinstance(identifier, dict) else initializers.get(identifier)
