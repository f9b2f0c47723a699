import json
from pathlib import Path

import pytest

from tf1_scripts.lab.output import comparison, results

DIAGNOSE = Path(__file__).parents[3] / "tf1_scripts" / "diagnose.py"
# Every stream of random numbers, and ops that are built, and so seeded, in mid-training.
SCRIPT = """\
import os, random, sys
from toy import *
random.seed(0), np.random.seed(0)
os.makedirs("elsewhere", exist_ok=True), os.chdir("elsewhere")
logits = dense(tf.nn.dropout(dense(x, 16, tf.nn.relu), 0.5), 3)
step, session = minimise(cross_entropy(logits)), start()
for epoch in range(3):
    fit(step, session=session, steps=12)
    print(session.run([tf.random_normal([]), accuracy(logits)], held_out))
print(sys.argv[1:], random.random(), np.random.rand(), tf.get_default_graph().version)
"""
PIPELINE = """\
from toy import *
data = tf.data.Dataset.from_tensor_slices((X, Y)).shuffle(600).repeat().batch(50)
rows, labels = data.make_one_shot_iterator().get_next()
loss = tf.losses.softmax_cross_entropy(labels, dense(tf.nn.dropout(rows, 0.9), 3))
step, session = minimise(loss), start()
print([session.run([step, loss]) for _ in range(30)])
print(session.run(loss, {rows: X_test[:50], labels: Y_test[:50]}), session.run(rows).sum())
"""
STUCK = (
    "import threading; empty = tf.FIFOQueue(1, tf.int32).dequeue(); "
    "threading.Timer(0.3, os.kill, [os.getpid(), 15]).start(); session.run(empty)"
)
WIDTH = """\
import sys
from toy import *
logits = dense(dense(x, int(sys.argv[1])), 3)
fit(minimise(cross_entropy(logits))).run(accuracy(logits), held_out)
"""


def run_folder(parent):
    (folder,) = (parent / "logs" / "diagnose").iterdir()
    return folder


def test_the_scripts_output_is_unchanged_and_an_ordinary_run_is_written(python, tmp_path):
    (tmp_path / "mine.py").write_text(SCRIPT)
    plain = python("-m", "compat", "mine.py", "--logdir", "-m")
    watched = python(DIAGNOSE, "mine.py", "--logdir", "-m")

    assert watched.returncode == plain.returncode == 0
    assert watched.stdout.startswith(f"{plain.stdout}\nDiagnosis of mine.py\nAfter 36 steps: ")
    folder = run_folder(tmp_path)
    findings = json.loads((folder / "findings.json").read_text())
    assert [(f["kind"], f["file"], f["line"]) for f in findings] == [
        ("dropout_at_evaluation", "mine.py", 9),
        ("growing_graph", "mine.py", 9),
    ]
    assert all(f["message"] in watched.stdout for f in findings)
    result = results.read(folder / "mine" / "result.json")
    assert result.complete
    assert f"gap {result.gap:.2f} points" in watched.stdout
    assert result.history["test"]["step"][0] == 0
    assert result.history["test"]["accuracy"][-1] == result.test_accuracy
    assert (folder / "curves.png").stat().st_size
    assert list(folder.glob("mine/test/events.*"))


@pytest.mark.forked
@pytest.mark.parametrize(
    ("ending", "last_words"),
    [
        pytest.param(
            "import signal; signal.raise_signal(signal.SIGINT)",
            "KeyboardInterrupt",
            marks=pytest.mark.full,
        ),
        ("import signal; signal.raise_signal(signal.SIGTERM)", ""),
        pytest.param(STUCK, "", marks=pytest.mark.full, id="stuck"),
        pytest.param(
            "session.run(logits, {x: X[:, :2]})",
            "Cannot feed value of shape",
            marks=pytest.mark.full,
        ),
    ],
)
def test_a_script_that_stops_early_is_still_reported(python, tmp_path, ending, last_words):
    lines = SCRIPT.splitlines()[:-1]
    (tmp_path / "mine.py").write_text("\n".join([*lines, f"with session: {ending}"]))
    done = python(DIAGNOSE, "mine.py")

    assert done.returncode != 0
    assert last_words in done.stderr
    assert "The script did not finish" in done.stdout
    result = results.read(run_folder(tmp_path) / "mine" / "result.json")
    assert (result.complete, result.step) == (False, 36)


@pytest.mark.full
@pytest.mark.forked
def test_a_pipelines_rows_and_random_numbers_are_unchanged(python, tmp_path):
    (tmp_path / "mine.py").write_text(PIPELINE)
    plain, watched = python("-m", "compat", "mine.py"), python(DIAGNOSE, "mine.py")
    assert watched.stdout.startswith(f"{plain.stdout}\nDiagnosis of mine.py\nAfter 30 steps: ")


@pytest.mark.full
@pytest.mark.forked
def test_runs_before_and_after_a_change_are_compared_and_not_merged(python, tmp_path):
    for source, width in (WIDTH, "1"), (WIDTH, "16"), (f"# An edit.\n{WIDTH}", "16"):
        (tmp_path / "mine.py").write_text(source)
        python(DIAGNOSE, "mine.py", width)
    arms = comparison.by_arm(map(results.read, sorted(results.find(tmp_path / "logs"))))
    assert [seeds[0].options["arguments"] for seeds in arms.values()] == [["1"], ["16"], ["16"]]
    control, wider, edited = (
        gain for each in comparison.gains(arms).values() for gain in each.values()
    )
    assert control == "control"
    assert wider.value == edited.value > 0


@pytest.mark.full
@pytest.mark.forked
def test_a_check_that_raises_loses_only_itself(python, tmp_path):
    breaking = "from tf1_scripts.diagnosis.checks import CHECKS; CHECKS['leak'] = len\n"
    (tmp_path / "mine.py").write_text(breaking + SCRIPT)
    printed = python(DIAGNOSE, "mine.py").stdout
    assert "The check for leak failed: TypeError" in printed
    assert "Verdict: " in printed
    assert "mine.py:10: growing_graph" in printed


def test_a_missing_script_gets_one_line_and_no_run(python, tmp_path):
    done = python(DIAGNOSE, "missing.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("diagnose.py: cannot open missing.py")
    assert not (tmp_path / "logs").exists()


def test_the_report_survives_a_log_folder_that_cannot_be_made(python, tmp_path):
    (tmp_path / "mine.py").write_text("import sys; sys.stdout = open('its_own.log', 'w')")
    done = python(DIAGNOSE, "--logdir", "mine.py", "mine.py")
    assert done.returncode == 1
    assert "No gap to measure" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("error: cannot write")
