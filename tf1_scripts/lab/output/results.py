"""result.json: what one arm measured. Reading it needs no TensorFlow."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from compat.errors import UserError
from tf1_scripts.lab.output.files import replacing
from tf1_scripts.lab.train.measurements import Measurement, gap

FORMAT = 1
FILENAME = "result.json"


@dataclass(kw_only=True)
class Result:
    format: int = FORMAT
    script: str
    arm: str
    arms_in_run: list[str]
    seed: int
    complete: bool = False
    step: int | None = None  # the step at which the next four were measured
    train_accuracy: float | None = None
    test_accuracy: float | None = None
    train_loss: float | None = None
    test_loss: float | None = None
    extras: dict[str, float] = field(default_factory=dict)
    seconds: float = 0.0
    loss_name: str
    steps_per_epoch: int | None
    point: dict[str, Any] | None  # {"axis": ..., "value": ...} in a sweep
    options: dict[str, Any]
    data: dict[str, Any]
    versions: dict[str, str]
    hardware: dict[str, Any]
    # By set, then "step", "loss" and "accuracy": three lists of one length.
    history: dict[str, dict[str, list[Any]]] = field(default_factory=dict)

    @property
    def gap(self) -> float | None:
        return gap(self.train_accuracy, self.test_accuracy)

    def add(self, measurement: Measurement) -> None:
        for name, score in measurement.scores.items():
            curve = self.history.setdefault(name, {"step": [], "loss": [], "accuracy": []})
            curve["step"].append(measurement.step)
            curve["loss"].append(_rounded(score.loss))
            curve["accuracy"].append(_rounded(score.accuracy))

    def conclude_with(self, measurement: Measurement) -> None:
        self.step = measurement.step
        for name, score in measurement.scores.items():
            for measure, value in score._asdict().items():
                if name in ("train", "test"):
                    setattr(self, f"{name}_{measure}", _rounded(value))
                elif value is not None:
                    self.extras[f"{name}_{measure}"] = _rounded(value)

    def write(self, folder: Path) -> None:
        # A field a line: readable, without a line for each number of the history.
        lines = [
            f' "{name}": {json.dumps(value, allow_nan=False)}'
            for name, value in asdict(self).items()
        ]
        with replacing(folder / FILENAME) as file:
            file.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def read(path: Path) -> Result:
    try:
        result = Result(**json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise UserError(f"{path}: not a result that this version can read ({error})") from None
    if result.format != FORMAT:
        raise UserError(f"{path}: format {result.format}, and this version reads {FORMAT}")
    return result


def _rounded(value: float | None) -> Any:
    return None if value is None else float(f"{value:.7g}")  # all that float32 holds
