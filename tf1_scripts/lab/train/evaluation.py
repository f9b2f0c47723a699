"""Measures a snapshot of an arm's weights on the whole of each of its sets."""

import threading
from concurrent.futures import CancelledError
from itertools import count

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.train.evaluation_plan import EvaluationPlan
from tf1_scripts.lab.train.loops import Loops
from tf1_scripts.lab.train.measurements import Guesses, Measurement, Score, Weights


class Evaluator:
    def __init__(self, loops: Loops, plan: EvaluationPlan, arm: Arm, stop: threading.Event) -> None:
        self._loops, self._plan, self._arm, self._stop = loops, plan, arm, stop
        self._numbers = count(step=loops.evaluate.feed.capacity)

    def measure(self, step: int, weights: Weights, *, with_train: bool) -> Measurement:
        """`weights` are the snapshot's."""
        objective, scores, guesses, of_test = self._arm.objective, {}, None, None
        for name in self._arm.sets:
            if name == "train" and not with_train:
                continue
            losses, right, classes, confidences, margins = self._each_of(name).T
            accuracy = float(right.mean(dtype=np.float64)) if objective.correct else None
            scores[name] = Score(float(losses.mean(dtype=np.float64)), accuracy)
            if name == "test":
                of_test = losses
                guesses = objective.guess and Guesses(
                    classes.astype(np.int32), confidences, margins
                )
        return Measurement(step, scores, weights, guesses, of_test)

    def check_examples_stay_apart(self) -> None:
        """Refuses a network whose answer for one example depends on the others in the batch."""
        rows, inked = self._plan.sets["train"]
        half = rows[0][: len(rows[0]) // 2]
        alone, in_company = (
            self._run(self._arm.train, [batch], inked[:1], number=0)[: len(half), 0]
            for batch in (half, rows[0])
        )
        # The same shapes and places give the same rounding, so the tolerance can be tight.
        if not np.allclose(alone, in_company, rtol=1e-4, atol=1e-5, equal_nan=True):
            raise UserError(
                f"the network of {self._arm.name} mixes the examples of a batch at evaluation: "
                "normalise with batch_norm from lab.layers, or tf.layers.batch_normalization"
            )

    def _each_of(self, name: str) -> NDArray[np.float32]:
        """[examples, 5], as the graph's evaluation pass gives it."""
        examples, capacity = self._arm.sets[name], self._loops.evaluate.feed.capacity
        batches, inked = self._plan.sets[name]
        measured = np.empty((len(examples), 5), np.float32)
        for start in range(0, len(batches), capacity):
            if self._stop.is_set():
                raise CancelledError
            some = slice(start, start + capacity)
            rows = np.concatenate(batches[some])
            measured[rows] = self._run(examples, batches[some], inked[some], next(self._numbers))
        return measured

    def _run(
        self,
        examples: Examples,
        batches: list[NDArray[np.int64]],
        inked: NDArray[np.int64],
        number: int,
    ) -> NDArray[np.float32]:
        feed, results = self._loops.evaluate
        values = feed.values(examples, batches)
        values[self._loops.evaluation_number] = number
        values[self._loops.inked] = np.pad(inked, [(0, feed.capacity - len(inked)), (0, 0)])
        return self._loops.run(results, values).reshape(-1, 5)[: sum(map(len, batches))]
