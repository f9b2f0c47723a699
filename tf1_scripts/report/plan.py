"""The runs behind the report: every script in tf1_scripts/, some in several variants."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

from compat.errors import UserError
from tf1_scripts.lab.output.command import parse

SCRIPTS = Path(__file__).parents[1]
# Articles A and B, which get five seeds; the rest get three.
FIVE_SEEDS = ("overfit_full", "overfit_swap", "overfit_dropout", "overfit_small_sample")
# A script that is not named here runs once for each seed, with no options.
VARIANTS = {
    "overfit_dropout": {"": "", "swap": "--swap", "as_published": "--as-published"},
    "overfit_small_sample": {"": "--baseline", "full_batch": "--batch-size 1000 --steps 3000"},
    "best_recipe": {"": "", "all_data": "--samples 55000"},
}


@dataclass(frozen=True)
class Job:
    """One process: one variant of one script, with one seed."""

    script: str
    variant: str
    seed: int

    @property
    def flags(self) -> str:
        return VARIANTS.get(self.script, {}).get(self.variant, "")

    @property
    def arguments(self) -> list[str]:
        return [*self.flags.split(), "--seed", str(self.seed)]

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The options that this job's result.json files must show."""
        module = importlib.import_module(f"tf1_scripts.{self.script}")
        return parse(get_type_hints(module.arms)["options"], None, self.arguments).settings()

    def __str__(self) -> str:
        return " ".join([f"{self.script}.py", *self.arguments])


def scripts() -> list[str]:
    others = {path.stem for path in SCRIPTS.glob("[!_.]*.py")} - {"reproduce", *FIVE_SEEDS}
    return [*FIVE_SEEDS, *sorted(others)]


def jobs(names: Sequence[str] = (), seeds: int | None = None) -> list[Job]:
    """Seed by seed, so that a run cut short has something of everything."""
    known = scripts()
    wanted = {Path(name).stem for name in names}
    if unknown := wanted - set(known):
        raise UserError(f"no script is named {min(unknown)}; there are {', '.join(known)}")
    every = [
        Job(script, variant, seed)
        for script in known
        if script in wanted or not wanted
        for variant in VARIANTS.get(script, [""])
        for seed in range(seeds or (5 if script in FIVE_SEEDS else 3))
    ]
    return sorted(every, key=lambda job: job.seed)
