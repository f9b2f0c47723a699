"""Ask your own question: one network, built from the options.

    python tf1_scripts/explore.py --layers 300 300 --vary dropout 0 0.2 0.5 --seeds 3
    python tf1_scripts/explore.py --conv 16 32 --batch-norm --augment --optimizer adam
    python tf1_scripts/explore.py --data-dir moons --vary l2 0 0.01 0.1
    python tf1_scripts/explore.py --data-dir houses.csv --label price --regression --save
    python tf1_scripts/explore.py --data-dir wine.csv --remedy

With no options, two ReLU layers learn 1,000 images by heart and leave a gap of about ten points.
Change one thing at a time, and add --validate or --folds 5 while you are choosing among settings.
"""

import math
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts import best_recipe
from tf1_scripts.lab import splits
from tf1_scripts.lab.arm import Arm, Network
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.data import dataset, toys
from tf1_scripts.lab.layers import batch_norm, conv, dense, dropout
from tf1_scripts.lab.model.objectives import SOFTMAX, SQUARED_ERROR, PerExample, squared_error_in
from tf1_scripts.lab.options import FoldOptions, SampleOptions, require
from tf1_scripts.lab.output import provenance
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.lab.output.files import new_run_folder
from tf1_scripts.lab.run import choose, run_with
from tf1_scripts.search import cure, own_arm

USUAL_RATES = {"sgd": 0.1, "momentum": 0.02, "adagrad": 0.01, "rmsprop": 0.001, "adam": 0.001}
# These two bound each weight's step, and on a table a few weights have far to go.
SMALL_NETWORK_RATES = {"adagrad": 0.1, "adam": 0.01}
MAX_LAYERS = 100
MAX_WEIGHTS = 10**8
MAX_ACTIVATIONS = 10**6  # for one example
# Not chosen on the tables that benchmarks/tables.py scores. With fewer steps, small ones underfit.
TABLE_PASSES, FEWEST_STEPS = 100, 500


