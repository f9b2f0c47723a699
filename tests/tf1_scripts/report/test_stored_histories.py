"""Today's code still trains the way that the runs in logs/reference/ did."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Measurement
from tf1_scripts.report import plan, stored

pytestmark = pytest.mark.full  # without it, test_first_steps.py holds the experiments

RUNS = stored.finished(Path(__file__).parents[3] / "logs" / "reference")
ARMS = [
    pytest.param(job, result, id=f"{job.script} {job.variant} {result.arm}")
    for job, run in RUNS.items()
    for result in run.results
    if job.seed == plan.variants(job.script)[job.variant].first_seed
]
# Four times the change seen between two CPUs. A high learning rate makes rounding grow quickly.
TOLERANCES = dict.fromkeys(["overfit_full", "overfit_swap", "overfit_dropout"], 0.23)
TOLERANCES |= {"fashion_dropout": 0.28, "best_recipe": 0.045, "double_descent": 0.03}
TOLERANCES["dropout_by_size"] = 0.17  # on one CPU, with XLA held to AVX and not: 0.042
# In 16 layers, rounding soon puts some ReLU on the other side of its kink, and the run parts ways.
DEEP_TOLERANCE = 0.11
USUAL_TOLERANCE = 0.015


@pytest.mark.parametrize(("job", "result"), ARMS)
def test_the_first_measurement_is_the_stored_one(job, result, data_dir_of):
    options = job.options
    if folder := data_dir_of(job.script):
        options = replace(options, data_dir=folder)
    [arm] = [arm for arm in plan.module(job.script).arms(options) if arm.name == result.arm]
    if arm.train.source.fingerprint != result.data["fingerprint"]:
        assert job.script == "imdb_capacity"
        pytest.skip("the stored runs used another copy of the reviews")
    with closing(train(arm, options)) as events:
        first = next(event for event in events if isinstance(event, Measurement))

    curve = result.history["test"]
    tolerance = TOLERANCES.get(job.script, USUAL_TOLERANCE)
    if job.variant == "as_published":  # its rate falls below zero at once, which calms the run
        tolerance = USUAL_TOLERANCE
    if result.arm == "depth_16":
        tolerance = DEEP_TOLERANCE
    assert first.step == curve["step"][0]
    assert first.scores["test"].loss == pytest.approx(curve["loss"][0], rel=tolerance)
