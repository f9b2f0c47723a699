"""Each arm's first few steps, before rounding has had time to grow. To record them anew:

    python tests/tf1_scripts/first_steps.py --imdb PATH [--fashion PATH] [SCRIPT ...]

Do that only after changing what an experiment computes, and publish its runs again too.
"""

import argparse
import json
from dataclasses import asdict, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from tf1_scripts.lab.data.examples import fingerprint
from tf1_scripts.lab.train.evaluation import Evaluator
from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Measurement, Trained
from tf1_scripts.report import plan

RECORDING = Path(__file__).with_suffix(".json")
STEPS = 4
HELD_OUT = 200  # examples


def recorded():
    """By script, then variant, then arm."""
    return json.loads(RECORDING.read_text())


def arms_of(script, variant, data_dir=None):
    options = plan.Job(script, variant, seed=100).options
    options = replace(options, data_dir=data_dir) if data_dir else options
    return options, {arm.name: arm for arm in plan.module(script).arms(options)}


def setting(arm, options):
    """What must be the same exactly."""

    def content(examples):
        inputs = getattr(examples.inputs, "indices", examples.inputs)  # IMDB's are sparse
        # Another CPU may round the polynomial's points otherwise.
        is_exact = inputs.dtype.kind != "f"
        return fingerprint(inputs, examples.targets) if is_exact else str(len(examples))

    return {
        "sets": {name: content(examples) for name, examples in arm.sets.items()},
        "schedule": list(asdict(options.schedule(len(arm.train), len(arm.test))).values()),
        "early_stopping": arm.early_stopping,
        "averaging": arm.averaging,
        "late": arm.late,
    }


def figures(arm, options):
    """What must be the same but for rounding."""
    whole = options.schedule(len(arm.train), len(arm.test))
    short = replace(whole, steps=STEPS, measure_every=1)
    held_out = {name: examples[:HELD_OUT] for name, examples in arm.other_sets.items()}
    arm = replace(arm, test=arm.test[:HELD_OUT], other_sets=held_out, early_stopping=False)
    measure = Evaluator.measure

    def measure_the_last(evaluation, step, weights, **_):
        if step < STEPS:
            return Measurement(step, {}, weights)
        return measure(evaluation, step, weights, with_train=False)

    with (
        patch.object(type(options), "schedule", lambda *_: short),
        patch.object(Evaluator, "measure", measure_the_last),
        patch.object(Evaluator, "check_examples_stay_apart"),
    ):
        events = list(train(arm, options))
    first, *_, last = (event for event in events if isinstance(event, Measurement))
    before, after = (
        np.concatenate([array.ravel() for array in each.weights.values()]).astype(float)
        for each in (first, last)
    )
    losses = np.concatenate([event.losses for event in events if isinstance(event, Trained)])
    return {
        **{f"loss {step}": float(loss) for step, loss in enumerate(losses, 1)},
        **{f"{name} loss": score.loss for name, score in last.scores.items()},
        "size of the weights": np.linalg.norm(before),
        "way moved": np.linalg.norm(after - before),
        # A weak penalty hardly shows in a loss, but it pulls every weight the same way.
        "growth": np.abs(after).sum() - np.abs(before).sum(),
    }


def record(script, data_dir):
    def entry(arm, options):
        numbers = {name: float(f"{value:.7g}") for name, value in figures(arm, options).items()}
        return {"setting": setting(arm, options), "figures": numbers}

    by_variant = {name: arms_of(script, name, data_dir) for name in plan.variants(script)}
    return {
        variant: {name: entry(arm, options) for name, arm in arms.items()}
        for variant, (options, arms) in by_variant.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("scripts", nargs="*", default=plan.scripts())
    parser.add_argument("--imdb", type=Path, dest="imdb_capacity")
    parser.add_argument("--fashion", type=Path, dest="fashion_dropout")
    given = vars(parser.parse_args())
    new = {script: record(script, given.get(script)) for script in given["scripts"]}
    RECORDING.write_text(json.dumps(recorded() | new).replace("}}, ", "}},\n") + "\n")
