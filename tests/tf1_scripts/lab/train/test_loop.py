from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import log_softmax

from compat.v1 import tf
from tf1_scripts import imdb_capacity, overfit_small_sample
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.layers import dense, dropout
from tf1_scripts.lab.model.objectives import SIGMOID
from tf1_scripts.lab.options import EpochOptions, StepOptions
from tf1_scripts.lab.train import loops
from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Diverged, Measurement


def smooth_network(pixels, context):
    # tanh: at a ReLU's corner, a difference in rounding becomes a difference in gradient.
    return dense(tf.nn.tanh(dense(pixels, 50, name="hidden1")), context.outputs, name="logits")


def logits_in_numpy(weights, pixels, activation):
    hidden = pixels.reshape(len(pixels), -1) / 255
    for layer in range(1, len(weights) // 2):
        hidden = activation(
            hidden @ weights[f"hidden{layer}/weights"] + weights[f"hidden{layer}/biases"]
        )
    return hidden @ weights["logits/weights"] + weights["logits/biases"]


@pytest.fixture
def arm(mnist):
    # Sizes that neither a batch nor a call divides, so that padding is in play.
    sgd = tf.train.GradientDescentOptimizer(0.2)
    return Arm("arm", smooth_network, sgd, train=mnist.train[:10_230], test=mnist.test[:5720])


def test_every_measurement_scores_its_own_weights_on_the_whole_of_each_set(arm):
    events = train(arm, EpochOptions(learning_rate=0.2, epochs=3))
    measurements = [event for event in events if isinstance(event, Measurement)]
    assert [measurement.step for measurement in measurements] == [103, 206, 309]
    for measurement in measurements:
        for name, examples in ("train", arm.train), ("test", arm.test):
            logits = logits_in_numpy(measurement.weights, examples.inputs, np.tanh)
            loss = -log_softmax(logits, 1)[np.arange(len(examples)), examples.targets].mean()
            accuracy = np.mean(logits.argmax(1) == examples.targets)
            assert measurement.scores[name].loss == pytest.approx(loss, rel=1e-4)
            assert measurement.scores[name].accuracy == pytest.approx(accuracy, abs=2e-4)  # a tie
        classes, confidences, _ = measurement.guesses
        assert np.sum(classes != logits.argmax(1)) <= 1
        np.testing.assert_allclose(confidences, np.exp(log_softmax(logits, 1).max(1)), atol=1e-4)


def test_an_epochs_short_last_batch_counts_only_its_own_examples(arm, final):
    """Every example is the same, so a batch of any size must take the same step."""
    options = EpochOptions(learning_rate=0.01, epochs=1)
    slow = replace(arm, optimizer=tf.train.GradientDescentOptimizer(0.01))
    short, whole = (
        final(replace(slow, train=arm.train[np.zeros(count, int)]), options).weights
        for count in (130, 200)
    )
    np.testing.assert_allclose(short["logits/weights"], whole["logits/weights"], atol=1e-6)


def test_dropout_and_the_penalty_are_off_at_evaluation(arm, final):
    remedied = replace(
        arm,
        network=partial(overfit_small_sample.network, rate=0.5),
        penalty=lambda m: 1e-3 * tf.nn.l2_loss(m),
    )
    result = final(remedied, StepOptions(learning_rate=0.2, steps=30))
    logits = logits_in_numpy(result.weights, arm.test.inputs, lambda x: np.maximum(x, 0))
    loss = -log_softmax(logits, 1)[np.arange(len(arm.test)), arm.test.targets].mean()
    assert result.scores["test"].loss == pytest.approx(loss, rel=1e-4)


@pytest.mark.full
def test_a_seed_repeats_and_a_remedy_leaves_the_initial_weights_alone(arm, final):
    arm = replace(arm, train=arm.train[:500], test=arm.test[:100])

    def weights(rate, seed=0, learning_rate=0.1):
        def network(pixels, context):
            return smooth_network(dropout(pixels, rate, context, name="dropout"), context)

        sgd = tf.train.GradientDescentOptimizer(learning_rate)
        options = StepOptions(learning_rate=0.1, steps=5, seed=seed)
        return final(replace(arm, network=network, optimizer=sgd), options).weights[
            "logits/weights"
        ]

    trained = weights(0.5)
    assert np.array_equal(trained, weights(0.5))
    assert not np.array_equal(trained, weights(0.5, seed=1))
    assert not np.array_equal(trained, weights(0))
    assert np.array_equal(weights(0.5, learning_rate=0), weights(0, learning_rate=0))


def test_nan_stops_the_run(arm):
    wild = replace(
        arm, network=overfit_small_sample.network, optimizer=tf.train.GradientDescentOptimizer(1e9)
    )
    *_, last = train(wild, EpochOptions(learning_rate=1e9, epochs=1))
    assert isinstance(last, Diverged)


def test_early_stopping_ends_on_the_best_validation_weights(arm, mnist):
    stopping = replace(
        arm,
        optimizer=tf.train.AdamOptimizer(0.01),
        train=mnist.train[:100],
        other_sets={"validation": mnist.validation},
        early_stopping=True,
    )
    options = StepOptions(learning_rate=0.01, steps=200, evaluate_every=10)
    *events, finished = train(stopping, options)
    measurements = [event for event in events if isinstance(event, Measurement)]
    best = min(measurements, key=lambda measurement: measurement.scores["validation"].loss)
    assert finished.final is best
    assert best.step < 200


def test_averaging_reports_the_moving_average(arm, final):
    arm = replace(arm, train=arm.train[:500], test=arm.test[:100])
    options = StepOptions(learning_rate=0.2, steps=12, evaluate_every=1)
    path = [e.weights["logits/biases"] for e in train(arm, options) if isinstance(e, Measurement)]
    average = np.zeros(10)
    for step, biases in enumerate(path, 1):
        decay = min(0.5, (1 + step) / (10 + step))  # ExponentialMovingAverage's warm-up
        average = decay * average + (1 - decay) * biases
    averaged = final(replace(arm, averaging=0.5), options).weights["logits/biases"]
    np.testing.assert_allclose(averaged, average, atol=1e-5)


def test_sparse_and_dense_input_give_the_same_updates(mnist, final):
    sample = mnist.train[:700]
    ink = sample.inputs.reshape(700, -1) > 200
    ink[5] = False  # a review with no known word
    as_dense = replace(sample, inputs=ink.astype(np.float32), targets=sample.targets % 2, outputs=1)
    options = EpochOptions(learning_rate=0.5, epochs=2, batch_size=512)
    dense_result, sparse_result = (
        final(
            Arm(
                "arm",
                partial(imdb_capacity.network, units=16),
                tf.train.GradientDescentOptimizer(0.5),
                train=examples,
                test=examples[:300],
                objective=SIGMOID,
            ),
            options,
        )
        for examples in (as_dense, replace(as_dense, inputs=csr_array(ink)))
    )
    for name, weights in dense_result.weights.items():
        np.testing.assert_allclose(sparse_result.weights[name], weights, atol=1e-5)
    assert sparse_result.scores["test"] == pytest.approx(dense_result.scores["test"], rel=1e-4)


def test_bfloat16_is_close_to_float32_and_not_the_same(arm, final):
    exact, rough = (
        final(arm, EpochOptions(learning_rate=0.2, epochs=1, precision=precision))
        .scores["test"]
        .loss
        for precision in ("float32", "bfloat16")
    )
    assert rough != exact
    assert rough == pytest.approx(exact, rel=0.02)  # a few times bfloat16's 2**-8


def test_arms_of_one_shape_share_their_loops_and_nothing_else(arm, final, monkeypatch):
    made = []
    build = loops.Loops.__init__
    monkeypatch.setattr(loops.Loops, "__init__", lambda *args: made.append(build(*args)))
    monkeypatch.setattr(loops, "_idle", [])

    def weights(seed, rate, learning_rate):
        def network(pixels, context):
            return smooth_network(dropout(pixels, rate, context, name="dropout"), context)

        adam = tf.train.AdamOptimizer(learning_rate)
        small = replace(arm, train=arm.train[:500], test=arm.test[:100], averaging=0.9)
        options = StepOptions(learning_rate=0.1, steps=5, seed=seed)
        return final(replace(small, network=network, optimizer=adam), options).weights

    settings = [(0, 0.2, 0.01), (1, 0.2, 0.01), (0, 0.3, 0.01), (0, 0.2, 0.02), (0, 0.2, 0.01)]
    first, *others, again = (weights(*each)["logits/weights"] for each in settings)
    assert len(made) == 1
    assert np.array_equal(first, again)
    assert not any(np.allclose(first, other, atol=1e-3) for other in others)
    loops._idle.clear()
    assert np.array_equal(weights(1, 0.2, 0.01)["logits/weights"], others[0])
