"""A lifted arm trains as its script does, and its weights go back into the script."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from compat.errors import UserError
from tf1_scripts.search import cure
from tf1_scripts.search.lift import bundle, subject
from tf1_scripts.search.trials import Trial, Trials

SCRIPTS = Path(__file__).with_name("scripts")
WHOLE_BATCH = SCRIPTS / "whole_batch.py"


@pytest.fixture
def python(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(SCRIPTS.parents[3]))

    def run(*line):
        done = subprocess.run([sys.executable, *line], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def lift(python, tmp_path):
    def lifted(*script):
        python("-m", "tf1_scripts.search.lift.export", tmp_path, *script)
        return bundle.read(tmp_path)

    return lifted


@pytest.mark.parametrize(
    "style", ["plain", *(pytest.param(s, marks=pytest.mark.full) for s in ("keras", "tf.keras"))]
)
def test_from_the_same_start_it_ends_on_the_scripts_weights(style, lift, tmp_path, request):
    if style == "keras":
        request.getfixturevalue("real_keras")
    lifted = lift(WHOLE_BATCH, style)
    fixed = lifted._replace(script=msgspec.structs.replace(lifted.script, initializers={}))
    copy = subject.of(fixed, "script", tmp_path)
    [tried] = Trials(copy, tmp_path).run([Trial("stage", "copy", {}, copy.steps)])

    assert len(tried.final.weights) >= 4
    for name, weights in tried.final.weights.items():
        np.testing.assert_allclose(weights, lifted.arrays["last"][name], atol=1e-3, err_msg=name)
    assert tried.merits[30].mean() == pytest.approx(copy.score, abs=1.01)  # a row at a boundary
    guesses = tried.final.guesses
    assert np.array_equal(guesses.margins > 0, guesses.classes == copy.arm.test.targets)
    assert copy.loss_scale == pytest.approx(60 if style == "plain" else 1, rel=0.01)


@pytest.mark.full
@pytest.mark.parametrize(("style", "file"), [("plain", "model.ckpt"), ("tf.keras", "model.h5")])
def test_the_script_loads_what_is_handed_back(style, file, lift, python, tmp_path):
    copy = subject.of(lift(WHOLE_BATCH, style), "script", tmp_path)
    [tried] = Trials(copy, tmp_path).run([Trial("stage", "copy", {"smoothing": 0.1}, 1)])
    zeros = {name: np.zeros_like(array) for name, array in tried.final.weights.items()}
    copy.hand_back(tried.arm, replace(tried.final, weights=zeros), tmp_path / "best")
    assert python("-m", "compat", WHOLE_BATCH, style, tmp_path / "best" / file) == "OUTPUTS 0.0\n"


@pytest.mark.full
def test_a_pipeline_with_a_convolution_is_lifted_and_a_false_copy_stops(lift, tmp_path):
    copy = subject.of(lift(SCRIPTS / "pipeline_cnn.py"), "script", tmp_path)
    assert (len(copy.arm.train), len(copy.arm.test), copy.picture) == (400, 1000, (14, 14, 1, -1))
    cure._control(copy, Trials(copy, tmp_path / "true"))
    with pytest.raises(UserError, match="does not train as the script does"):
        cure._control(replace(copy, steps=2), Trials(copy, tmp_path / "false"))


@pytest.mark.full
def test_a_slip_that_spoils_the_run_is_the_reason_for_refusing(lift, tmp_path):
    source = WHOLE_BATCH.read_text().replace("x: rows[60:],", "x: 255 * rows[60:] + 900,")
    (tmp_path / "slip.py").write_text(source)
    with pytest.raises(UserError, match=r"no remedy can be tried.*mend input_mismatch at slip\.py"):
        lift("slip.py", "plain")
