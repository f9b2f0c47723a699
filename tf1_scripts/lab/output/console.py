"""What a run prints: the data, its progress, and the closing table."""

import sys
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from tqdm import tqdm

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train.measurements import Event, Measurement, Score, Trained
from tf1_scripts.lab.train.schedule import Schedule

LINES = 30  # of progress in a pipe, shared among the arms


def describe_data(arms: Sequence[Arm]) -> None:
    users: dict[tuple[str, str], list[str]] = {}
    for arm in arms:
        for name, examples in arm.sets.items():
            users.setdefault((name, str(examples)), []).append(arm.name)
    for (name, description), names in sorted(users.items(), key=lambda u: u[0][0] != "train"):
        role = "trained on" if name == "train" else "held out"
        which = "" if len(names) == len(arms) else f" [{', '.join(names)}]"
        print(f"{name} = {role}: {description}{which}", flush=True)


class Progress:
    """A bar with the time left on a terminal; plain lines in a pipe."""

    def __init__(self, schedules: dict[str, Schedule]) -> None:
        self._schedules = schedules
        total = sum(schedule.steps for schedule in schedules.values())
        layout = "{percentage:3.0f}% |{bar:20}| {remaining} left  {desc}"
        self._bar = tqdm(
            total=total,
            file=sys.stdout,
            disable=None,
            leave=False,
            smoothing=0,
            bar_format=layout,
            dynamic_ncols=True,
        )

    def show(self, arm: str, event: Event) -> None:
        if isinstance(event, Trained):
            self._bar.update(len(event.losses))
        if isinstance(event, Measurement):
            schedule = self._schedules[arm]
            line = f"{arm} {_position(event.step, schedule)}: " + ", ".join(
                f"{name} {_score(score)}" for name, score in event.scores.items()
            )
            if not self._bar.disable:
                self._bar.set_description_str(line, refresh=False)
            elif schedule.is_milestone(event.step, max(1, LINES // len(self._schedules))):
                print(line, flush=True)

    def close(self) -> None:
        self._bar.close()


def print_table(results: Sequence[Result], published: dict[str, str]) -> None:
    rows = [_cells(result, published.get(result.arm)) for result in results]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, justify="left" if heading == "arm" else "right", overflow="fold")
    for row in rows:
        table.add_row(*(row.get(heading, "") for heading in headings))
    Console(markup=False, width=None if sys.stdout.isatty() else 200).print(table)


def _cells(result: Result, published: str | None) -> dict[str, str]:
    cells = {"arm": result.arm}
    if result.gap is not None:
        cells["train accuracy"] = f"{result.train_accuracy:.2%}"
        cells["test accuracy"] = f"{result.test_accuracy:.2%}"
        cells["gap (points)"] = f"{result.gap:.2f}"
    cells["train loss"] = f"{result.train_loss:.3g}"
    cells["test loss"] = f"{result.test_loss:.3g}"
    for name, value in result.extras.items():
        is_share = name.endswith(("accuracy", "share"))
        cells[name.replace("_", " ")] = f"{value:.2%}" if is_share else f"{value:.4g}"
    if not result.complete:
        cells["incomplete"] = f"at step {result.step:,}"
    elif published:
        cells["article (train, test)"] = published
    return cells


def _position(step: int, schedule: Schedule) -> str:
    if epoch := schedule.steps_per_epoch:
        return f"epoch {step // epoch}/{schedule.steps // epoch}"
    return f"step {step}/{schedule.steps}"


def _score(score: Score) -> str:
    loss = f"loss {score.loss:.3g}"
    return loss if score.accuracy is None else f"{score.accuracy:.2%} ({loss})"
