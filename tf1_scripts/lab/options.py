"""The options that every script takes. A script subclasses them to set its own defaults."""

import os
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from compat.errors import UserError
from tf1_scripts.lab.train import schedule
from tf1_scripts.lab.train.schedule import Schedule

MAX_SEED = 2**31 - 2  # TensorFlow takes seeds modulo 2**31 - 1
MAX_STEPS = 10**8
# These say where and how a run is carried out, not what it measures.
_HOUSEKEEPING = {"logdir", "data_dir", "save", "threads"}


@dataclass(frozen=True, kw_only=True)
class Options:
    learning_rate: float
    """The optimizer's step size."""
    batch_size: int = 100
    """Examples in each training step."""
    seed: int = 0
    """Decides the initial weights, the samples, the batch order and all other chance."""
    arms: tuple[str, ...] = ()
    """Train only these arms of the comparison; none named means all."""
    data_dir: Path | None = None
    """Where your own copy of the data is."""
    logdir: Path = Path("logs")
    """Each run makes a new folder below this one."""
    save: bool = False
    """Write each arm's final weights as a tf.train.Saver checkpoint."""
    precision: Literal["float32", "bfloat16"] = "float32"
    """The type of the layers' arithmetic. Weights and losses stay float32."""
    threads: int = 0
    """CPU cores to use; 0 means all."""

    def check(self) -> None:
        """Refuses values that cannot be trained with."""
        self.require("learning_rate", 1e-12, 1e30)
        self.require("batch_size", 1, 10**6)
        self.require("seed", 0, MAX_SEED)
        self.require("threads", 0, 1024)

    def require(self, name: str, lowest: float, highest: float) -> None:
        """Refuses a value outside the range, or NaN."""
        value = getattr(self, name)
        if not lowest <= value <= highest:
            flag = name.replace("_", "-")
            raise UserError(f"--{flag} must be from {lowest:,} to {highest:,}, not {value}")

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        raise NotImplementedError

    @property
    def cores(self) -> int:
        return self.threads or available_cores()

    def settings(self) -> dict[str, Any]:
        """All that bears on the numbers, in JSON's types."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values["arms"] = list(self.arms)
        return {name: value for name, value in values.items() if name not in _HOUSEKEEPING}

    def are_defaults(self, *, apart_from: str = "") -> bool:
        free = _HOUSEKEEPING | {"seed", "arms", apart_from}
        return all(getattr(self, f.name) == f.default for f in fields(self) if f.name not in free)


@dataclass(frozen=True, kw_only=True)
class EpochOptions(Options):
    epochs: int
    """Passes over the training data. Both sets are evaluated whole after each."""

    def check(self) -> None:
        super().check()
        self.require("epochs", 1, 10**5)

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        return schedule.by_epochs(self.epochs, self.batch_size, train_size)


@dataclass(frozen=True, kw_only=True)
class StepOptions(Options):
    steps: int
    """Training steps, each on a batch drawn anew."""
    evaluate_every: int = 100
    """Steps between evaluations."""

    def check(self) -> None:
        super().check()
        self.require("steps", 1, MAX_STEPS)
        self.require("evaluate_every", 1, MAX_STEPS)

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        return schedule.by_steps(
            self.steps, self.batch_size, self.evaluate_every, train_size, test_size
        )


@dataclass(frozen=True, kw_only=True)
class SampleOptions(StepOptions):
    """For the experiments on a small sample, with article B's settings."""

    learning_rate: float = 0.01
    steps: int = 5000
    evaluate_every: int = 250
    samples: int = 1000
    """Training images, drawn from the training split by the seed."""
    validate: bool = False
    """Hold out the validation split in place of the test set: use this to choose settings."""


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # Linux: respects taskset and a container's cpuset
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
