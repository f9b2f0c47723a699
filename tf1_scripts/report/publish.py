"""Copies finished runs to logs/reference/, small enough to commit."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.output.files import safe_name, writing
from tf1_scripts.lab.output.results import FILENAME
from tf1_scripts.lab.output.summaries import record
from tf1_scripts.report import plan, stored
from tf1_scripts.report.plan import Job
from tf1_scripts.report.stored import StoredRun

STEP_STRIDE = 10  # of a scalar that was logged at every step


def check_data(script: str, name: str) -> None:
    if name != plan.canonical_data(script):
        raise UserError(f"--publish: {script}.py needs {plan.canonical_data(script)}, not {name}")


def has_events(job: Job) -> bool:
    """Few runs keep their first arm's event files, so that TensorBoard opens on the user's own."""
    is_first = job.seed == plan.Planned().first_seed
    return job.script in plan.MAIN and is_first and job.variant in ("", "swap")


def copy_to_reference(jobs: Sequence[Job], runs: Mapping[Job, StoredRun], reference: Path) -> None:
    """Replaces the folders of the jobs' scripts, once all that goes into them has been copied."""
    for job in jobs:
        if job not in runs:
            raise UserError(f"--publish: {job} has no finished run")
        check_data(job.script, runs[job].results[0].data["name"])
    with writing(reference), tempfile.TemporaryDirectory(dir=reference.parent) as staging:
        new, old = Path(staging, "new"), Path(staging, "old")
        for job in jobs:
            name = f"{job.variant}-seed{job.seed}".removeprefix("-")
            _copy(runs[job], new / job.script / name, with_events=has_events(job))
        old.mkdir()
        for script in list(new.iterdir()):
            if (reference / script.name).exists():
                (reference / script.name).rename(old / script.name)
            script.rename(reference / script.name)


def whole_reference(reference: Path) -> dict[Job, StoredRun]:
    """Its runs, provided that each script there has every seed: a lost one would move the means."""
    runs = stored.finished(reference)
    for job in plan.jobs():
        if (reference / job.script).is_dir() and job not in runs:
            raise UserError(f"{reference / job.script} has no whole run of {job}")
    return runs


def _copy(run: StoredRun, folder: Path, *, with_events: bool) -> None:
    for place, result in enumerate(run.results):
        source, target = (parent / safe_name(result.arm) for parent in (run.folder, folder))
        target.mkdir(parents=True)
        shutil.copyfile(source / FILENAME, target / FILENAME)
        for events in source.glob("*/events.*") if with_events and place == 0 else ():
            _thin(events, target / events.relative_to(source))


def _thin(source: Path, target: Path) -> None:
    """Copies an event file, less most of what was logged at each step."""
    events = list(tf.train.summary_iterator(str(source)))
    every_step = any(event.step == 1 for event in events)
    target.parent.mkdir()
    with target.open("wb") as file:
        for event in events:
            if not (every_step and event.step % STEP_STRIDE):
                file.write(record(event.SerializeToString()))
