"""A script from start to end: options, data, training, and the outputs."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, TypeVar

from compat.errors import UserError
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.output import console
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.lab.output.files import new_run_folder
from tf1_scripts.lab.output.recorder import Recorder
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train.measurements import Trained, Weights
from tf1_scripts.lab.train.sweep import side_by_side
from tf1_scripts.lab.train.training import train

ScriptOptions = TypeVar("ScriptOptions", bound=Options)
CHECKPOINT = "model.ckpt"


class Outcome(NamedTuple):
    """A finished run, for a script that has last words of its own."""

    results: dict[str, Result]  # by arm
    weights: dict[str, Weights]
    folder: Path


def run(
    options_type: type[ScriptOptions],
    arms: Callable[[ScriptOptions], list[Arm]],
    conclude: Callable[[ScriptOptions, Outcome], str] | None = None,
) -> None:
    """The `main` of every script."""
    module = sys.modules[arms.__module__]
    script = Path(str(module.__file__)).stem
    with exit_cleanly():
        options = parse(options_type, module.__doc__)
        options.check()
        chosen = choose(arms(options), options)
        folder = new_run_folder(options.logdir.expanduser() / script)
        console.describe_data(chosen)
        names = [arm.name for arm in chosen]
        recorders = [Recorder(script, arm, names, options, folder) for arm in chosen]
        try:
            _train_all(recorders, options, folder)
        except KeyboardInterrupt:
            _report(recorders, folder, interrupted=True)
            raise
        _report(recorders, folder, interrupted=False)
        if conclude:
            results = {recorder.arm.name: recorder.result for recorder in recorders}
            weights = {recorder.arm.name: recorder.final_weights for recorder in recorders}
            print(conclude(options, Outcome(results, weights, folder)))
        if options.save:
            print(f"Checkpoints: {folder / '<arm>' / CHECKPOINT}")


def choose(arms: list[Arm], options: Options) -> list[Arm]:
    """The arms that --arms names, once it is sure that they can train."""
    names = [arm.name for arm in arms]
    wanted = [name for given in options.arms for name in given.split(",")] or names
    if unknown := [name for name in wanted if name not in names]:
        raise UserError(f"--arms: no arm is named {unknown[0]}; there are {', '.join(names)}")
    chosen = [arm for arm in arms if arm.name in wanted]
    for arm in chosen:
        if empty := [name for name, examples in arm.sets.items() if not len(examples)]:
            raise UserError(f"the data is too small: it leaves {arm.name} no {empty[0]} examples")
        options.schedule(len(arm.train), len(arm.test))
    return chosen


def _train_all(recorders: Sequence[Recorder], options: Options, folder: Path) -> None:
    by_name = {recorder.arm.name: recorder for recorder in recorders}
    progress = console.Progress({name: recorder.schedule for name, recorder in by_name.items()})
    events = side_by_side(
        [recorder.arm for recorder in recorders],
        lambda arm: train(arm, options, folder / arm.name / CHECKPOINT if options.save else None),
        options.cores,
    )
    try:
        for arm, event in events:
            if isinstance(event, Trained):  # matplotlib loads now, while this thread is idle
                import_module("tf1_scripts.lab.output.plots")
            by_name[arm.name].record(event)
            progress.show(arm.name, event)
    except KeyboardInterrupt:
        for recorder in recorders:
            recorder.interrupt()
        raise
    finally:
        events.close()
        progress.close()
        for recorder in recorders:
            recorder.close()


def _report(recorders: Sequence[Recorder], folder: Path, *, interrupted: bool) -> None:
    if results := [recorder.result for recorder in recorders if recorder.result.step]:
        published = {
            recorder.arm.name: recorder.arm.published
            for recorder in recorders
            if recorder.arm.published and recorder.arm.train.source.name == "MNIST"
        }
        console.print_table(results, published)
    if not interrupted:  # drawing takes longer than Ctrl-C should
        for path in _draw(recorders, folder):
            print(f"Figure: {path}")
    print(f"Logs:   {folder}" + (" (stopped early: marked incomplete)" if interrupted else ""))


def _draw(recorders: Sequence[Recorder], folder: Path) -> list[Path]:
    from tf1_scripts.lab.output import plots  # imported here: matplotlib would slow --help

    arms = {recorder.arm.name: [recorder.result] for recorder in recorders}
    strips = {r.arm.name: r.augmented for r in recorders if r.augmented is not None}
    if strips:
        count = len(next(iter(strips.values())))
        strips = {"unchanged": recorders[0].arm.train.inputs[:count] / 255, **strips}
    title = recorders[0].result.script
    figures = {
        "curves": plots.curves(arms, title),
        "sweep": plots.sweep(arms, title),
        "samples": plots.samples(strips) if strips else None,
    }
    return [plots.save(fig, folder / f"{name}.png") for name, fig in figures.items() if fig]