@dataclass(frozen=True, kw_only=True)
class Options(FoldOptions):
    layers: tuple[int, ...] = (300, 300)
    """The units of each dense hidden layer. With no number, there is none."""
    conv: tuple[int, ...] = ()
    """The filters of each 3x3 convolution, before the dense layers. One that has more filters
    than the one before it also halves the image's sides, and so does the first."""
    batch_norm: bool = False
    """Normalise each hidden layer before its activation."""
    activation: Literal["relu", "tanh", "sigmoid", "elu"] = "relu"
    optimizer: Literal["sgd", "momentum", "adagrad", "rmsprop", "adam"] | None = None
    """By default adagrad, or adam on a toy set."""
    learning_rate: float = 0.0
    """The optimizer's step size; 0 means 0.1, 0.02, 0.01, 0.001 and 0.001, in the order above.
    On a table, adagrad and adam get ten times that for fewer than 100 hidden units."""
    cosine: bool = False
    """Lower the learning rate to zero along half a cosine."""
    dropout: float = 0.0
    """The share of units dropped after each dense hidden layer and after the last convolution."""
    l2: float = 0.0
    """Adds l2 * sum(w^2) / 2 to the loss, for every matrix and kernel."""
    weight_decay: float = 0.0
    """After each step, shrinks every matrix and kernel by this times the learning rate."""
    smoothing: float = 0.0
    """The share of each label that is spread over all the classes."""
    augment: bool = False
    """Distort each training image anew at each step, as best_recipe.py does for handwriting."""
    early_stopping: bool = False
    """End on the weights that had the lowest loss on the validation split."""
    steps: int | None = None  # type: ignore[assignment]
    """Training steps: 5,000; 2,000 on a toy set; 100 passes over a table, within 500 to 5,000."""
    evaluate_every: int | None = None  # type: ignore[assignment]
    """Steps between evaluations: 250, or on a table or a toy set a twentieth of the steps."""
    remedy: bool = False
    """Search for the remedies that help this network on this data, and save the cured network."""

    def settled(self) -> Self:
        usual: dict[str, Any] = {"optimizer": "adagrad", "steps": SampleOptions.steps}
        every, batch_size, rates = SampleOptions.evaluate_every, self.batch_size, USUAL_RATES
        if self.data_dir:
            data = splits.load(self)
            if data.source.name in toys.NOISE:  # so that it overfits in seconds
                usual = {"optimizer": "adam", "steps": 2000}
            elif data.is_table:
                batches = math.ceil(len(data.train) / max(1, batch_size))
                usual["steps"] = min(usual["steps"], max(FEWEST_STEPS, TABLE_PASSES * batches))
                rates = rates | SMALL_NETWORK_RATES if sum(self.layers) < 100 else rates
            if data.is_table:
                every = max(1, (self.steps or usual["steps"]) // 20)
            if batch_size == SampleOptions.batch_size and (self.samples or len(data.train)) < 1000:
                batch_size = min(batch_size, splits.fewest_rows(data, self, self.early_stopping))
        usual |= {"evaluate_every": every}
        filled = {name: value for name, value in usual.items() if getattr(self, name) is None}
        rate = self.learning_rate or rates[self.optimizer or usual["optimizer"]]
        return replace(self, **filled, batch_size=batch_size, learning_rate=rate)

    def check(self) -> None:
        super().check()
        self.require("dropout", 0, 1)
        self.require("smoothing", 0, 1)
        self.require("l2", 0, 1000)
        self.require("weight_decay", 0, 1000)
        if len(self.layers) + len(self.conv) > MAX_LAYERS:
            raise UserError(f"a network may have {MAX_LAYERS} hidden layers at most")
        for name in "layers", "conv":
            for size in getattr(self, name):
                require(name, size, 1, 10**5)
        if not self.layers and not self.conv and (self.dropout or self.batch_norm):
            raise UserError("--dropout and --batch-norm need a hidden layer to act on")
        if self.regression and self.smoothing:
            raise UserError("--smoothing needs classes, and --regression has none")
        chooses = self.cosine, self.early_stopping, self.vary, self.folds, self.seeds > 1
        if self.remedy and any(chooses):
            given = "--cosine, --early-stopping, --vary, --folds and --seeds"
            raise UserError(f"--remedy chooses its own steps, folds and seeds: leave out {given}")
        if self.batch_norm and self.batch_size == 1:
            raise UserError("--batch-norm needs a --batch-size of 2 or more")


def network(pixels: tf.Tensor, context: Context, *, options: Options, of_table: bool) -> tf.Tensor:
    # He's scale suits the rectifiers, and LeCun's the rest.
    start = tf.variance_scaling_initializer(2.0 if options.activation.endswith("elu") else 1.0)
    if of_table:  # with few inputs those start as a rough surface, which few rows never smooth out
        start = tf.glorot_uniform_initializer()

    def activate(sums: tf.Tensor, name: str) -> tf.Tensor:
        normalised = batch_norm(sums, context, name=f"{name}_norm") if options.batch_norm else sums
        return getattr(tf.nn, options.activation)(normalised)

    hidden = pixels  # [batch, 28, 28, 1] for convolutions, or else [batch, 784]
    for number, (filters, stride) in enumerate(with_strides(options.conv), 1):
        name = f"conv{number}"
        hidden = activate(conv(hidden, filters, stride=stride, weights=start, name=name), name)
    if options.conv:
        hidden = tf.reshape(hidden, [-1, math.prod(hidden.shape[1:])])
        hidden = dropout(hidden, options.dropout, context, name="dropout0")
    for number, units in enumerate(options.layers, 1):
        name = f"hidden{number}"
        hidden = activate(dense(hidden, units, weights=start, name=name), name)  # [batch, units]
        hidden = dropout(hidden, options.dropout, context, name=f"dropout{number}")
    return dense(hidden, context.outputs, weights=start, name="logits")  # [batch, 10]


def with_strides(filters: tuple[int, ...]) -> list[tuple[int, int]]:
    pairs = zip((0, *filters), filters, strict=False)
    return [(count, 2 if count > before else 1) for before, count in pairs]


def check_size(options: Options, example: tuple[int, ...]) -> None:
    """Refuses a network that would not fit a laptop's memory, before any of it is made."""
    rows, columns, channels = (*example, 1, 1)[:3]
    weights = activations = 0
    for filters, stride in with_strides(options.conv):
        rows, columns = math.ceil(rows / stride), math.ceil(columns / stride)
        weights += 9 * channels * filters
        activations += rows * columns * (9 * channels + filters)
        channels = filters
    sizes = [rows * columns * channels, *options.layers]
    weights += sum(map(math.prod, zip(sizes, options.layers, strict=False)))
    if weights > MAX_WEIGHTS or activations + sum(sizes) > MAX_ACTIVATIONS:
        raise UserError(
            f"this network is too large: the limits are {MAX_WEIGHTS:,} weights, and "
            f"{MAX_ACTIVATIONS:,} activations for one example"
        )


def arms(options: Options) -> list[Arm]:
    options = options.settled()
    steps = options.steps
    assert options.optimizer and steps
    data = splits.load(options)
    if data.is_table and (options.conv or options.augment):
        raise UserError(f"--conv and --augment need images, and {options.data_dir} is a table")
    train, validation, held_out = splits.prepared(data, options, stop_early=options.early_stopping)
    check_size(options, train.inputs.shape[1:])
    of_table = data.is_table and data.source.name not in toys.NOISE
    target = train.preparation and train.preparation.target

    def rate() -> tf.Tensor | float:
        falling = best_recipe.cosine(steps) if options.cosine else 1
        return options.learning_rate * falling

    optimizers = {
        "sgd": tf.train.GradientDescentOptimizer,
        "momentum": partial(tf.train.MomentumOptimizer, momentum=0.9),
        "adagrad": tf.train.AdagradOptimizer,
        "rmsprop": tf.train.RMSPropOptimizer,
        "adam": tf.train.AdamOptimizer,
    }
    l2, decay = options.l2, options.weight_decay
    smoothed = partial(best_recipe.smoothed_cross_entropy, share=options.smoothing)
    return [
        Arm(
            "network",
            partial(network, options=options, of_table=of_table),
            optimizers[options.optimizer](rate),
            train=train,
            test=held_out,
            other_sets={"validation": validation} if validation else {},
            # A regression learns scaled values, and reports its loss in the user's units.
            objective=squared_error_in(target.deviation) if target else SOFTMAX,
            flatten=not options.conv,
            augment=best_recipe.as_by_another_hand if options.augment else None,
            training_losses=SQUARED_ERROR.losses
            if target
            else smoothed
            if options.smoothing
            else None,
            penalty=(lambda kernel: l2 * tf.nn.l2_loss(kernel)) if l2 else None,
            shrink=(lambda kernel: kernel * (1 - decay * rate())) if decay else None,
            early_stopping=options.early_stopping,
        )
    ]


def remedy(options: Options) -> cure.Findings:
    started = time.monotonic()
    with dataset.read_once():
        options = options.settled()
        options.check()
        [arm] = choose(arms(options), options)
    print(*arm.train.account, sep="\n")

    def with_dropout(rate: float) -> Network:
        both = 1 - (1 - rate) * (1 - options.dropout)
        return partial(arm.network, options=replace(options, dropout=both))  # type: ignore[call-arg]

    def smoothed(share: float) -> PerExample:
        both = 1 - (1 - share) * (1 - options.smoothing)
        return partial(best_recipe.smoothed_cross_entropy, share=both)

    subject = own_arm.subject(
        arm,
        options,
        provenance.code(Path(__file__)),
        with_dropout if options.layers or options.conv else None,
        smoothed if arm.objective.correct else None,
    )
    folder = new_run_folder(options.logdir.expanduser() / "remedy", "explore")
    return cure.cure(subject, folder, started, threads=options.threads)


if __name__ == "__main__":
    with exit_cleanly():
        given = parse(Options, __doc__)
        remedy(given) if given.remedy else run_with(given, arms)
