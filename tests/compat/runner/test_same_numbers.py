"""The runner prints what the real TensorFlow 1.15 printed. recordings.py says how to record."""

import re
from pathlib import Path

import pytest

RECORDED = sorted(path.stem for path in Path(__file__).parent.glob("old_scripts/printed/*.txt"))
COMPARED_ELSEWHERE = ("public_names", "signatures")
SLOW = {  # over four seconds each
    *(name for name in RECORDED if name.startswith("contrib_")),
    "estimator_all",
    *("functions", "keras_in_tf", "keras_standalone", "seed_counts", "shuffled_datasets"),
}
DECIMAL = re.compile(r"-?\d+\.\d+")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.full] * (name in SLOW))
        for name in RECORDED
        if name not in COMPARED_ELSEWHERE
    ],
)
def test_script_prints_what_it_did_on_1_15(name, recordings, printed_by_runner, request):
    if name == "keras_standalone":
        request.getfixturevalue("real_keras")
    printed = printed_by_runner(f"{name}.py")
    assert_same(printed, recordings.recording(name).read_text())


def test_the_api_of_2016_computes_what_it_did_on_0_12(printed_by_runner):
    script = Path(__file__).parent / "core" / "before_1_0.py"
    printed = printed_by_runner(script.resolve())
    assert_same(printed, script.with_suffix(".txt").read_text())


def test_every_script_has_a_recording(recordings):
    assert [f"{name}.py" for name in RECORDED] == recordings.SCRIPTS


def assert_same(printed, recorded):
    assert DECIMAL.sub("#", printed) == DECIMAL.sub("#", recorded)
    lines = zip(printed.splitlines(), recorded.splitlines(), strict=True)
    for number, (ours, theirs) in enumerate(lines, start=1):
        assert decimals(ours) == pytest.approx(decimals(theirs), abs=1e-4), f"line {number}"


def decimals(line):
    return [float(number) for number in DECIMAL.findall(line)]
