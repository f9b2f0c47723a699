"""Copies finished runs to logs/reference/, small enough to commit."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.output.results import FILENAME
from tf1_scripts.report.plan import Job
from tf1_scripts.report.stored import Run

STEP_STRIDE = 10  # of a scalar that was logged at every step


def copy_to_reference(jobs: Sequence[Job], runs: Mapping[Job, Run], reference: Path) -> None:
    """Every seed's result.json, and seed 0's event files."""
    if missing := [job for job in jobs if job not in runs]:
        raise UserError(f"--publish: {missing[0]} has no finished run")
    with tempfile.TemporaryDirectory(dir=reference.parent) as staging:
        for job in jobs:
            run = runs[job]
            name = f"{job.variant}-seed{job.seed}".removeprefix("-")
            for place, result in enumerate(run.results):
                source, target = (
                    run.folder / result.arm,
                    Path(staging, job.script, name, result.arm),
                )
                target.mkdir(parents=True)
                shutil.copyfile(source / FILENAME, target / FILENAME)
                for events in source.glob("*/events.*") if job.seed == 0 else ():
                    _thin(events, target / events.relative_to(source), detailed=place == 0)
        for script in list(Path(staging).iterdir()):
            shutil.rmtree(reference / script.name, ignore_errors=True)
            shutil.move(script, reference / script.name)


def _thin(source: Path, target: Path, *, detailed: bool) -> None:
    """Keeps the graph and histograms only if `detailed`, and thins what was logged at each step."""
    events = list(tf.train.summary_iterator(str(source)))
    every_step = any(event.step == 1 for event in events)
    target.parent.mkdir()
    with tf.io.TFRecordWriter(str(target)) as writer:
        for event in events:
            bulky = event.graph_def or any(value.HasField("histo") for value in event.summary.value)
            if (detailed or not bulky) and not (every_step and event.step % STEP_STRIDE):
                writer.write(event.SerializeToString())
