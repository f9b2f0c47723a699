"""How much capacity is enough? Polynomials through 20 noisy points of a cubic. (Article C)

    python tf1_scripts/polynomial.py

Test error is U-shaped in the degree: a line underfits, and degree 15 chases the noise. An L1
penalty on that same degree 15 sets more and more of its high coefficients to exactly zero.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.data.examples import Examples, Source, fingerprint
from tf1_scripts.lab.layers import dense
from tf1_scripts.lab.model.objectives import SQUARED_ERROR
from tf1_scripts.lab.options import StepOptions
from tf1_scripts.lab.run import Outcome, run
from tf1_scripts.lab.train.measurements import Weights
from tf1_scripts.lab.train.seeds import generator

# Chebyshev polynomials span the same curves as 1, x, x^2, ..., but descent converges on them.
CUBIC = (0.0, 0.5, -0.5, 0.8)
NOISE = 0.3
POINTS = 20
DEGREES = (1, 2, 3, 5, 9, 12, 15)
PENALTIES = (0.001, 0.01, 0.1, 0.3)


@dataclass(frozen=True, kw_only=True)
class Options(StepOptions):
    learning_rate: float = 0.3
    batch_size: int = POINTS
    steps: int = 10_000
    evaluate_every: int = 250


def points(name: str, count: int, seed: int) -> Examples:
    x = np.linspace(-1, 1, count, dtype=np.float32)
    y = chebyshev.chebval(x, CUBIC) + generator(seed, name).normal(0, NOISE, count)
    source = Source("a cubic with noise", fingerprint(np.array([*CUBIC, NOISE])))
    return Examples(x[:, None], y.astype(np.float32), 1, source, "points")


def model(x: tf.Tensor, context: Context, *, degree: int) -> tf.Tensor:
    terms = [tf.ones_like(x), x]
    while len(terms) <= degree:
        terms.append(2 * x * terms[-1] - terms[-2])
    features = tf.concat(terms[1:], axis=1)  # [batch, degree]; the bias is the constant term
    return dense(features, context.outputs, weights=tf.zeros_initializer(), name="polynomial")


def coefficients(weights: Weights) -> NDArray[np.float32]:
    return np.append(weights["polynomial/biases"], weights["polynomial/weights"])


def high_terms(weights: Weights) -> dict[str, float]:
    high = coefficients(weights)[len(CUBIC) :]
    return {"high_terms_zero_share": float(np.mean(high == 0))} if len(high) else {}


def arms(options: Options) -> list[Arm]:
    if options.data_dir:
        raise UserError("--data-dir: this experiment makes its own points")

    def arm(name: str, degree: int, penalty: float, point: Point) -> Arm:
        return Arm(
            name,
            partial(model, degree=degree),
            # After each step it moves every coefficient towards zero, and stops there.
            tf.train.ProximalGradientDescentOptimizer(options.learning_rate, penalty),
            train=points("train", POINTS, options.seed),
            test=points("test", 1000, options.seed),
            other_sets={"validation": points("validation", 100, options.seed)},
            objective=SQUARED_ERROR,
            point=point,
            inspect=high_terms,
        )

    return [arm(f"degree_{d}", d, 0.0, Point("degree", d)) for d in DEGREES] + [
        arm(f"l1_{p}", DEGREES[-1], p, Point("L1 penalty at degree 15", p)) for p in PENALTIES
    ]


def conclude(options: Options, outcome: Outcome) -> str:
    from tf1_scripts.lab.output import plots

    train, x = points("train", POINTS, options.seed), np.linspace(-1, 1, 400)
    fits = {arm: chebyshev.chebval(x, coefficients(w)) for arm, w in outcome.weights.items()}
    figure = plots.fits(train, x, chebyshev.chebval(x, CUBIC), fits)
    return f"Fitted curves: {plots.save(figure, outcome.folder / 'fits.png')}"


if __name__ == "__main__":
    run(Options, arms, conclude)
