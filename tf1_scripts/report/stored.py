"""Finds the finished run of each job among the run folders on disk."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from compat.errors import UserError
from tf1_scripts.lab.output import results
from tf1_scripts.lab.output.files import write_text, writing
from tf1_scripts.lab.output.results import Result
from tf1_scripts.report import plan
from tf1_scripts.report.plan import Job

_CHOICE = "current.json"


class StoredRun(NamedTuple):
    folder: Path
    results: Sequence[Result]


class Setup(NamedTuple):
    """All but the options that decides a run's numbers. A variant's seeds must agree in it."""

    data: str
    code: str | None
    tensorflow: str
    threads: int | None

    @classmethod
    def of(cls, result: Result) -> Setup:
        data, tensorflow = result.data.get("fingerprint", ""), result.versions.get("tensorflow", "")
        return cls(data, result.code, tensorflow, result.threads)


def choose(root: Path, setups: Mapping[str, Setup]) -> None:
    """From now on, only runs with these setups count for these scripts."""
    with writing(root):
        root.mkdir(parents=True, exist_ok=True)
    chosen = {script: setup._asdict() for script, setup in {**_chosen(root), **setups}.items()}
    write_text(root / _CHOICE, json.dumps(chosen, indent=1))


def finished(root: Path) -> dict[Job, StoredRun]:
    """The latest whole run of each job, among those with its options and its script's setup."""
    found: dict[Job, StoredRun] = {}
    chosen = _chosen(root)
    for script in plan.scripts():
        folders = sorted((root / script).glob("[!.]*/"))
        whole = [StoredRun(folder, arms) for folder in folders if (arms := _complete_arms(folder))]
        for variant in plan.variants(script):
            runs = list(_runs_of(script, variant, whole))
            setup = chosen.get(script) or _latest_setup(script, [run for _, run in runs])
            found |= {job: run for job, run in runs if Setup.of(run.results[0]) == setup}
    return found


def _latest_setup(script: str, runs: Sequence[StoredRun]) -> Setup | None:
    """That of the latest run, on the script's usual data if possible."""
    firsts = [run.results[0] for run in runs]
    usual = [first for first in firsts if first.data["name"] == plan.canonical_data(script)]
    return Setup.of((usual or firsts)[-1]) if firsts else None


def _runs_of(
    script: str, variant: str, runs: Sequence[StoredRun]
) -> Iterator[tuple[Job, StoredRun]]:
    for run in runs:
        job = Job(script, variant, run.results[0].seed)
        if run.results[0].options == job.options.settings():
            yield job, run


def _complete_arms(folder: Path) -> list[Result]:
    """Nothing if the folder is no run, or an unfinished one. A damaged run is an error."""
    arms = [results.read(path) for path in sorted(folder.glob(f"[!.]*/{results.FILENAME}"))]
    if not arms:
        if lost := next(folder.glob("[!.]*/train/events.out.*"), None):
            raise UserError(f"{lost.parents[1] / results.FILENAME}: is missing from its run")
        return []
    if not all(arm.complete for arm in arms):
        return []
    by_name = {arm.arm: arm for arm in arms}
    if missing := [name for name in arms[0].arms_in_run if name not in by_name]:
        raise UserError(f"{folder / missing[0] / results.FILENAME}: is missing from its run")
    return [by_name[name] for name in arms[0].arms_in_run]


def _chosen(root: Path) -> dict[str, Setup]:
    path = root / _CHOICE
    try:
        chosen = json.loads(path.read_bytes()) if path.exists() else {}
        return {script: Setup(**fields) for script, fields in chosen.items()}
    except ValueError, TypeError, AttributeError:
        raise UserError(f"{path}: is damaged; delete it") from None
