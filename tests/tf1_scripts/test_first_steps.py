"""Every experiment starts as recorded. benchmarks/break_experiments.py shows what that catches."""

import first_steps
import pytest

from tf1_scripts.report import plan

RECORDED = first_steps.recorded()
# Rounding moves these figures by under 1e-5. The rest is for a unit that lies at a ReLU's kink,
# and so is on for one CPU and off for another.
TOLERANCE = 0.002
# One arm of each script: the last, which has the most remedies. `pytest -m full` tries the others.
QUICK = {script: list(variants[""])[-1] for script, variants in RECORDED.items()}
QUICK["overfit_small_sample"] = "small_sample"
ARMS = [
    pytest.param(script, variant, arm, marks=[pytest.mark.full] * ((variant, arm) != ("", quick)))
    for script, quick in QUICK.items()
    for variant, arms in RECORDED[script].items()
    for arm in arms
]


@pytest.mark.parametrize(("script", "variant", "name"), ARMS)
def test_the_first_steps_are_the_recorded_ones(script, variant, name, data_dir_of):
    options, arms = first_steps.arms_of(script, variant, data_dir_of(script))
    recorded = RECORDED[script][variant]
    if script == "imdb_capacity" and arms[name].train.source.fingerprint != "064e4bf95b06d2fe":
        pytest.skip("the recording used another copy of the reviews")
    settings = {name: first_steps.setting(arm, options) for name, arm in arms.items()}
    assert settings == {name: entry["setting"] for name, entry in recorded.items()}

    ours, theirs = first_steps.figures(arms[name], options), dict(recorded[name]["figures"])
    # Changes of both signs cancel in the growth, so its scale is the way moved.
    allowed = {"rel": TOLERANCE, "abs": 0.1 * theirs["way moved"]}
    assert ours.pop("growth") == pytest.approx(theirs.pop("growth"), **allowed)
    assert ours == pytest.approx(theirs, rel=TOLERANCE)


def test_every_variant_of_the_archives_experiments_is_recorded():
    assert set(plan.VARIANTS) <= set(RECORDED)
    for script, variants in RECORDED.items():
        assert list(variants) == list(plan.variants(script))
