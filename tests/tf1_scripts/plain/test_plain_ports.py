"""The plain ports: their gaps, their outputs, and that the fast scripts train the same way."""

import runpy
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from compat.v1 import tf
from tf1_scripts.lab import layers
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.train import seeds
from tf1_scripts.lab.train.schedule import Schedule
from tf1_scripts.report import plan

PLAIN = Path(__file__).parents[3] / "tf1_scripts" / "plain"
STEPS = 5  # few, since at article A's rate a difference in rounding soon grows


@pytest.fixture
def run_plain(tmp_path, monkeypatch):
    """Runs a port in this process, and returns its globals."""

    def run(script, *arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [script, *arguments])
        with tf.Graph().as_default():
            return runpy.run_path(str(PLAIN / f"{script}.py"), run_name="__main__")

    return run


def curve(folder, name, tag):
    [file] = Path(folder, name).iterdir()
    values = (v for event in tf.train.summary_iterator(str(file)) for v in event.summary.value)
    return [value.simple_value for value in values if value.tag == f"curves/{tag}"]


def final_gap(folder):
    return 100 * (curve(folder, "train", "accuracy")[-1] - curve(folder, "test", "accuracy")[-1])


# Each comment gives the mean and standard deviation over the fast script's five stored seeds, at
# the length trained here. A threshold lies about four deviations or more from the mean.


@pytest.mark.full  # without it, the last test here holds each port to its fast script
def test_the_swapped_tanh_network_fits_its_data_and_leaves_a_gap(run_plain, capsys):
    folder = run_plain("tanh_mlp", "--swap", "--epochs", "4")["folder"]
    assert curve(folder, "train", "accuracy")[-1] > 0.99  # 99.75%, 0.15
    assert 5.1 < final_gap(folder) < 6.5  # 5.80, 0.17
    assert f"test accuracy {curve(folder, 'test', 'accuracy')[-1]:.2%}" in capsys.readouterr().out
    assert tf.train.load_variable(folder, "hidden2/weights").shape == (1000, 2000)


@pytest.mark.full
def test_dropout_slows_fitting_and_leaves_a_gap(run_plain):
    folder = run_plain("dropout", "--swap", "--epochs", "4")["folder"]
    assert curve(folder, "train", "loss")[-1] > 0.025  # 0.062, 0.008; without dropout 0.011, 0.003
    assert 3.7 < final_gap(folder) < 6.1  # 4.93, 0.29


@pytest.mark.full
def test_on_1000_images_the_test_loss_falls_then_rises(run_plain):
    folder = run_plain("relu_small_sample", "--steps", "2000")["folder"]
    losses = curve(folder, "test", "loss")
    assert losses[0] > min(losses) < losses[-1] / 1.07  # the last is 1.14 times the lowest, 0.015
    assert 9 < final_gap(folder) < 12.7  # 10.9, 0.44
    assert len(curve(folder, "train", "loss")) == 2000


class Enough(Exception):
    pass


def with_the_fast_scripts_masks(step):
    """A tf.nn.dropout that drops the units that lab.layers.dropout does at that step."""
    names = iter(["dropout1", "dropout2"])

    def dropout(activations, rate):
        name = next(names)

        @tf.function(jit_compile=True, autograph=False)
        def dropped(activations, rate, step):
            def uniform(shape, name):  # as XLA's loop draws them
                key = [seeds.derive(0, name), step]
                return tf.random.stateless_uniform(shape, tf.stack(key), alg="threefry")

            context = SimpleNamespace(training=True, uniform=uniform)
            return layers.dropout(activations, rate, context, name=name)

        return dropped(activations, rate, step())

    return dropout


@pytest.mark.parametrize(
    ("plain", "fast", "settings", "adam"),
    [
        ("tanh_mlp", "overfit_full", {"epochs": 1}, False),
        pytest.param("tanh_mlp", "overfit_full", {"epochs": 1}, True, marks=pytest.mark.full),
        ("dropout", "overfit_dropout", {"epochs": 1}, False),
        ("relu_small_sample", "overfit_small_sample", {"steps": STEPS}, False),
    ],
    ids=["sgd", "adam", "dropout", "adagrad"],
)
def test_from_the_same_weights_and_batches_both_end_on_the_same_weights(
    plain, fast, settings, adam, run_plain, final, monkeypatch
):
    if adam:  # its epsilon keeps the rounding of a gradient near zero from deciding a step
        adam_instead = lambda _: tf.train.AdamOptimizer(0.001, epsilon=1e-4)  # noqa: E731
        monkeypatch.setattr(tf.train, "GradientDescentOptimizer", adam_instead)
    options = plan.options_type(fast)(**settings)
    [arm] = plan.module(fast).arms(options)
    arm = replace(arm, train=arm.train[: 100 * STEPS], test=arm.test[:100])
    with tf.Graph().as_default(), tf.Session() as session:
        tf.set_random_seed(options.seed)
        arm.network(tf.zeros([1, 784]), Context(False, 10, options.seed, 0))
        session.run(tf.global_variables_initializer())
        initial = session.run({v.op.name: v for v in tf.trainable_variables()})

    batches, ended, steps = [], {}, []
    plain_run = tf.Session.run

    def watched_run(session, fetches, feed_dict=None):
        variables = {variable.op.name: variable for variable in tf.trainable_variables()}
        if not feed_dict:
            plain_run(session, fetches)
            for name, variable in variables.items():
                plain_run(session, variable.assign(initial[name]))
            return None
        result = plain_run(session, fetches, feed_dict | dict.fromkeys(steps, len(batches)))
        batches.append({placeholder.op.name: value for placeholder, value in feed_dict.items()})
        if len(batches) == STEPS:
            ended.update(plain_run(session, variables))
            raise Enough
        return result

    def step():
        steps.append(tf.placeholder(tf.int32, []))
        return steps[-1]

    with monkeypatch.context() as patch, pytest.raises(Enough):
        patch.setattr(tf.Session, "run", watched_run)
        patch.setattr(tf.nn, "dropout", with_the_fast_scripts_masks(step))
        run_plain(plain)

    pixels, labels = (np.concatenate([b[name] for b in batches]) for name in ("input", "labels"))
    as_fed = replace(
        arm.train,
        inputs=np.rint(255 * pixels).astype(np.uint8).reshape(-1, 28, 28),
        targets=labels.argmax(1).astype(np.int32),
    )
    monkeypatch.setattr(
        Schedule, "batches", lambda *_: iter(np.arange(100 * STEPS).reshape(-1, 100))
    )
    fast_weights = final(replace(arm, train=as_fed), options).weights

    assert fast_weights.keys() == ended.keys()
    for name, weights in ended.items():
        # Rounding stays far below this share of the way; another rate, mask or batch far above.
        way = np.linalg.norm(weights - initial[name])
        assert np.linalg.norm(fast_weights[name] - weights) < 0.005 * way
