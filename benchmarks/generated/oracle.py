"""Runs programs in a TensorFlow, and says whether two outcomes are the same."""

import json
import subprocess
from pathlib import Path
from typing import Any, Self

import numpy as np

type Outcome = list[Any]  # arrays, and the names of errors

TOLERANCE = 1e-3  # of an array's largest number, or of 0.1 if that is more
_NUDGE = 1e-6
_NO_ANSWER = ["ValueError"], ["LookupError"], ["the process died"]


class TensorFlow:
    """A process that runs one program after another, and is started again if one kills it."""

    def __init__(self, *python: str) -> None:
        self._command = [*python, str(Path(__file__).with_name("worker.py"))]
        self._start()

    def _start(self) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._process: Any = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=nowhere, text=True
        )

    def run(self, lines: list[str], nudge: float = 0.0) -> Outcome:
        print(json.dumps([lines, nudge]), file=self._process.stdin, flush=True)
        if answer := self._process.stdout.readline():
            return json.loads(answer)
        self._process.communicate()
        self._start()
        return ["the process died"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.communicate()


def difference(old: Outcome, new: Outcome) -> str | None:
    """The first part in which they differ, in words."""
    for place, (then, now) in enumerate(zip([*old, "no more"], [*new, "no more"], strict=False)):
        if isinstance(then, str) or isinstance(now, str) or then["kind"] != now["kind"]:
            then, now = (part if isinstance(part, str) else part["kind"] for part in (then, now))
            if then != now:
                return f"result {place}: {then} on 1.15, {now} in the runner"
            continue
        a, b = np.array(then["values"]), np.array(now["values"])
        margin = TOLERANCE * np.abs(a[np.isfinite(a)]).max(initial=0.1)
        if (is_off := ~np.isclose(a, b, rtol=0, atol=margin, equal_nan=True)).any():
            return f"result {place}: {a[is_off][:3]} on 1.15, {b[is_off][:3]} in the runner"
    return None


def verdict(lines: list[str], then: Outcome, now: Outcome, old: TensorFlow) -> str:
    if not difference(then, now):
        return "the same"
    if then in _NO_ANSWER:
        return "that 1.15 cannot build, or dies of"
    if any(difference(then, old.run(lines, nudge)) for nudge in (_NUDGE, -_NUDGE)):
        return "in which 1.15 differs from itself, once its inputs are rounded otherwise"
    return "different"


def shrunk(lines: list[str], old: TensorFlow, new: TensorFlow) -> list[str]:
    """Without each line that the difference does not need."""
    for place in reversed(range(1, len(lines) - 1)):
        fewer = lines[:place] + lines[place + 1 :]
        if verdict(fewer, old.run(fewer), new.run(fewer), old) == "different":
            lines = fewer
    return lines
