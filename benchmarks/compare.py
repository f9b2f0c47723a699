"""Times our scripts side by side with the articles' listings and with peers, whole process.

    python benchmarks/compare.py [experiment ...] [--tf115 PYTHON --originals FOLDER]

"Ratio" is a contender's time over ours. Run it on an idle machine.
"""

import importlib.util
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from measure import measure, print_head, print_row
from tyro.conf import Positional

from compat.loader import mnist
from tf1_scripts.lab import images
from tf1_scripts.lab.data import fashion, imdb
from tf1_scripts.lab.options import available_cores
from tf1_scripts.lab.output import provenance
from tf1_scripts.lab.output.command import exit_cleanly, parse

HERE = Path(__file__).resolve().parent
Name = Literal[
    "overfit_swap",
    "overfit_full",
    "overfit_dropout",
    "overfit_small_sample",
    "fashion_dropout",
    "imdb_capacity",
]
Contender = Literal["listing", "runner", "plain", "pytorch", "keras", "bfloat16"]


class Experiment(NamedTuple):
    unit: str
    length: int
    listing: str | None = None
    teraflop: float | None = None  # in the matrix products of a whole run


EXPERIMENTS = {
    "overfit_swap": Experiment("epochs", 30, "swap.py", 15.5),
    "overfit_full": Experiment("epochs", 30, "full.py", 36.1),
    "overfit_dropout": Experiment("epochs", 30, "dropout.py", 36.1),
    "overfit_small_sample": Experiment("steps", 30_000, "relu5.py", 11.1),
    "fashion_dropout": Experiment("epochs", 10, teraflop=4.4),
    "imdb_capacity": Experiment("epochs", 10),
}
PLAIN = {
    "overfit_swap": "tanh_mlp --swap",
    "overfit_full": "tanh_mlp",
    "overfit_dropout": "dropout",
    "overfit_small_sample": "relu_small_sample",
}


@dataclass(frozen=True, kw_only=True)
class Options:
    experiments: Positional[tuple[Name, ...]] = get_args(Name)[:4]
    against: tuple[Contender, ...] = get_args(Contender)
    """Each runs only where it applies, and what it needs is given."""
    tf115: Path | None = None
    """A Python that has TensorFlow 1.15."""
    originals: Path | None = None
    """A folder with the articles' listings: swap.py, full.py, dropout.py and relu5.py."""
    torch: Path | None = None
    """A Python that has PyTorch; by default this one, if it has."""
    imdb: Path | None = None
    """--data-dir for imdb_capacity.py."""
    share: float = 1.0
    """Run this share of each experiment's length. The listings only run whole."""
    show_output: bool = False
    """Print the last lines of each contender's output, which hold its accuracy."""


def write_data(name: str, options: Options, path: Path) -> None:
    """The experiment's two sets, for the peers."""
    if name == "imdb_capacity":
        train, test = imdb.load(options.imdb)
    elif name == "fashion_dropout":
        train, test = fashion.load(None)
    else:
        train, _, test = images.load(None)
    if name == "overfit_swap":
        train, test = test, train
    if name == "overfit_small_sample":
        train = images.sample(train, 1000, seed=0)
    arrays: dict[str, Any] = {}
    for split, examples in ("train", train), ("test", test):
        arrays[f"{split}_labels"] = examples.targets
        if name == "imdb_capacity":
            arrays[f"{split}_rows"], arrays[f"{split}_words"] = examples.inputs.nonzero()
        else:
            arrays[split] = examples.inputs
    np.savez(path, **arrays)


def commands(name: str, options: Options, data: Path) -> dict[str, list[Any]]:
    experiment, python = EXPERIMENTS[name], sys.executable
    length = str(max(1, round(experiment.length * options.share)))
    ours = [python, "-m", f"tf1_scripts.{name}", f"--{experiment.unit}", length]
    if name == "imdb_capacity" and options.imdb:
        ours.append(f"--data-dir={options.imdb.absolute()}")
    torch = options.torch or (importlib.util.find_spec("torch") and Path(python))

    def peer(interpreter: Path | str, script: str) -> list[Any]:
        return [Path(interpreter).absolute(), HERE / "peers" / script, name, data, length]

    found: dict[str, list[Any]] = {"bfloat16": [*ours, "--precision", "bfloat16"]}
    if name == "imdb_capacity":
        found["keras"] = peer(python, "keras_imdb.py")
    elif torch:
        found["pytorch"] = peer(torch, "torch_loop.py")
    if experiment.listing:
        port, *flags = PLAIN[name].split()
        found["plain"] = [python, "-m", f"tf1_scripts.plain.{port}", *flags, *ours[3:]]
        if options.originals and options.share == 1:
            listing = options.originals.absolute() / experiment.listing
            found["runner"] = [python, "-m", "compat", listing]
            if options.tf115:
                found["listing"] = [options.tf115.absolute(), listing]
    return {"ours": ours} | {key: found[key] for key in options.against if key in found}


def main(options: Options, folder: Path) -> None:
    for expected_by_the_listings in "data", "MNIST_DATA":
        shutil.copytree(mnist.BUNDLED, folder / expected_by_the_listings)
    output = measure([sys.executable, HERE / "peak_rate.py"], folder).output
    peak = float(output.split()[-1])
    print(f"{provenance.processor()}, {available_cores()} cores, peak {peak:.0f} GFLOP/s\n")
    print_head(
        "Experiment", "Contender", "Seconds", "Ratio", "Of peak", "Resident MB", "Private MB"
    )
    for name in options.experiments:
        write_data(name, options, folder / "data.npz")
        seconds = {}
        for contender, command in commands(name, options, folder / "data.npz").items():
            cost = measure(command, folder)
            seconds[contender] = cost.seconds
            work = EXPERIMENTS[name].teraflop
            share = f"{1000 * work * options.share / cost.seconds / peak:.0%}" if work else ""
            ratio = f"{cost.seconds / seconds['ours']:.2f}"
            memory = f"{cost.resident_mb:.0f}", f"{cost.private_mb:.0f}"
            print_row(name, contender, f"{cost.seconds:.1f}", ratio, share, *memory)
            if options.show_output:
                print(*cost.output.splitlines()[-8:], sep="\n", file=sys.stderr)


if __name__ == "__main__":
    with exit_cleanly(), tempfile.TemporaryDirectory() as scratch:
        main(parse(Options, __doc__), Path(scratch))
