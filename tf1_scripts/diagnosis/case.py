"""All that is known of one finished training: what a check is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure.held_out import HeldOut, Split
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.places import Place
from tf1_scripts.diagnosis.watch.training import Training
from tf1_scripts.diagnosis.watch.watcher import GraphRecord


class Slip(NamedTuple):
    place: Place
    message: str  # what the script does, what that does to the result, and the fix


@dataclass
class Case:
    training: Training
    record: GraphRecord
    loader: dict[str, Split]
    was_cut_short: bool  # so the script may have been about to do what it has not done
    meter: Meter | None = None
    held_out: HeldOut | None = None

    @property
    def model(self) -> Model:
        return self.training.model

    @cached_property
    def all_ops(self) -> list[Op]:
        return list(self.model.graph.get_operations())

    @cached_property
    def ran(self) -> set[Op]:
        """The ops of every run that the script made."""
        return {op for op in self.all_ops if op.name in self.record.ran}

    @cached_property
    def in_some_loss(self) -> set[Op]:
        """What goes into this loss, or into another that the graph has a gradient of."""
        names = {name for gradient in self.record.gradients for name in gradient.loss}
        return walk.upstream(map(self.model.graph.get_operation_by_name, names))
