"""Asks a saved network about new examples: an image, a folder of images, or a table.

    python tf1_scripts/explore.py --data-dir houses.csv --label price --regression --save
    python tf1_scripts/predict.py logs/explore/RUN/network new_houses.csv --csv prices.csv

The examples are prepared as the training data was. A table's columns may come in any order.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from tyro.conf import Positional, arg

from compat.errors import UserError
from tf1_scripts.lab.data.options import FileOptions
from tf1_scripts.lab.output import saved, tables
from tf1_scripts.lab.output.command import exit_cleanly, parse

MAX_PRINTED = 1000  # rows
MAX_PRINTED_CLASSES = 10


@dataclass(frozen=True, kw_only=True)
class Options(FileOptions):
    network: Annotated[Positional[Path], arg(metavar="NETWORK")]
    """An arm's folder, from a run with --save."""
    examples: Annotated[Positional[Path], arg(metavar="EXAMPLES")]
    """An image, a folder of images, or a CSV, Excel or .npz file."""
    csv: Path | None = None
    """Write the predictions to this file, and do not print them."""


def predictions(network: saved.Network, answers: NDArray[np.float64]) -> dict[str, Any]:
    if not (names := network.class_names):
        return {"prediction": answers[:, 0]}
    each = {f"P({name})": answers[:, place] for place, name in enumerate(names)}
    best = np.array(names, object)[answers.argmax(1)]
    return {"prediction": best, "probability": answers.max(1), **each}


def show(table: Any, classes: int) -> None:
    if classes > MAX_PRINTED_CLASSES:
        table = table.iloc[:, :-classes]
    amount = partial(np.format_float_positional, precision=6, fractional=False, trim="-")
    spelt = "{:.3f}".format if classes else amount
    first = table.head(MAX_PRINTED).astype(dict.fromkeys(table.select_dtypes("category"), object))
    print(f"\n{first.to_string(index=False, na_rep='', float_format=spelt)}")
    if len(table) > MAX_PRINTED or classes > MAX_PRINTED_CLASSES:
        print(f"--csv writes all {len(table):,} rows, with every column.")


def main(options: Options) -> None:
    import pandas as pd  # imported here: it would slow --help

    from tf1_scripts.lab.data import unlabelled

    path, target = options.examples.expanduser(), options.csv and options.csv.expanduser()
    if target and target.exists() and path.exists() and target.samefile(path):
        raise UserError(f"--csv {target} would overwrite the examples; give another name")
    network = saved.Network(options.network.expanduser())
    examples = unlabelled.read(path, network.shape, network.preparation, options)
    print(*examples.account, *network.notes, sep="\n")
    answers = pd.DataFrame(predictions(network, network.answers(examples.inputs)))
    table = pd.concat([examples.names, answers], axis=1)
    ours = {"row", *answers}  # a user's column of such a name gives way
    copied = [f"{name} (given)" if name in ours else name for name in examples.names.columns[1:]]
    table.columns = [examples.names.columns[0], *copied, *answers]
    if target:
        tables.write_frame(table, target)
        print(f"Table:  {target}")
    else:
        show(table, len(network.class_names))


if __name__ == "__main__":
    with exit_cleanly():
        main(parse(Options, __doc__))
