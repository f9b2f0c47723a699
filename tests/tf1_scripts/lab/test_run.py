"""`run_with`, as a notebook calls it: --seeds, --vary, and what is kept when a run goes wrong."""

import json
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts import explore
from tf1_scripts.lab.output import results
from tf1_scripts.lab.run import run_with

ROOT = Path(__file__).parents[3]


@pytest.fixture
def options(tmp_path):
    return explore.Options(layers=(20,), steps=20, evaluate_every=10, logdir=tmp_path)


def test_seeds_and_values_are_paired_ordinary_runs(options, capsys):
    outcome = run_with(replace(options, seeds=2, vary=("dropout", "0", "0.5")), explore.arms)
    table = capsys.readouterr().out
    alone = run_with(replace(options, seed=1, dropout=0.5), explore.arms)

    stored = results.read(outcome.folder / "dropout=0.5/seed1/network/result.json")
    assert stored.history == alone.results["network"].history
    assert alone.folder.name.endswith("_seed=1_steps=20_evaluate_every=10_layers=20_dropout=0.5")
    gaps = np.reshape([result.gap for result in outcome.results.values()], (2, 2))  # [seed, value]
    accuracies = np.reshape([r.test_accuracy for r in outcome.results.values()], (2, 2))
    changes = 100 * (accuracies[:, 1] - accuracies[:, 0])
    margin = 12.706 * changes.std(ddof=1) / 2**0.5  # Student's t for two seeds
    [row] = [line for line in table.splitlines() if line.startswith(" network dropout=0.5 ")]
    assert f" {gaps[:, 1].mean():.2f} ± " in row
    assert list(map(float, row.split()[-3::2])) == pytest.approx([changes.mean(), margin], abs=0.01)
    assert {path.name for path in outcome.folder.glob("*.png")} == {"curves.png", "sweep.png"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"vary": ("activation", "1", "2")}, "takes relu, tanh, sigmoid, elu"),
        ({"vary": ("steps", "1.5", "2")}, "whole numbers"),
        ({"vary": ("dropout", "0.5", "0.50")}, "different values"),
        ({"vary": ("dropout", "0", "2")}, "--dropout must be"),
        ({"vary": ("samples", "1000", "50")}, "more than the 50 training examples"),
        ({"seeds": 0}, "--seeds must be"),
        ({"layers": (10**5, 10**5)}, "too large"),
        ({"layers": (), "dropout": 0.5}, "need a hidden layer"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(change, cause, options, tmp_path):
    with pytest.raises(UserError, match=cause):
        run_with(replace(options, **change), explore.arms)
    assert not list(tmp_path.iterdir())


def test_a_diverging_arm_costs_the_others_nothing(options, tmp_path, capsys):
    def arms(options):
        [sound] = explore.arms(options)
        return [replace(sound, name="wild", optimizer=tf.train.AdamOptimizer(1e30)), sound]

    with pytest.raises(UserError, match="NaN or infinite in wild by step"):
        run_with(options, arms)
    [folder] = tmp_path.glob("*/*")
    sound, wild = map(results.read, results.find(folder))
    assert (sound.complete, wild.complete, wild.test_accuracy) == (True, False, None)
    table = capsys.readouterr().out.partition("gap (points)")[2]
    assert f"{sound.test_accuracy:.2%}" in table
    assert "wild (diverged by step" in table
    assert {path.name for path in folder.glob("*.png")} == {"curves.png", "mistakes.png"}


def test_the_validation_set_is_never_called_test(options, capsys):
    folder = run_with(replace(options, validate=True, early_stopping=True), explore.arms).folder
    printed = capsys.readouterr().out.partition("Figure:")[0]
    assert "validation accuracy" in printed
    assert "test" not in printed
    assert {path.name for path in folder.glob("network/*/")} == {"train", "validation"}


def test_tuples_and_paths_are_options_like_any_other(tmp_path):
    @dataclass(frozen=True, kw_only=True)
    class Options(explore.Options):
        notes: Path = Path("a/b")

    options = Options(layers=(3, 4), steps=1, logdir=tmp_path)
    [path] = results.find(run_with(options, explore.arms).folder)
    assert results.read(path).options == options.settled().settings()
    assert json.loads(path.read_text())["options"]["layers"] == [3, 4]


@pytest.mark.full
def test_colour_images_train_with_everything_on(options, digits, tmp_path):
    for number, (image, label) in enumerate(zip(*digits[:2], strict=True)):
        path = tmp_path / "photos" / ("单数 $x^$" if label % 2 else "even") / f"{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.dstack([image, image // 2, 0 * image])[:, 2:]).save(path)
    everything = replace(
        options,
        data_dir=tmp_path / "photos",
        conv=(8, 8),
        batch_norm=True,
        augment=True,
        optimizer="adam",
        learning_rate=0.01,
        steps=100,
        evaluate_every=100,
    )
    outcome = run_with(everything, explore.arms)
    assert outcome.weights["network"]["conv1/weights"].shape == (3, 3, 3, 8)
    assert outcome.results["network"].test_accuracy > 0.75  # it learns: a guess gets half
    assert len(list(outcome.folder.glob("*.png"))) == 3


@pytest.mark.full
def test_the_lab_notebook_runs_and_its_kernel_outlives_errors(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    notebook = nbformat.read(ROOT / "docs" / "lab.ipynb", as_version=4)
    own_cells = len(notebook.cells)
    script = ROOT / "tf1_scripts" / "explore.py"
    for source in f"%run '{script}' --steps 0", f"%run '{script}' --learning-rate 1e30", "6 * 7":
        notebook.cells.append(nbformat.v4.new_code_cell(source))
    NotebookClient(notebook, allow_errors=True).execute(cwd=tmp_path)

    outputs = [output for cell in notebook.cells[:own_cells] for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.output_type == "error"]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
    refused, diverged, alive = (str(cell.outputs) for cell in notebook.cells[own_cells:])
    assert "--steps must be" in refused
    assert "NaN or infinite" in diverged
    assert "42" in alive
