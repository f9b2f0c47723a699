"""Trains a copy for a few steps, from the script's first weights, with one thing changed."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis.graph.excerpt import Excerpt
from tf1_scripts.diagnosis.measure.copy_session import CopySession
from tf1_scripts.diagnosis.measure.meter import CHUNK, Meter
from tf1_scripts.diagnosis.measure.scores import Scores
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights

MAX_STEPS, MIN_STEPS = 300, 20
STEPS_AFTER_NAN = 100  # since the script may have stopped after a few
SECONDS = 3.0  # after which MIN_STEPS are enough


class Trial(NamedTuple):
    steps: int
    weights: Weights
    scores: Scores  # on the first of the meter's rows
    losses: list[float]  # the script's own, before each step


def retrial(
    meter: Meter,
    rate: float = 1,
    change: Callable[[Row], Row] = lambda row: row,
    at_least: int = 0,
    at_most: int = MAX_STEPS,
) -> Trial | None:
    """`rate` multiplies the learning rate. None if the copy cannot take the script's step."""
    training, layout = meter.training, meter.layout
    updates, loss = list(training.plan.writes), training.model.loss
    excerpt = Excerpt([*updates, *loss], layout.given)
    moved = {training.plan.writes[op] for op in updates if op not in excerpt.blocked}
    if moved.isdisjoint(training.model.trained) or not excerpt.blocked.isdisjoint(loss):
        return None
    copy = CopySession(training, excerpt, excerpt.nodes(), {})
    try:
        weights = training.optimizer_state | training.weights.initial
        copy.assign(weights)
        fetches = [loss[0].outputs[0].name, *(op.name for op in updates if op in excerpt.ops)]
        first = layout.columns(training.first_feeds, layout.feeds)
        size = len(first[0]) if first else 1
        alike = [row for row in meter.rows if row[0].shape == meter.rows[0][0].shape]
        generator, deadline, losses = np.random.default_rng(0), time.monotonic() + SECONDS, []
        for step in range(min(max(training.steps, at_least), at_most)):
            if step >= MIN_STEPS and time.monotonic() > deadline:
                break
            picks = generator.choice(len(alike), size, replace=size > len(alike))
            losses.append(float(np.mean(copy.run(fetches, [change(alike[i]) for i in picks])[0])))
            if not math.isfinite(losses[-1]):
                break
            if rate != 1:
                # Each optimizer's step is in proportion to its rate, wherever that is kept.
                new = copy.read(training.model.trained)
                weights |= {v: weights[v] + rate * (new[v] - weights[v]) for v in new}
                copy.assign({v: weights[v] for v in new})
        weights = training.weights.initial | copy.read(training.variables)
    finally:
        copy.close()
    rows = list(map(change, meter.rows[: 2 * CHUNK]))
    return Trial(len(losses), weights, meter.score(rows, weights, meter.training_mode()), losses)
