"""All that is known of one finished training: what a check is given, and any later tool."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure import verdict
from tf1_scripts.diagnosis.measure.gap import Gap
from tf1_scripts.diagnosis.measure.loader import Split
from tf1_scripts.diagnosis.measure.meter import PROBES, Meter
from tf1_scripts.diagnosis.measure.overlap import Overlap
from tf1_scripts.diagnosis.measure.scores import Scores
from tf1_scripts.diagnosis.measure.sets import RowSet, Sets
from tf1_scripts.diagnosis.places import Place
from tf1_scripts.diagnosis.watch.training import Training
from tf1_scripts.diagnosis.watch.watcher import GraphRecord


class Slip(NamedTuple):
    place: Place
    message: str  # what the script does, what that does to the result, and the fix
    spoils: bool = False  # the result, so that no verdict on it would mean anything


@dataclass
class Case:
    """The graph is in `model`, the rows in `sets`, and the weights in `training.weights`."""

    training: Training
    record: GraphRecord
    loader: dict[str, Split]
    was_cut_short: bool  # so the script may have been about to do what it has not done
    # These are missing from the first one on that could not be had.
    meter: Meter | None = None
    overlap: Overlap | None = None
    sets: Sets | None = None
    gap: Gap | None = None
    causes: set[str] = field(default_factory=set)  # the kinds found so far that spoil the result

    @property
    def model(self) -> Model:
        return self.training.model

    @property
    def held_out(self) -> RowSet | None:
        return self.sets.held_out if self.sets else None

    @cached_property
    def train_scores(self) -> Scores:
        """Of the final weights, on the first of the meter's rows."""
        assert self.meter
        return self.meter.score(self.meter.rows[:PROBES])

    @cached_property
    def has_diverged(self) -> bool:
        final = self.training.weights.final
        return not all(np.isfinite(final[variable]).all() for variable in self.model.trained)

    @cached_property
    def fits_poorly(self) -> bool:
        """By the limits of the verdict."""
        if self.has_diverged or not self.meter:
            return self.has_diverged
        loss, accuracy = self.train_scores.mean
        if accuracy is None:
            return not loss <= (1 - verdict.MIN_EXPLAINED) * self.meter.scorer.guess
        return accuracy < verdict.MIN_ACCURACY or accuracy <= self.meter.scorer.guess < 1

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
