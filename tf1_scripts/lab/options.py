"""The options that every script takes. A script subclasses them to set its own defaults."""

import json
import os
from dataclasses import MISSING, dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from tyro.conf import Suppress, UseAppendAction, arg

from compat.errors import UserError
from tf1_scripts.lab.data.options import DataOptions, TableOptions
from tf1_scripts.lab.train import schedule
from tf1_scripts.lab.train.schedule import Schedule

MAX_SEED = 2**31 - 2  # TensorFlow takes seeds modulo 2**31 - 1
MAX_STEPS = 10**8
MAX_SEEDS = 1000
MAX_FOLDS = 1000
# These say where and how runs are carried out. A result records its data and its threads apart.
HOUSEKEEPING = {"logdir", "data_dir", "save", "threads", "seeds", "vary", "remedy"}


@dataclass(frozen=True, kw_only=True)
class Options(DataOptions):
    learning_rate: float
    """The optimizer's step size."""
    batch_size: int = 100
    """Examples in each training step."""
    seed: int = 0
    """Decides the initial weights, the samples, the batch order and all other chance."""
    seeds: int = 1
    """Train this many seeds, from --seed up, and give their means and intervals."""
    vary: Annotated[
        UseAppendAction[tuple[tuple[str, ...], ...]], arg(metavar="OPTION VALUE...")
    ] = ()
    """An option and the values to try, as in --vary learning-rate 0.01 0.1. Several make a grid."""
    arms: tuple[str, ...] = ()
    """Train only these arms of the comparison; none named means all."""
    logdir: Path = Path("logs")
    """Each run makes a new folder below this one."""
    save: bool = False
    """Write each arm's network and final weights as a tf.train.Saver checkpoint."""
    precision: Literal["float32", "bfloat16"] = "float32"
    """The type of the layers' arithmetic. Weights and losses stay float32."""
    threads: int = 0
    """CPU cores to use; 0 means all. Another count adds in another order, and rounds otherwise."""

    def settled(self) -> Self:
        """With the defaults filled in that depend on other options, or on the data."""
        return self

    def check(self) -> None:
        """Refuses values that cannot be trained with."""
        self.require("learning_rate", 1e-12, 1e30)
        self.require("batch_size", 1, 10**6)
        self.require("seeds", 1, MAX_SEEDS)
        self.require("seed", 0, MAX_SEED + 1 - self.seeds)
        self.require("threads", 0, 1024)

    def require(self, name: str, lowest: float, highest: float) -> None:
        """Refuses a value outside the range, or NaN."""
        require(name, getattr(self, name), lowest, highest)

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        raise NotImplementedError

    @property
    def cores(self) -> int:
        return self.threads or available_cores()

    def settings(self) -> dict[str, Any]:
        """All that bears on the numbers, in JSON's types."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in HOUSEKEEPING}
        # Nearly every run leaves these alone, so a result has only those that were given.
        usual = {f.name: f.default for f in fields(TableOptions)} | {"folds": 0, "fold": None}
        values = {name: v for name, v in values.items() if usual.get(name, MISSING) != v}
        return json.loads(json.dumps(values, default=_in_json))

    def changes(self) -> list[str]:
        """The options that differ from the script's defaults, as words such as "dropout=0.5"."""
        words = []
        for name in self._changed():
            value = getattr(self, name)
            if name not in ("logdir", "save", "threads"):
                words.append(name if value is True else f"{name}={_in_a_name(value)}")
        return words

    def are_defaults(self, *, apart_from: str = "") -> bool:
        return set(self._changed()) <= HOUSEKEEPING | {"seed", "arms", apart_from}

    def _changed(self) -> list[str]:
        def usual(name: str, default: object) -> object:
            # Through an instance, since a script may work one default out from the other options.
            return getattr(replace(self, **{name: default}), name)  # type: ignore[arg-type]

        with_defaults = (f for f in fields(self) if f.default is not MISSING)
        return [f.name for f in with_defaults if getattr(self, f.name) != usual(f.name, f.default)]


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
class ValidationOptions(Options):
    validate: bool = False
    """Hold out the validation split in place of the test set: use this to choose settings."""


@dataclass(frozen=True, kw_only=True)
class SampleOptions(ValidationOptions, StepOptions):
    """For the experiments on a small sample, with article B's settings."""

    learning_rate: float = 0.01
    steps: int = 5000
    evaluate_every: int = 250
    samples: int = 1000
    """Training images, drawn from the training split by the seed."""


@dataclass(frozen=True, kw_only=True)
class FoldOptions(SampleOptions, TableOptions):
    """For a script that takes any data, through lab.splits."""

    samples: int = 0
    """Training examples, drawn by the seed; 0 means all of your own, or 1,000 of MNIST's."""
    folds: int = 0
    """Cross-validate on this many folds of the training examples, and leave the test set unseen."""
    fold: Suppress[int | None] = None  # the one that a run holds out, from 1

    def check(self) -> None:
        super().check()
        if self.folds:
            self.require("folds", 2, MAX_FOLDS)
        if not self.data_dir and TableOptions.of(self) != TableOptions():
            raise UserError("--label, --regression and the like need a --data-dir")

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        # A small training set is evaluated as often as the rest, and all folds must be alike.
        as_often = self.folds or (self.data_dir and train_size <= 10_000)
        return super().schedule(train_size, train_size if as_often else test_size)


def require(name: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        flag = name.replace("_", "-")
        raise UserError(f"--{flag} must be from {lowest:,} to {highest:,}, not {value}")


def _in_a_name(value: object) -> str:
    if isinstance(value, tuple | list):
        return ",".join(map(_in_a_name, value))
    return value.name if isinstance(value, Path) else str(value)


def _in_json(value: object) -> object:
    return sorted(value, key=str) if isinstance(value, set | frozenset) else str(value)


def available_cores() -> int:
    return os.process_cpu_count() or 1  # respects taskset and a container's cpuset
