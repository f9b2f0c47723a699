"""result.json: what one arm measured. Reading it needs no TensorFlow."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from compat.errors import UserError
from tf1_scripts.lab.output.files import write_text
from tf1_scripts.lab.train.measurements import Measurement, gap

FORMAT = 2
FILENAME = "result.json"

if TYPE_CHECKING:
    _Number = Any
else:  # what `read` checks; an accuracy is None in regression
    _Number = int | float | None


@dataclass(kw_only=True)
class Result:
    format: int = FORMAT
    script: str
    arm: str
    arms_in_run: list[str]
    seed: int
    complete: bool = False
    diverged_at: int | None = None  # the step by which the loss had turned NaN or infinite
    step: int | None = None  # the step at which the next four were measured
    train_accuracy: float | None = None
    test_accuracy: float | None = None
    train_loss: float | None = None
    test_loss: float | None = None
    held_out: str = "test"  # what the set in the "test" fields is: "validation" under --validate
    extras: dict[str, int | float] = field(default_factory=dict)
    seconds: float = 0.0
    loss_name: str
    steps_per_epoch: int | None
    point: dict[str, Any] | None  # {"axis": ..., "value": ...} in a sweep
    options: dict[str, Any]
    threads: int | None = None  # the count decides the order of sums, and so the last digits
    code: str | None = None  # a digest of the script and of all that it imports from the project
    data: dict[str, Any]
    versions: dict[str, str]
    hardware: dict[str, Any]
    # By set, then "step", "loss" and "accuracy": three lists of one length.
    history: dict[str, dict[str, list[_Number]]] = field(default_factory=dict)

    @property
    def gap(self) -> float | None:
        return gap(self.train_accuracy, self.test_accuracy)

    @property
    def curves(self) -> dict[str, dict[str, list[Any]]]:
        """The history, with each set under the name that people read."""
        return {self.set_name(name): curve for name, curve in self.history.items()}

    def set_name(self, name: str) -> str:
        return self.held_out if name == "test" else name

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
        write_text(folder / FILENAME, "{\n" + ",\n".join(lines) + "\n}\n")


def find(folder: Path) -> Iterator[Path]:
    """Every result.json below `folder`, but for the copies that editors keep in hidden folders."""
    for path in sorted(folder.rglob(FILENAME)):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            yield path


def read(path: Path) -> Result:
    """A result of any release, in today's format."""
    try:
        fields = json.loads(path.read_bytes(), parse_constant=str)
        if fields["format"] == 1:
            validated = fields["options"].get("validate")
            fields |= {"format": 2, "held_out": "validation" if validated else "test"}
        if fields["format"] != FORMAT:
            raise ValueError(f"its format is {fields['format']}, and this release reads {FORMAT}")
        result = msgspec.convert(fields, Result)
        _check_whole(result)
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"{path}: is damaged, or not a result ({cause})") from None
    return result


def _check_whole(result: Result) -> None:
    for name, curve in result.history.items():
        if not len(curve["step"]) == len(curve["loss"]) == len(curve["accuracy"]) > 0:
            raise ValueError(f"the history of {name} has lists of different lengths")
    if result.step and not result.history:
        raise KeyError("history")
    if missing := {"name", "fingerprint"} - result.data.keys():
        raise KeyError(f"data.{min(missing)}")
    for name in {"train", "test"} & result.history.keys() if result.complete else ():
        for measure in "loss", "accuracy":
            was_measured = result.history[name][measure][-1] is not None
            if was_measured and None in (result.step, getattr(result, f"{name}_{measure}")):
                raise ValueError(f"it is marked complete, and has no final {name} {measure}")


def _rounded(value: float | None) -> Any:
    return None if value is None else float(f"{value:.7g}")  # all that float32 holds
