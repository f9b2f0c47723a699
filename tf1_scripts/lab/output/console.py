"""What a run prints as it goes: the data, and its progress."""

import sys
import threading
from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from tf1_scripts.lab.data import account
from tf1_scripts.lab.output.recorder import Recorder
from tf1_scripts.lab.train.measurements import Event, Measurement, Score, Trained
from tf1_scripts.lab.train.schedule import Schedule

LINES = 30  # of progress in a pipe, shared among the arms

tqdm.set_lock(threading.RLock())  # its own is for processes, and starts another Python to track it


def _describe_data(recorders: Sequence[Recorder]) -> None:
    accounts = {r.arm.train.account: r.arm for r in recorders}
    for lines, arm in accounts.items():
        print(*lines or account.of_sets(list(arm.sets.values())), sep="\n")
    users: dict[tuple[str, str], dict[str, None]] = {}
    for recorder in recorders:
        for name, examples in recorder.arm.sets.items():
            key = recorder.result.set_name(name), str(examples)
            users.setdefault(key, {})[recorder.label] = None
    for (name, description), labels in sorted(users.items(), key=lambda u: u[0][0] != "train"):
        role = "trained on" if name == "train" else "held out"
        which = "" if len(labels) == len(recorders) else f" [{', '.join(labels)}]"
        print(f"{name} = {role}: {description}{which}", flush=True)


class Progress:
    """A bar with the time left on a terminal; plain lines in a pipe."""

    def __init__(self, rounds: int) -> None:
        self._rounds = rounds
        self._bar: Any = None

    def expect(self, recorders: Sequence[Recorder]) -> None:
        """Takes the arms of one seed and fold. The first round's stand for all."""
        if self._bar is not None:
            return
        _describe_data(recorders)
        self._lines_an_arm = max(1, LINES // (self._rounds * len(recorders)))
        self._bar = tqdm(
            total=self._rounds * sum(recorder.schedule.steps for recorder in recorders),
            file=sys.stdout,
            disable=None,
            leave=False,
            smoothing=0,
            bar_format="{percentage:3.0f}% |{bar:20}| {remaining} left  {desc}",
            dynamic_ncols=True,
        )

    def show(self, recorder: Recorder, event: Event) -> None:
        if isinstance(event, Trained):
            self._bar.update(len(event.losses))
        if isinstance(event, Measurement):
            scores = {recorder.result.set_name(name): s for name, s in event.scores.items()}
            line = f"{recorder.label} {_position(event.step, recorder.schedule)}: " + ", ".join(
                f"{name} {_score(score)}" for name, score in scores.items()
            )
            if not self._bar.disable:
                self._bar.set_description_str(line, refresh=False)
            elif recorder.schedule.is_milestone(event.step, self._lines_an_arm):
                print(line, flush=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _position(step: int, schedule: Schedule) -> str:
    if epoch := schedule.steps_per_epoch:
        return f"epoch {step // epoch}/{schedule.steps // epoch}"
    return f"step {step}/{schedule.steps}"


def _score(score: Score) -> str:
    loss = f"loss {score.loss:.3g}"
    return loss if score.accuracy is None else f"{score.accuracy:.2%} ({loss})"
