"""The runs behind the report: every experiment in tf1_scripts/, some in several variants."""

import ast
import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, get_type_hints

from compat.errors import UserError
from tf1_scripts.lab.output.command import parse

SCRIPTS = Path(__file__).parents[1]
MAIN = ("overfit_full", "overfit_swap", "overfit_dropout", "overfit_small_sample")
ASKS_NO_QUESTION = "explore"


class Planned(NamedTuple):
    seeds: int = 3
    flags: str = ""
    first_seed: int = 100


# The counts were fixed before the runs, with more seeds where a trial had shown a close result.
# A script that is not named here runs as Planned() does.
VARIANTS = {
    "overfit_swap": {"": Planned(5)},
    "overfit_dropout": {
        "": Planned(),
        "swap": Planned(5, "--swap"),
        "as_published": Planned(5, "--as-published", first_seed=0),
    },
    "overfit_small_sample": {
        "": Planned(3, "--baseline"),
        "full_batch": Planned(3, "--batch-size 1000 --steps 3000"),
    },
    "overfit_causes": {"": Planned(5)},
    "polynomial": {"": Planned(10)},
    "capacity": {"": Planned(5)},
    "regularization": {"": Planned(5)},
    "dropout_layers": {"": Planned(5)},
    "augmentation": {"": Planned(8)},
    "fashion_dropout": {"": Planned(10)},
    "imdb_capacity": {"": Planned(5)},
    "best_recipe": {
        "": Planned(),
        "all_data": Planned(3, "--samples 55000", first_seed=0),
    },
}
# The name that a script's data has when it is the real thing. The rest use MNIST.
_DATA = {
    "fashion_dropout": "Fashion-MNIST",
    "imdb_capacity": "IMDB",
    "polynomial": "a cubic with noise",
}


@dataclass(frozen=True)
class Job:
    """One process: one variant of one script, with one seed."""

    script: str
    variant: str
    seed: int

    @property
    def flags(self) -> str:
        return variants(self.script)[self.variant].flags

    @property
    def arguments(self) -> list[str]:
        return [*self.flags.split(), "--seed", str(self.seed)]

    @cached_property
    def options(self) -> Any:
        return parse(options_type(self.script), None, self.arguments)

    def __str__(self) -> str:
        return " ".join([f"{self.script}.py", *self.arguments])


def variants(script: str) -> dict[str, Planned]:
    return VARIANTS.get(script, {"": Planned()})


def module(script: str) -> ModuleType:
    if str(SCRIPTS) not in sys.path:  # as under `python script.py`, it may import a helper module
        sys.path.append(str(SCRIPTS))
    return importlib.import_module(f"tf1_scripts.{script}")


def options_type(script: str) -> Any:
    """The class that the script's `arms` takes."""
    hints = get_type_hints(module(script).arms)
    hints.pop("return", None)
    if not hints:
        raise UserError(f"{script}.py: give `arms` the type of its options: arms(options: Options)")
    return next(iter(hints.values()))


def canonical_data(script: str) -> str:
    return _DATA.get(script, "MNIST")


@cache
def scripts() -> list[str]:
    others = {path.stem for path in SCRIPTS.glob("[!_.]*.py") if _is_experiment(path)}
    return [*MAIN, *sorted(others - {ASKS_NO_QUESTION, *MAIN})]


def jobs(names: Sequence[str] = (), seeds: int | None = None) -> list[Job]:
    """Seed by seed, so that a run cut short has something of everything."""
    known = scripts()
    wanted = {Path(name).stem for name in names}
    if unknown := wanted - set(known):
        raise UserError(f"no experiment is named {min(unknown)}; there are {', '.join(known)}")
    every = [
        (number, Job(script, name, variant.first_seed + number))
        for script in known
        if script in wanted or not wanted
        for name, variant in variants(script).items()
        for number in range(seeds or variant.seeds)
    ]
    return [job for _, job in sorted(every, key=itemgetter(0))]


def _is_experiment(path: Path) -> bool:
    """Whether it calls `run(Options, arms)`. Importing it to see would run an old TF1 script."""
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError) as error:
        if b"tf1_scripts.lab.run" in path.read_bytes():
            raise UserError(f"{path}: {error}") from None
        return False
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return any(
        ast.unparse(call.func).rpartition(".")[2] == "run"
        and "arms" in map(ast.unparse, [*call.args, *(named.value for named in call.keywords)])
        for call in calls
    )
