"""From a user's file to predictions: explore.py, --save and predict.py."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn import datasets

from compat.errors import UserError
from tf1_scripts import explore, predict
from tf1_scripts.lab import splits
from tf1_scripts.lab.output import results
from tf1_scripts.lab.run import run_with

SAVED_BY_0_2 = Path(__file__).with_name("saved_by_0_2.zip")


def trained(folder, **given):
    options = explore.Options(**{"logdir": folder, "save": True} | given)
    outcome = run_with(options, explore.arms)
    return outcome.folder, outcome.results["network"], splits.load(options)


@pytest.fixture
def ask(tmp_path):
    def ask(network, examples, **given):
        if isinstance(examples, pd.DataFrame):
            examples.to_csv(examples := tmp_path / "new.csv", index=False)
        target = tmp_path / "answers.csv"
        predict.main(predict.Options(network=network, examples=examples, csv=target, **given))
        return pd.read_csv(target, dtype={"prediction": str}, encoding="utf-8-sig")

    return ask


@pytest.fixture(scope="module")
def patients(tmp_path_factory):
    """The diabetes set with words and empty cells, and a regression that was trained on it."""
    folder = tmp_path_factory.mktemp("patients")
    table = datasets.load_diabetes(as_frame=True, scaled=False).frame
    table = table.assign(sex=table["sex"].map({1: "f", 2: "M"}), id=range(len(table)))
    table.loc[::9, "bp"] = np.nan
    table.to_csv(folder / "a.csv", index=False)
    return table, *trained(folder, data_dir=folder / "a.csv", regression=True, layers=(30,))


def test_predictions_on_the_held_out_rows_give_the_runs_own_score(patients, ask):
    table, folder, result, data = patients
    test = table.iloc[data.test]
    answers = ask(folder, test.iloc[:, ::-1])
    assert list(answers) == ["row", "id", "target", "prediction"]
    errors = answers["prediction"].astype(float) - test["target"].to_numpy()
    assert np.mean(errors**2) == pytest.approx(result.test_loss, rel=1e-4)
    assert result.extras["test_RMSE"] == pytest.approx(result.test_loss**0.5)
    assert result.extras["test_R2"] > 0.2  # the mean would get 0, and a straight line about 0.45
    alone = ask(folder / "network" / "model.ckpt", test[:1].drop(columns="target"))
    assert float(alone["prediction"][0]) == pytest.approx(float(answers["prediction"][0]), rel=1e-5)


def test_large_amounts_are_printed_in_full(capsys):
    predict.show(pd.DataFrame({"prediction": [1_095_478.5, 0.00025]}), classes=0)
    assert capsys.readouterr().out.split() == ["prediction", "1095480", "0.00025"]


@pytest.mark.full
def test_with_no_hidden_layer_the_defaults_reach_least_squares(patients, tmp_path):
    given = {"data_dir": patients[1].parents[1] / "a.csv", "regression": True, "layers": ()}
    _, result, data = trained(tmp_path, **given)
    x = data.fit(data.train).inputs(data.inputs, data.train).astype(float)
    y = data.targets[data.train]
    best = np.mean((x @ np.linalg.lstsq(x, y)[0] - y) ** 2)  # the inputs for sex add up to 1
    assert result.train_loss < 1.05 * best  # six seeds: to 1.011; at a tenth the rate, from 1.12


@pytest.mark.full
def test_no_gain_is_given_over_other_points(tmp_path, capsys):
    grid = [("noise", "0.1", "0.5"), ("l2", "0", "0.1")]
    options = explore.Options(data_dir=Path("moons"), layers=(), steps=1, logdir=tmp_path)
    run_with(replace(options, vary=grid), explore.arms)
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith(" network")]
    assert ["control" in row for row in rows] == [True, False, True, False]


def test_what_training_never_showed_is_said_and_text_stays_text(patients, ask, capsys):
    table, folder, *_ = patients
    answers = ask(folder, table[:2].assign(sex=["x", "M "], bmi=[25, 25_000], id=["=1+1", "-3"]))
    said = capsys.readouterr().out
    assert "in 1 row, sex holds 'x'" in said
    assert "in 1 row, bmi holds values far outside" in said
    assert answers["id"].tolist() == ["'=1+1", "-3"]


def test_what_cannot_be_predicted_gets_one_line(patients, ask, tmp_path):
    table, folder, *_ = patients
    with pytest.raises(UserError, match="lacks bmi, which the network needs"):
        ask(folder, table.drop(columns="bmi"))
    with pytest.raises(UserError, match=r"new\.csv:2: bmi holds 'high'"):
        ask(folder, table.assign(bmi="high"))
    with pytest.raises(UserError, match="is not a table"):
        ask(folder, tmp_path)
    with pytest.raises(UserError, match="no saved network"):
        ask(tmp_path, table)
    ask(folder, table)
    with pytest.raises(UserError, match="would overwrite"):
        ask(folder, tmp_path / "answers.csv")
    for number, file in enumerate(sorted(folder.glob("network/model.*"))):
        copy = shutil.copytree(file.parent, tmp_path / str(number))
        (copy / file.name).write_bytes(file.read_bytes()[:100])
        with pytest.raises(UserError, match="is damaged"):
            ask(copy, table)
    (copy / "model.json").unlink()
    with pytest.raises(UserError, match=r"model\.json: is missing"):
        ask(copy, table)


def test_images_of_any_size_and_depth_get_the_users_class_names(digits, ask, tmp_path):
    names = np.array(["1.10", "猫", "4e01"])[digits[1] % 3]
    for number, (image, name) in enumerate(zip(digits[0][:150], names, strict=False)):
        (tmp_path / "set" / name).mkdir(parents=True, exist_ok=True)
        Image.fromarray(image.astype("u2") * 4).save(tmp_path / f"set/{name}/{number}.png")
    folder, result, data = trained(tmp_path, data_dir=tmp_path / "set", layers=(), steps=100)
    answers = ask(folder, tmp_path / "set")
    answers = answers.set_axis([int(Path(file).stem) for file in answers["file"]]).sort_index()
    each = answers.filter(like="P(")
    assert list(each) == ["P(1.10)", "P(4e01)", "P(猫)"]
    truth = each.to_numpy()[data.test, data.targets[data.test]]
    assert -np.log(truth).mean() == pytest.approx(result.test_loss, rel=1e-4)
    right = answers["prediction"].to_numpy()[data.test] == names[data.test]
    assert right.mean() == pytest.approx(result.test_accuracy)

    Image.fromarray(digits[0][0]).convert("RGB").resize((84, 84)).save(tmp_path / "large.png")
    pixels = pd.DataFrame(digits[0][:1].reshape(1, -1)).add_prefix("pixel")
    for other in tmp_path / "large.png", pixels, pixels // 15:
        assert ask(folder, other)[list(each)].values == pytest.approx(each.values[:1], abs=0.03)


def test_networks_that_release_0_2_saved_still_answer(ask, digits, tmp_path):
    shutil.unpack_archive(SAVED_BY_0_2, tmp_path)
    np.savez(tmp_path / "new.npz", x=digits[2][:, ::4, ::4])
    answers = ask(tmp_path / "network", tmp_path / "new.npz")
    result = results.read(tmp_path / "network" / "result.json")
    assert np.mean(answers["prediction"].astype(int) == digits[3]) == result.test_accuracy
    # Of a public set, the scale of the pixels is known though it was not saved.
    stored = json.loads((path := tmp_path / "network" / "result.json").read_bytes())
    path.write_text(json.dumps(stored | {"data": stored["data"] | {"name": "MNIST"}}))
    image = digits[2][:, ::4, ::4]
    first = (image.max((1, 2)) == 255).argmax()
    Image.fromarray(image[first].astype("u2") * 4).save(tmp_path / "ten_bits.png")
    deep = ask(tmp_path / "network", tmp_path / "ten_bits.png")
    assert deep["probability"][0] == pytest.approx(answers["probability"][first], rel=1e-4)
    line = ask(tmp_path / "degree_1", pd.DataFrame({"x": [-1, 0, 1]}))["prediction"].astype(float)
    assert line[2] - line[1] == pytest.approx(line[1] - line[0]) != 0


@pytest.mark.full
def test_folds_are_averaged_and_paired_and_two_features_are_drawn(tmp_path, capsys):
    options = explore.Options(data_dir=Path("moons"), folds=2, steps=100, logdir=tmp_path)
    outcome = run_with(replace(options, vary=[("layers", "none", "50")]), explore.arms)
    accuracies = np.reshape([r.test_accuracy for r in outcome.results.values()], (2, 2))
    said = capsys.readouterr().out
    [row] = [line for line in said.splitlines() if line.startswith(" network layers=50 ")]
    assert f"{accuracies[:, 1].mean():.2%} ± " in row
    assert float(row.split()[-3]) == pytest.approx(100 * np.diff(accuracies).mean(), abs=0.01)
    assert said.startswith("Read 2,150 rows of 2 features from moons")
    assert (outcome.folder / "boundary.png").exists()


@pytest.mark.full
def test_one_feature_gets_its_fitted_curve(tmp_path):
    x = np.linspace(0, 600, 60)
    np.savez(tmp_path / "a.npz", x=x, y=1e6 + 5e4 * np.sin(x / 200))
    folder, result, _ = trained(tmp_path, data_dir=tmp_path / "a.npz", regression=True)
    assert (folder / "fits.png").exists()
    assert result.extras["test_R2"] > 0.5  # the best straight line gets 0


@pytest.mark.full
@pytest.mark.parametrize("name", ["moons", "spiral"])
def test_a_toy_set_overfits_by_default(name, tmp_path):
    assert trained(tmp_path, data_dir=Path(name))[1].gap > 5


@pytest.mark.full
@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_full_disk_gets_one_line_and_leaves_no_half(patients, command, tmp_path):
    import resource

    def with_room(size, *line):
        done = subprocess.run(
            command(*line),
            cwd=tmp_path,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        )
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
        return done.stderr

    table = patients[1].parents[1] / "a.csv"
    assert "cannot write b.csv" in with_room(3000, "predict", patients[1], table, "--csv", "b.csv")
    assert not list(tmp_path.iterdir())
    flags = "--data-dir", table, "--regression", "--steps", 1, "--save"
    assert "model.ckpt" in with_room(200_000, "explore", *flags)
    assert not list(tmp_path.rglob("model.*"))
