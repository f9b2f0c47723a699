"""One pass of the script over one set of rows, without training on them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.graph import modes
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.watch.rows import Prints
from tf1_scripts.diagnosis.watch.runs import Feeds, Plan
from tf1_scripts.diagnosis.watch.snapshots import Weights
from tf1_scripts.diagnosis.watch.towers import Tower

MAX_ROWS = 100_000  # fingerprints of one evaluation
CHECKED_ROWS = 1_000  # whose results are kept
WHOLE_SET = 1_000  # fewer rows may be one batch of a set, and the next pass may take another
FEW = 8  # rows that are too few to tell one batch from another
_MAX_EARLIER = 20_000

Arrays = dict[str, NDArray[Any]]  # by the script's name for each


@dataclass(frozen=True)
class Batch:
    prints: Prints
    labels: int | None  # a fingerprint of all its labels in order; None if it has none
    odd_rows: int  # whose label is not the batch's commonest
    trained_share: float  # when it was evaluated
    results: Feeds  # what the script's own run gave

    def __len__(self) -> int:
        return len(self.prints.inputs)


@dataclass(eq=False)
class Evaluation:
    stack: places.Stack
    is_validation: bool  # made by Keras's `fit`
    plan: Plan
    tower: Tower | None
    variables: dict[Op, Op]  # the model's, and those that stand for them here
    settings: Settings
    step: int
    round: int  # rises when a pipeline starts again, or other weights are loaded
    version: int  # of the weights
    weights: Weights | None
    batches: list[Batch] = field(default_factory=list)  # none if its rows could not be read
    size: int = 0
    passes: int = 1  # over the very same batches
    is_shuffled: bool = False  # by a generator that Keras was given to predict on
    names_nearby: frozenset[str] = frozenset()  # if it only predicts
    earlier: dict[int, int] = field(default_factory=dict)  # whole fingerprints, and identities
    last_with_weights: Evaluation | None = None
    _known: set[int] = field(default_factory=set)

    @property
    def place(self) -> places.Place:
        return self.stack[0]

    @property
    def is_labelled(self) -> bool:
        return bool(self.batches) and self.batches[0].labels is not None

    @property
    def identities(self) -> list[int]:
        return [key for batch in self.batches for key in batch.prints.identities]

    @property
    def whole(self) -> list[int]:
        return [key for batch in self.batches for key in batch.prints.whole]

    @cached_property
    def live(self) -> set[Op]:
        return modes.live(self.plan.fetched, self.settings)

    @cached_property
    def uses(self) -> set[Op]:
        """Those of the model's variables that its results depend on."""
        return {ours for ours, theirs in self.variables.items() if theirs in self.live}

    @cached_property
    def dropouts(self) -> list[modes.Dropout]:
        """Those that are on. A training loss may be fetched beside an accuracy that has none."""
        live, tower = self.live, self.tower
        if tower and tower.hits is not None:
            live = modes.live([t.op for t in (tower.hits, *tower.answers)], self.settings)
        return [d for d in self.plan.dropouts if d.mask in live and d.rate(self.settings)]

    def follow(self, last: Evaluation) -> None:
        """Takes the place of the same line's last pass."""
        self.last_with_weights = last if last.weights else last.last_with_weights
        last.last_with_weights = None
        if last.size < WHOLE_SET and last.is_labelled:
            self.earlier = last.earlier
            if len(self.earlier) < _MAX_EARLIER:
                self.earlier.update(zip(last.whole, last.identities, strict=True))

    def has(self, batch: Batch) -> bool:
        return len(batch) >= FEW and hash(tuple(batch.prints.whole)) in self._known

    def add(self, batch: Batch) -> None:
        if self.has(batch):
            self.passes += batch.prints.whole == self.batches[0].prints.whole
        elif self.size < MAX_ROWS:
            self._known.add(hash(tuple(batch.prints.whole)))
            self.batches.append(batch if self.size < CHECKED_ROWS else replace(batch, results={}))
            self.size += len(batch)

    def ends_before(self, batch: Batch, trained_rows: int) -> bool:
        """One line may go through several sets. Whether `batch` begins another."""
        if not self.batches or self.has(batch):
            return False
        first, last, is_second = self.batches[0], self.batches[-1], len(self.batches) == 1
        if (batch.labels is None) != (first.labels is None):
            return True
        if len(batch) < FEW or (
            batch.labels is not None and not batch.odd_rows and not last.odd_rows
        ):
            return False
        if batch.odd_rows >= FEW and batch.labels == first.labels:  # an altered copy
            return True
        if abs(batch.trained_share - last.trained_share) > 0.9 and (
            is_second or len(batch) != len(last) or self.size == trained_rows
        ):
            return True
        if is_second:
            return len(batch) > len(first) + 1 or len(batch) + 1 < len(first) >= WHOLE_SET
        return len(last) + 1 < len(first) == len(batch) == len(self.batches[-2])
