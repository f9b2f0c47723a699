"""Makes the subject of a search from an arm of our own, as explore.py builds one."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from tf1_scripts.diagnosis.measure import classes
from tf1_scripts.diagnosis.measure.scores import Scores
from tf1_scripts.lab.arm import Arm, Network
from tf1_scripts.lab.model.objectives import PerExample
from tf1_scripts.lab.options import StepOptions
from tf1_scripts.lab.output import checkpoint
from tf1_scripts.lab.output.files import writing
from tf1_scripts.lab.train.measurements import Measurement
from tf1_scripts.search import remedies
from tf1_scripts.search.subject import Recipe, Subject


def subject(
    arm: Arm,
    options: StepOptions,
    code: str | None,
    with_dropout: Callable[[float], Network] | None,
    smoothed: Callable[[float], PerExample] | None,
) -> Subject:
    def hand_back(cured: Arm, measurement: Measurement, folder: Path) -> list[Path]:
        with writing(folder):
            folder.mkdir()
        checkpoint.save(cured, options.seed, measurement, folder)
        return [folder]

    sets = (Scores(np.empty(0), None, each.targets) for each in (arm.train, arm.test))
    return Subject(
        name="explore",
        code=code,
        arm=arm,
        steps=options.steps,
        batch_size=options.batch_size,
        seed=options.seed,
        with_dropout=with_dropout,
        smoothed=smoothed,
        hand_back=hand_back,
        advice=_advice,
        is_balanced=bool(arm.objective.correct and classes.to_balance(*sets)),
    )


def _advice(subject: Subject, recipe: Recipe) -> Iterator[str]:
    yield f"Train with {remedies.spelt(recipe)}."
    yield "The folder of weights below holds such a network, for predict.py."
