"""Follows a model's weights from session to session, to those that the script ends up using."""

import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.watch import snapshots
from tf1_scripts.diagnosis.watch.snapshots import Weights

_TIME_SHARE = 0.01  # that copies made for evaluations may take, beyond the first few
_FIRST_SECONDS = 0.05
_MAX_BYTES = 20_000_000  # of such a copy


class Holder(NamedTuple):
    session: Any
    variables: Mapping[Op, Op]  # for each of the model's, the one that holds its value there
    is_average: bool = False  # these are moving averages of the trained weights

    def read(self) -> Weights:
        values = snapshots.read(self.session, set(self.variables.values()))
        return {ours: values[v] for ours, v in self.variables.items() if v in values}


class WeightKeeper:
    def __init__(self, trainer: Holder, trained: Collection[Op]) -> None:
        self.trainer: Holder | None = trainer  # None once its session is closed
        self.version = 0  # rises whenever the weights in use may have changed
        self.initial = self.final = trainer.read()
        self.last_trained = self.initial  # before any checkpoint was restored over them
        self.are_averages = False
        self._trained = trained
        self._in_use: Holder | None = trainer
        self._final_version = 0
        self._has_stepped = False
        self._started, self._spent = time.monotonic(), 0.0

    @property
    def were_replaced(self) -> bool:
        return not snapshots.are_equal(self.final, self.last_trained, self._trained)

    def holds(self, session: Any) -> bool:
        return any(holder and holder.session is session for holder in (self.trainer, self._in_use))

    def stepped(self) -> None:
        self.version += 1
        self._has_stepped = True
        if not (self._in_use and self._in_use.is_average):
            self._in_use = self.trainer

    def use(self, holder: Holder) -> bool:
        """The script evaluates with these. Returns whether they are others than before."""
        if is_other := holder != self._in_use:
            self._in_use = holder
            self.version += 1
        return is_other

    def keep(self) -> Weights:
        """Reads the weights in use, which are the final ones unless something follows."""
        if self._has_stepped and self.trainer:
            self.last_trained, self._has_stepped = self.trainer.read(), False
            if self._in_use == self.trainer:
                self.final, self._final_version = self.last_trained, self.version
                self.are_averages = False
        if self._in_use and self._final_version != self.version:
            self.final, self._final_version = self.last_trained | self._in_use.read(), self.version
            self.are_averages = self._in_use.is_average
        return self.final

    def keep_if_cheap(self) -> Weights | None:
        start = time.monotonic()
        is_small = sum(array.nbytes for array in self.initial.values()) <= _MAX_BYTES
        if not is_small or self._spent > _FIRST_SECONDS + _TIME_SHARE * (start - self._started):
            return None
        weights = self.keep()
        self._spent += time.monotonic() - start
        return weights

    def release(self, session: Any = None) -> None:
        """Reads no more from `session`, or from any."""
        if self.trainer and session in (None, self.trainer.session):
            self.trainer = None
        if self._in_use and session in (None, self._in_use.session):
            self._in_use = None
