"""Finds the finished run of each job among the run folders on disk."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from compat.errors import UserError
from tf1_scripts.lab.output import results
from tf1_scripts.lab.output.results import Result
from tf1_scripts.report import plan
from tf1_scripts.report.plan import Job


class Run(NamedTuple):
    folder: Path
    results: Sequence[Result]


def finished(root: Path, fingerprints: Mapping[str, str] | None = None) -> dict[Job, Run]:
    """The latest run of each job whose arms are all complete and whose options are the job's.

    `fingerprints` says, by script, which data a run must have used.
    """
    found: dict[Job, Run] = {}
    for first in plan.jobs(seeds=1):
        for folder in sorted(root.glob(f"{first.script}/*/")):
            if arms := _complete_arms(folder):
                job, data = Job(first.script, first.variant, arms[0].seed), arms[0].data
                wanted = (fingerprints or {}).get(job.script, data["fingerprint"])
                if arms[0].options == job.settings and data["fingerprint"] == wanted:
                    found[job] = Run(folder, arms)
    return found


def _complete_arms(folder: Path) -> list[Result]:
    try:
        arms = [results.read(arm / results.FILENAME) for arm in folder.glob("*/")]
    except (UserError, OSError):
        return []
    names = {arm.arm for arm in arms}
    if all(arm.complete and set(arm.arms_in_run) == names for arm in arms):
        return sorted(arms, key=lambda arm: arm.arms_in_run.index(arm.arm))
    return []
