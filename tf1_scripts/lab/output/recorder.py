"""Turns one arm's events into its folder: result.json, the event files and the checkpoint."""

import math
import platform
import time
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.output import checkpoint, provenance
from tf1_scripts.lab.output.files import safe_name, writing
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.output.summaries import LOSS, EventFile, tagged
from tf1_scripts.lab.train.measurements import (
    Diverged,
    Event,
    Finished,
    Measurement,
    Started,
    Trained,
)

HISTOGRAMS = 10  # in a run; each reads every weight


class Run(NamedTuple):
    """What the arms of one ordinary run share."""

    script: str
    code: str | None
    options: Options
    arms: list[str]
    folder: Path
    label: str = ""  # tells it from the other runs of --seeds and --vary


def _held_out(options: Options) -> str:
    if getattr(options, "fold", None):
        return "held-out"  # "validation" is what it may stop early on
    return "validation" if getattr(options, "validate", False) else "test"


class Recorder:
    def __init__(self, arm: Arm, run: Run) -> None:
        self.arm, self.run, options = arm, run, run.options
        self.label = f"{arm.name} {run.label}".rstrip()
        self.schedule = options.schedule(len(arm.train), len(arm.test))
        self.augmented: NDArray[np.float32] | None = None
        self.reported: Measurement | None = None  # the latest whole one, until the arm finishes
        self.result = Result(
            script=run.script,
            arm=arm.name,
            arms_in_run=run.arms,
            seed=options.seed,
            held_out=_held_out(options),
            loss_name=arm.objective.name,
            steps_per_epoch=self.schedule.steps_per_epoch,
            point=arm.point._asdict() if arm.point else None,
            options=options.settings(),
            threads=options.cores,
            code=run.code,
            data=arm.train.source._asdict() | {k: str(v) for k, v in arm.sets.items()},
            versions=provenance.versions(),
            hardware={
                "cpu": provenance.processor(),
                "cores": options.cores,
                "system": platform.system(),
            },
        )
        self.folder = run.folder / safe_name(arm.name)
        self._files: dict[str, EventFile] = {}
        self._started = 0.0
        # Now, so that a killed run shows which of its arms are missing.
        with writing(self.folder):
            self.folder.mkdir(parents=True)
        self.result.write(self.folder)

    def record(self, event: Event) -> None:
        match event:
            case Started():
                self._start(event)
            case Trained(step, losses) if self.arm.log_every_step:
                self._files["train"].series(LOSS, step - len(losses) + 1, losses)
            case Measurement():
                self._measured(event)
            case Diverged(step):
                self.result.diverged_at, self.reported = step, None
                self.close()
            case Finished(final):
                self.reported = final
                if self.arm.inspect:
                    self.result.extras |= self.arm.inspect(final.weights)
                if self.arm.early_stopping:
                    self.result.extras["best_step"] = final.step
                if self.arm.late:
                    accuracies = self.result.history["test"]["accuracy"]
                    self.result.extras["late_accuracy"] = fmean(accuracies[-self.arm.late :])
                self.result.complete = True
                self.close()

    def close(self) -> None:
        """Stores what there is. An arm that has not finished reports its latest measurement."""
        if not self._files:
            return
        while self._files:
            self._files.popitem()[1].close()
        if self.reported:
            self.result.conclude_with(self.reported)
            self.result.extras |= self._in_own_units(self.reported)
        self.result.seconds = round(time.monotonic() - self._started, 2)
        self.result.write(self.folder)
        if self.reported and self.run.options.save:
            checkpoint.save(self.arm, self.result.seed, self.reported, self.folder)

    def _in_own_units(self, final: Measurement) -> dict[str, float]:
        """Of a user's regression: the typical error, and the share of variance explained."""
        if not (target := self.arm.train.preparation and self.arm.train.preparation.target):
            return {}
        loss, variance = final.scores["test"].loss, target.restored(self.arm.test.targets).var()
        figures = {"RMSE": math.sqrt(loss)} | ({"R2": 1 - loss / variance} if variance else {})
        return {f"{self.result.held_out}_{name}": float(v) for name, v in figures.items()}

    def _start(self, event: Started) -> None:
        self._started = time.monotonic()
        for name in dict.fromkeys(map(self.result.set_name, self.arm.sets)):
            self._files[name] = EventFile(self.folder / safe_name(name))
        self._files["train"].graph(event.graph)
        self._files["train"].text("options", self.result.options | self.result.data)
        self.augmented = event.augmented
        if event.augmented is not None:
            self._files["train"].images("samples", event.augmented)

    def _measured(self, measurement: Measurement) -> None:
        self.result.add(measurement)
        step = measurement.step
        scores = {self.result.set_name(name): s for name, s in measurement.scores.items()}
        if "train" in scores:
            self.reported = measurement
        for name, values in tagged(scores, self.result.held_out).items():
            if name == "train" and self.arm.log_every_step:
                del values[LOSS]  # that curve is already there, batch by batch
            self._files[name].scalars(step, values)
        if self.schedule.is_milestone(step, HISTOGRAMS):
            self._files["train"].histograms(step, measurement.weights)
