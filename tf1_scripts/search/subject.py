"""What is to be cured: an arm, and the few things about it that a remedy must be told."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tf1_scripts.lab.arm import Arm, Network
from tf1_scripts.lab.model.objectives import PerExample
from tf1_scripts.lab.train.measurements import Measurement
from tf1_scripts.search import pictures

type Recipe = Mapping[str, float]  # the strength of each remedy, by its name
# In place of a strength of 0, which would give another shape of graph, to be compiled anew.
NEXT_TO_NOTHING = 1e-12


@dataclass(frozen=True, kw_only=True)
class Subject:
    name: str
    code: str | None
    arm: Arm
    steps: int
    batch_size: int
    seed: int = 0
    with_dropout: Callable[[float], Network] | None  # None where there is no hidden layer
    smoothed: Callable[[float], PerExample] | None  # None where there are no classes
    hand_back: Callable[[Arm, Measurement, Path], list[Path]]
    advice: Callable[[Subject, Recipe], Iterable[str]]
    loss_scale: float = 1  # of the loss that is minimised; a penalty must keep up with it
    is_batch_fixed: bool = False
    is_balanced: bool = False  # whether each class counts alike, however few its rows
    # Of the script's own run. An arm of our own has neither.
    score: float | None = None  # held-out accuracy or loss
    seconds: float | None = None

    @cached_property
    def picture(self) -> pictures.Picture | None:
        return pictures.of(self.arm.train.inputs)

    def steps_with(self, recipe: Recipe) -> int:
        return int(recipe.get("steps", self.steps))

    @property
    def has_classes(self) -> bool:
        return self.arm.objective.correct is not None
