"""A script from start to end: options, data, training, and the outputs."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from compat.errors import UserError
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data import dataset
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.output import provenance
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.lab.output.console import Progress
from tf1_scripts.lab.output.ending import Ending
from tf1_scripts.lab.output.files import new_run_folder, safe_name
from tf1_scripts.lab.output.recorder import Recorder, Run
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train import variants
from tf1_scripts.lab.train.measurements import Weights
from tf1_scripts.lab.train.side_by_side import side_by_side
from tf1_scripts.lab.train.variants import Variant


class Outcome(NamedTuple):
    """A finished run. Under --seeds or --vary, an arm's name is followed by its value and seed."""

    results: dict[str, Result]  # by arm
    weights: dict[str, Weights]  # under --seeds, of the last seed alone
    folder: Path


def run[ScriptOptions: Options](
    options_type: type[ScriptOptions],
    arms: Callable[[ScriptOptions], list[Arm]],
    conclude: Callable[[ScriptOptions, Outcome], str] | None = None,
) -> None:
    """The `main` of every script."""
    with exit_cleanly():
        run_with(parse(options_type, sys.modules[arms.__module__].__doc__), arms, conclude)


def run_with[ScriptOptions: Options](
    options: ScriptOptions,
    arms: Callable[[ScriptOptions], list[Arm]],
    conclude: Callable[[ScriptOptions, Outcome], str] | None = None,
) -> Outcome:
    """Trains an experiment from your own code or a notebook, which also shows the curves."""
    with dataset.read_once():
        return _run(options, arms, conclude)


def _run[ScriptOptions: Options](
    options: ScriptOptions,
    arms: Callable[[ScriptOptions], list[Arm]],
    conclude: Callable[[ScriptOptions, Outcome], str] | None,
) -> Outcome:
    rounds = variants.rounds(options)
    # Lazily, since each round's arms hold data of their own. The first shows any bad input.
    planned = ([(v, choose(arms(v.options), v.options)) for v in each] for each in rounds)
    first_round = next(planned)
    script, code = _script_and_code(arms)
    parent = Path(options.logdir).expanduser() / script
    folder = new_run_folder(parent, "_".join(options.changes()))

    def recorders_of(variant: Variant[ScriptOptions], chosen: list[Arm]) -> list[Recorder]:
        names, path = [arm.name for arm in chosen], variant.path
        shared = Run(script, code, variant.options, names, folder.joinpath(*path), " ".join(path))
        return [Recorder(arm, shared) for arm in chosen]

    ending = Ending(folder)
    try:
        with closing(Progress(len(rounds))) as progress:
            for each in chain([first_round], planned):
                runs = [(variant, recorders_of(variant, chosen)) for variant, chosen in each]
                recorders = [recorder for _, of_run in runs for recorder in of_run]
                for variant, of_run in runs:
                    ending.expect(of_run, variant.values)
                progress.expect(recorders)
                train_all(recorders, progress.show)
                if each is first_round:
                    ending.draw_boundaries(recorders)
                for variant, of_run in runs:
                    ending.draw_examples(of_run)
                    if conclude and (outcome := _outcome(of_run)).results:
                        ending.add_last_words(of_run, conclude(variant.options, outcome))
    except KeyboardInterrupt:
        ending.report_interrupted()
        raise
    ending.report()
    weights = {r.label: r.reported.weights for r in recorders if r.reported}
    return Outcome(ending.results, weights, folder)


def choose(arms: list[Arm], options: Options) -> list[Arm]:
    """The arms that --arms names, once it is sure that they can train."""
    names = [arm.name for arm in arms]
    wanted = [name for given in options.arms for name in given.split(",")] or names
    if unknown := [name for name in wanted if name not in names]:
        raise UserError(f"--arms: no arm is named {unknown[0]}; there are {', '.join(names)}")
    if len({safe_name(name).lower() for name in names}) < len(names):
        raise UserError(f"each arm needs a name of its own, for its folder: {', '.join(names)}")
    chosen = [arm for arm in arms if arm.name in wanted]
    for arm in chosen:
        if empty := [name for name, examples in arm.sets.items() if not len(examples)]:
            raise UserError(f"the data is too small: it leaves {arm.name} no {empty[0]} examples")
        if arm.early_stopping and "validation" not in arm.other_sets:
            raise UserError(f'{arm.name} stops early, and so needs other_sets["validation"]')
        options.schedule(len(arm.train), len(arm.test))
    return chosen


def train_all(recorders: Sequence[Recorder], show: Callable[..., None] = lambda *_: None) -> None:
    arms = [(recorder.arm, recorder.run.options) for recorder in recorders]
    with ExitStack() as on_exit:
        for recorder in recorders:
            on_exit.callback(recorder.close)
        events = on_exit.enter_context(closing(side_by_side(arms, arms[0][1].cores)))
        for number, (place, event) in enumerate(events):
            recorders[place].record(event)
            show(recorders[place], event)
            if number == 0:  # matplotlib loads now, while this thread is idle
                import_module("tf1_scripts.lab.output.plots")


def _script_and_code(arms: Callable[..., list[Arm]]) -> tuple[str, str | None]:
    file = getattr(sys.modules.get(arms.__module__), "__file__", None)
    return (Path(file).stem, provenance.code(Path(file))) if file else ("notebook", None)


def _outcome(recorders: Sequence[Recorder]) -> Outcome:
    finished = [r for r in recorders if r.result.complete]
    results = {r.arm.name: r.result for r in finished}
    weights = {r.arm.name: r.reported.weights for r in finished if r.reported}
    return Outcome(results, weights, recorders[0].run.folder)
