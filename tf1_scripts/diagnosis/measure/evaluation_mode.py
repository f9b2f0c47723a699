"""The scalars to feed so that a model is in evaluation mode, whatever its flags are called."""

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure.twin import Mode
from tf1_scripts.diagnosis.watch import snapshots
from tf1_scripts.diagnosis.watch.layout import Layout
from tf1_scripts.diagnosis.watch.training import Training


def of(training: Training, layout: Layout) -> Mode:
    """The script's own for evaluation, with each flag set so that the least is left to chance."""
    usual = dict(training.settings)
    for evaluation in filter(training.evaluations.is_clean, training.evaluations):
        usual |= evaluation.settings
    flags = modes.flags(layout.ops)
    # Other variables come from each snapshot, and a row that is a scalar is no setting.
    chosen = {op: value for op, value in usual.items() if op.type not in walk.VARIABLES} | {
        flag: bool(usual.get(flag)) for flag in flags
    }
    masks = {dropout.mask for dropout in training.model.dropouts}
    abandoned = _abandoned(training, layout)

    def unfitness(trial: Settings) -> tuple[bool, int]:
        live = modes.live([layout.criterion.prediction.op], trial)
        noise = {op for op in live if op.type.startswith("Random") or op in masks}
        return bool(abandoned & live), len(noise) + len(modes.batch_statistics(live))

    for flag in flags:
        chosen = min(chosen, chosen | {flag: not chosen[flag]}, key=unfitness)
    averages = training.model.average_variables
    uses_averages = any(not averages.isdisjoint(each.uses) for each in training.evaluations)
    return Mode(chosen, statistics="moving averages" if uses_averages else "training rows")


def _abandoned(training: Training, layout: Layout) -> set[Op]:
    """Moving averages that the script does not evaluate with: the data's own are better."""
    weights, used = training.weights, [evaluation.uses for evaluation in training.evaluations]
    idle = {
        variable
        for variable in layout.variables - training.model.trained
        if used or snapshots.are_equal(weights.initial, weights.final, [variable])
    }
    return idle.difference(modes.live(training.model.loss, training.settings), *used)
