"""Turns one arm's events into its folder: result.json and the event files."""

import platform
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.output import provenance
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.output.summaries import ACCURACY, GAP, LOSS, EventFile
from tf1_scripts.lab.train.measurements import (
    Event,
    Finished,
    Measurement,
    Started,
    Trained,
    Weights,
    gap,
)

HISTOGRAMS = 10  # in a run; each reads every weight


class Recorder:
    def __init__(
        self, script: str, arm: Arm, arms_in_run: list[str], options: Options, run_folder: Path
    ) -> None:
        self.arm = arm
        self.schedule = options.schedule(len(arm.train), len(arm.test))
        self.augmented: NDArray[np.float32] | None = None
        self.final_weights: Weights = {}
        self.result = Result(
            script=script,
            arm=arm.name,
            arms_in_run=arms_in_run,
            seed=options.seed,
            loss_name=arm.objective.name,
            steps_per_epoch=self.schedule.steps_per_epoch,
            point=arm.point._asdict() if arm.point else None,
            options=options.settings(),
            data=arm.train.source._asdict() | {k: str(v) for k, v in arm.sets.items()},
            versions=provenance.versions(),
            hardware={
                "cpu": provenance.processor(),
                "cores": options.cores,
                "system": platform.system(),
            },
        )
        self._folder = run_folder / arm.name
        self._files: dict[str, EventFile] = {}
        self._latest: Measurement | None = None
        self._started = 0.0
        # Now, so that a killed run shows which of its arms are missing.
        self._folder.mkdir()
        self.result.write(self._folder)

    def record(self, event: Event) -> None:
        match event:
            case Started():
                self._start(event)
            case Trained(step, losses) if self.arm.log_every_step:
                self._files["train"].series(LOSS, step - len(losses) + 1, losses)
            case Measurement():
                self._measured(event)
            case Finished(final):
                self.result.conclude_with(final)
                if self.arm.inspect:
                    self.result.extras |= self.arm.inspect(final.weights)
                if self.arm.early_stopping:
                    self.result.extras["best_step"] = final.step
                self.final_weights = final.weights
                self.result.complete = True
                self.close()

    def interrupt(self) -> None:
        """Reports the latest measurement of an arm that will not finish."""
        if self._latest and not self.result.complete:
            self.result.conclude_with(self._latest)

    def close(self) -> None:
        if self._files:
            self.result.seconds = round(time.monotonic() - self._started, 2)
            self.result.write(self._folder)
        while self._files:
            self._files.popitem()[1].close()
        self._latest = None

    def _start(self, event: Started) -> None:
        self._started = time.monotonic()
        self._files = {name: EventFile(self._folder / name) for name in self.arm.sets}
        self._files["train"].graph(event.graph)
        self._files["train"].text("options", self.result.options | self.result.data)
        self.augmented = event.augmented
        if event.augmented is not None:
            self._files["train"].images("samples", event.augmented)

    def _measured(self, measurement: Measurement) -> None:
        self.result.add(measurement)
        step, scores = measurement.step, measurement.scores
        if "train" in scores:
            self._latest = measurement
        for name, score in scores.items():
            values = {ACCURACY: score.accuracy, LOSS: score.loss}
            if name == "train" and self.arm.log_every_step:
                del values[LOSS]  # that curve is already there, batch by batch
            if name == "test" and "train" in scores:
                values[GAP] = gap(scores["train"].accuracy, score.accuracy)
            self._files[name].scalars(step, values)
        if self.schedule.is_milestone(step, HISTOGRAMS):
            self._files["train"].histograms(step, measurement.weights)
