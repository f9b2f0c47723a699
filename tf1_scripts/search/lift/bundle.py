"""What the script's process hands to ours: two graphs, some arrays, and the names in them."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.search.edits import Sites

KERAS_WEIGHTS = "model.h5"  # the script's own, whose values we replace
type Arrays = dict[str, dict[str, NDArray[Any]]]  # by group, and then by name


class Script(msgspec.Struct, frozen=True, kw_only=True):
    """Tensors, ops and variables are given by name."""

    inputs: str
    labels: str
    prediction: str
    target: str
    form: str  # of the prediction, as in the diagnosis's Criterion
    answers: Literal["one of several", "yes or no", "values"]
    losses: list[str]
    gradients: dict[str, str]  # by trained variable
    state: list[str]  # the network's other variables
    writes: list[str]  # the ops of a step that change a variable
    initializers: dict[str, str]  # of the variables that start at random
    branches: dict[str, dict[str, int]]  # by mode: the input that each Merge hands on
    later_layers: list[str]  # the dense products that a hidden layer feeds
    steps: int
    batch_size: int
    is_batch_fixed: bool
    is_balanced: bool
    loss_scale: float
    score: float
    seconds: float
    held_out: str  # in words
    notes: list[str]
    sites: Sites


class Bundle(NamedTuple):
    script: Script
    graphs: dict[str, bytes]  # a GraphDef for "training", and one for "evaluation"
    # "rows"; the variables' "first" and "last" values; what is fed in "training" and "evaluation",
    # and what is fed "by_step".
    arrays: Arrays


def write(bundle: Bundle, folder: Path) -> None:
    for mode, graph in bundle.graphs.items():
        (folder / f"{mode}.pb").write_bytes(graph)
    for group, arrays in bundle.arrays.items():
        np.savez(folder / group, allow_pickle=False, **{f"/{k}": v for k, v in arrays.items()})
    (folder / "script.json").write_bytes(msgspec.json.encode(bundle.script))


def refuse(reason: str, folder: Path) -> None:
    """It stands unless another of the script's trainings can be lifted."""
    (folder / "refusal.txt").write_text(reason, encoding="utf-8")


def read(folder: Path) -> Bundle:
    if not (folder / "script.json").exists():
        refusal = folder / "refusal.txt"
        why = refusal.read_text(encoding="utf-8") if refusal.exists() else "it trains nothing"
        raise UserError(f"no remedy can be tried on this script: {why}")
    arrays: Arrays = {}
    for path in folder.glob("*.npz"):
        with np.load(path) as file:
            arrays[path.stem] = {name[1:]: file[name] for name in file}
    script = msgspec.json.decode((folder / "script.json").read_bytes(), type=Script)
    return Bundle(script, {path.stem: path.read_bytes() for path in folder.glob("*.pb")}, arrays)
