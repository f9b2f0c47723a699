"""The scripts as users run them: in a process of their own, from another folder."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest

from compat.v1 import tf
from tf1_scripts.report import plan


def strict_json(path):
    return json.loads(path.read_text(), parse_constant=pytest.fail)


def eventually(attempt):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := attempt():
                return found
        time.sleep(0.2)
    pytest.fail("waited two minutes")


@contextmanager
def started(line, **keywords):
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **keywords
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def tensorboard(logdir):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def get(route, **query):
        with urlopen(f"http://127.0.0.1:{port}/data/plugin/{route}?{urlencode(query)}") as reply:
            return reply.read().decode()

    flags = ["--logdir", logdir, "--host=127.0.0.1", f"--port={port}", "--reload_interval=1"]
    with started([sys.executable, "-m", "tensorboard.main", *flags]):
        yield get


@pytest.fixture(scope="module")
def finished(run_script, tmp_path_factory):
    folder = tmp_path_factory.mktemp("工作 folder")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONIOENCODING", "cp1252")  # as in a pipe on Windows
        flags = ["--steps", 250, "--baseline", "--save", "--logdir", folder / "logs"]
        done = run_script(folder, "overfit_small_sample", *flags, forked=False)
    [run] = (folder / "logs" / "overfit_small_sample").iterdir()
    return done, run


def test_a_run_is_quiet_and_ends_with_its_figures_and_folder(finished):
    done, run = finished
    assert (done.returncode, done.stderr) == (0, "")
    result = strict_json(run / "small_sample" / "result.json")
    assert (result["format"], result["complete"], result["data"]["name"]) == (2, True, "MNIST")
    assert result["history"]["test"]["step"] == [100, 200, 250]
    train, test = result["train_accuracy"], result["test_accuracy"]
    assert re.search(
        rf"small_sample[ |]+{train:.2%}[ |]+{test:.2%}[ |]+{100 * (train - test):.2f}", done.stdout
    )
    assert f"{run.name}{os.sep}curves.png" in done.stdout
    assert not re.search("[\r\x1b]", done.stdout)
    assert run.name.endswith("_steps=250_baseline")
    for figure in "curves.png", "mistakes.png":
        assert (run / figure).read_bytes().startswith(b"\x89PNG")
    assert tf.train.load_variable(str(run / "all_data"), "hidden4/weights").shape == (300, 300)


def test_the_docs_five_lines_predict_an_image(finished, capsys):
    page = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")
    [code] = [block for block in page.split("```") if "import_meta_graph(" in block]
    with tf.Graph().as_default():
        exec(code.removeprefix("python"), {"checkpoint": str(finished[1] / "all_data/model.ckpt")})
    assert capsys.readouterr().out == "7\n"


def test_tensorboard_serves_what_was_measured(finished):
    _, run = finished
    history = strict_json(run / "small_sample" / "result.json")["history"]
    with tensorboard(run / "small_sample") as get:

        def scalars(split, tag, count):
            points = json.loads(get("scalars/scalars", run=split, tag=f"curves/{tag}"))
            return len(points) == count and [value for _time, _step, value in points]

        train, test = (eventually(lambda s=s: scalars(s, "accuracy", 3)) for s in ("train", "test"))
        assert train == pytest.approx(history["train"]["accuracy"])
        assert test == pytest.approx(history["test"]["accuracy"])
        assert scalars("test", "gap", 3)[-1] == pytest.approx(
            100 * (train[-1] - test[-1]), abs=1e-3
        )
        assert scalars("test", "loss", 3) == pytest.approx(history["test"]["loss"])
        assert scalars("train", "loss", 250)
        assert "weights/hidden1/weights" in get("histograms/tags")
        assert "learning_rate: 0.01" in get("text/text", run="train", tag="options")
        assert 'name: "hidden2/MatMul"' in get("graphs/graph", run="train")


@pytest.mark.full
def test_curves_grow_during_a_run_and_ctrl_c_keeps_them(command, tmp_path):
    line = command(
        "overfit_small_sample", "--steps", 10**7, "--save", "--logdir", tmp_path, forked=True
    )
    with started(line) as process, tensorboard(tmp_path) as get:
        eventually(lambda: "curves/gap" in get("scalars/tags"))
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "Stopped.\n")
    assert "incomplete" in output
    result = strict_json(next(tmp_path.glob("*/*/*/result.json")))
    assert not result["complete"]
    assert result["test_accuracy"] in result["history"]["test"]["accuracy"]
    [arm] = tmp_path.glob("*/*/small_sample")
    assert tf.train.load_variable(str(arm), "global_step") == result["step"]


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_full_disk_gets_one_line_and_leaves_no_cut_file(command, tmp_path):
    import resource

    done = subprocess.run(
        command("polynomial", "--steps", 5, "--arms", "degree_1"),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert done.returncode == 1
    assert re.fullmatch("error: cannot write .*events.*\n", done.stderr)
    assert not strict_json(next(tmp_path.glob("logs/*/*/*/result.json")))["complete"]


@pytest.mark.full
def test_nan_is_never_a_result(run_script, tmp_path):
    done = run_script(tmp_path, "overfit_small_sample", "--learning-rate", 1e20)
    assert done.returncode == 1
    assert re.fullmatch("error: .*NaN.*\n", done.stderr)
    result = strict_json(next(tmp_path.glob("logs/*/*/*/result.json")))
    assert (result["complete"], result["test_accuracy"]) == (False, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--steps 0", "--steps must be"),
        ("--learning-rate nan", "--learning-rate must be"),
        ("--dropout 1.5", "--dropout must be"),
        ("--samples 60000", "--samples must be from 1 to 55,000"),
        ("--batch-size 1001", "more than the 1,000 training examples"),
        ("--arms nope", "there are small_sample"),
        ("--data-dir absent", "does not exist"),
        ("--logdir file/logs", "cannot write logs"),
    ],
)
def test_bad_input_gets_one_line_before_any_training(arguments, cause, run_script, tmp_path):
    (tmp_path / "file").touch()
    done = run_script(tmp_path, "overfit_small_sample", *arguments.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(f"error: .*{cause}.*\n", done.stderr)
    assert not (tmp_path / "logs").exists()


@pytest.mark.parametrize("script", [*plan.scripts(), "reproduce", "remedy", "explore", "compare"])
def test_help_loads_nothing_heavy(script, command):
    python, *line = command(script, "--help")
    done = subprocess.run([python, "-X", "importtime", *line], capture_output=True, text=True)
    assert "--logdir" in done.stdout
    assert not re.search(" tensorflow|matplotlib|scipy", done.stderr)


@pytest.mark.full
def test_another_set_gives_its_own_sizes_and_classes(run_script, write_set, digits, tmp_path):
    letters = [2 * a + 1 if a.ndim == 1 else a[:, 4:24] for a in digits]
    write_set(
        tmp_path / "data", letters, lambda name: "emnist-letters-" + name.replace("t10k", "test")
    )
    done = run_script(tmp_path, "overfit_swap", "--data-dir", "data", "--epochs", 1, "--save")
    assert (
        "train = trained on: 200 images of the t10k file (your images, 10 classes)" in done.stdout
    )
    assert "article" not in done.stdout
    [arm] = tmp_path.glob("logs/*/*/swapped")
    shapes = dict(tf.train.list_variables(str(arm)))
    assert (shapes["hidden1/weights"], shapes["logits/biases"]) == ([20 * 28, 1000], [10])
