import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from compat.v1 import tf
from tf1_scripts.lab.output import comparison, results

REFERENCE = Path(__file__).parents[2] / "logs" / "reference"


def test_stored_runs_give_a_table_a_figure_and_events_without_tensorflow(command, tmp_path):
    runs = shutil.copytree(REFERENCE / "overfit_swap", tmp_path / "runs")
    shutil.copytree(runs / "seed100", runs / ".ipynb_checkpoints")
    formula = json.loads((runs / "seed100/swapped/result.json").read_text()) | {"script": "=1+1"}
    (runs / "result.json").write_text(json.dumps(formula))
    folders = [runs, runs / "seed100", REFERENCE / "polynomial" / "seed100" / "degree_3"]
    _, *line = command("compare", *folders, "--csv", "table.csv")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *line], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert " tensorflow" not in done.stderr
    assert "repeat" not in done.stdout

    seeds = [results.read(path) for path in sorted(runs.glob("seed*/*/result.json"))]
    with (tmp_path / "table.csv").open(encoding="utf-8-sig") as file:
        rows = {row["arm"]: row for row in csv.DictReader(file)}
    names = ["'=1+1: swapped", "overfit_swap: swapped", "polynomial: degree_3"]
    assert [label.partition(" data=")[0] for label in rows] == names
    assert "The data differ. data=06b0d1: 10,000 images of the t10k file (MNIST)" in done.stdout
    gaps, row = [result.gap for result in seeds], rows["overfit_swap: swapped data=06b0d1"]
    assert [row["gain in held-out accuracy (points)"] for row in rows.values()] == [
        "control",
        "0.0",
        "",
    ]
    assert float(row["gap (points)"]) == pytest.approx(np.mean(gaps))
    margin = 2.776 * np.std(gaps, ddof=1) / 5**0.5  # Student's t for five seeds
    assert f"{np.mean(gaps):.2f} ± {margin:.2f}" in done.stdout

    [folder] = tmp_path.glob("logs/compare/*")
    assert (folder / "curves.png").exists()
    [events] = folder.glob("*overfit_swap*/test/*")
    *_, last = tf.train.summary_iterator(str(events))
    tagged = {value.tag: value.simple_value for value in last.summary.value}
    assert tagged["curves/gap"] == pytest.approx(np.mean(gaps))


@pytest.mark.parametrize(
    ("change", "labels"),
    [
        (lambda r: None, ["swapped"]),
        (lambda r: r.options.update(epochs=3), ["swapped epochs=30", "swapped epochs=3"]),
        (lambda r: r.data.update(fingerprint="b"), ["swapped data=06b0d1", "swapped data=b"]),
        (
            lambda r: (r.data.update(fingerprint="b"), r.options.update(epochs=3)),
            ["swapped epochs=30 data=06b0d1", "swapped epochs=3 data=b"],
        ),
        (lambda r: setattr(r, "code", "c"), ["swapped code=40b1e3", "swapped code=c"]),
        (
            lambda r: setattr(r, "complete", False),
            ["swapped", "swapped (incomplete, at step 3,000)"],
        ),
    ],
)
def test_only_true_seeds_are_averaged(change, labels):
    seeds = list(map(results.read, results.find(REFERENCE / "overfit_swap")))
    change(seeds[-1])
    assert list(comparison.by_arm(seeds)) == labels


def test_a_gain_is_paired_and_only_over_the_same_held_out_examples():
    names = "overfit_full", "overfit_swap", "overfit_dropout"
    found = [results.read(path) for name in names for path in results.find(REFERENCE / name)]
    arms = comparison.by_arm(found)
    full, swap = list(arms)[:2]
    gains = {label: next(iter(cell.values())) for label, cell in comparison.gains(arms).items()}
    assert gains[full] == gains[swap] == "control"
    compared = [label for label, gain in gains.items() if gain != "control"]
    assert {len(arms[label]) for label in compared} == {3, 5}
    for label in compared:
        [control] = [c for c in (full, swap) if len(arms[c]) == len(arms[label])]
        pairs = zip(arms[label], arms[control], strict=True)
        expected = np.mean([100 * (a.test_accuracy - b.test_accuracy) for a, b in pairs])
        assert gains[label].value == pytest.approx(expected)


def test_what_is_no_run_gets_one_line(run_script, tmp_path):
    done = run_script(tmp_path, "compare", "absent")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "absent holds no result.json" in done.stderr
