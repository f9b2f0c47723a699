"""The scalars to feed so that a model is in evaluation mode, whatever its flags are called."""

import numpy as np

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.watch.layout import Layout
from tf1_scripts.diagnosis.watch.training import Training


def settings(training: Training, layout: Layout) -> Settings:
    """The script's own for evaluation, with each flag set so that the least is left to chance."""
    usual = dict(training.settings)
    for evaluation in filter(training.is_clean, training.evaluations.values()):
        usual |= evaluation.settings
    flags = modes.flags(layout.ops)
    # Other variables come from each snapshot, and a row that is a scalar is no setting.
    chosen = {
        op: value
        for op, value in usual.items()
        if op.type not in walk.VARIABLES and op not in layout.feeds
    } | {flag: bool(usual.get(flag)) for flag in flags}
    masks = {dropout.mask for dropout in training.model.dropouts}
    abandoned = _abandoned(training, layout)

    def unfitness(trial: Settings) -> tuple[bool, int]:
        live = modes.live([layout.criterion.prediction.op], trial)
        noise = {op for op in live if op.type.startswith("Random") or op in masks}
        return bool(abandoned & live), len(noise) + len(modes.batch_statistics(live))

    for flag in flags:
        chosen = min(chosen, chosen | {flag: not chosen[flag]}, key=unfitness)
    return chosen


def _abandoned(training: Training, layout: Layout) -> set[Op]:
    """Moving averages that the script neither updates nor uses: a batch's own are better."""
    start = training.snapshots.by_step[0]
    unchanged = {
        variable
        for variable in layout.variables - training.model.trained
        if np.array_equal(start.get(variable, ()), training.final.get(variable, ()))
    }
    used = [evaluation.live for evaluation in training.evaluations.values()]
    return unchanged.difference(modes.live(training.model.loss, training.settings), *used)
