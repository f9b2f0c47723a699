"""A network that --save wrote, opened again: its weights, and model.json beside them."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.data.dataset import KNOWN
from tf1_scripts.lab.data.found import listed
from tf1_scripts.lab.data.preparation import Preparation
from tf1_scripts.lab.output import results

NAME = "model.ckpt"
DESCRIPTION = "model.json"
FORMAT = 1
_VALUES_A_BATCH = 2**18


class Description(msgspec.Struct, frozen=True):
    format: int
    class_names: tuple[str, ...]  # of the outputs; none in a regression
    preparation: Preparation


class Network:
    def __init__(self, path: Path) -> None:
        """`path` is the checkpoint, its arm's folder, or a run's if it has just one arm."""
        from google.protobuf.message import DecodeError

        self.folder, self.notes = _folder(path), list[str]()
        self._session = tf.Session(graph=tf.Graph())
        try:
            meta = tf.MetaGraphDef.FromString((self.folder / f"{NAME}.meta").read_bytes())
            with self._session.graph.as_default() as graph:
                tf.train.import_meta_graph(meta)
                self.shape = tuple(graph.get_tensor_by_name("input:0").shape.as_list()[1:])
                outputs = graph.get_tensor_by_name("logits:0").shape[1]
                weights = tf.train.load_checkpoint(str(self.folder / NAME))
                for variable in tf.global_variables():
                    variable.load(weights.get_tensor(variable.op.name), self._session)
        except DecodeError, KeyError, ValueError, IndexError, RuntimeError, tf.errors.OpError:
            raise UserError(f"{self.folder / NAME}: is damaged, or not from --save") from None
        is_described = DESCRIPTION in meta.collection_def
        description = self._described() if is_described else self._of_release_0_2(outputs)
        self.class_names, self.preparation = description.class_names, description.preparation

    def answers(self, inputs: NDArray[Any]) -> NDArray[np.float64]:
        """[examples, classes] probabilities; or in a regression, [examples, 1] in its own units."""
        from scipy.special import softmax

        found = outputs(self._session, inputs).astype(np.float64)
        if not self.class_names:
            return self.preparation.target.restored(found) if self.preparation.target else found
        return softmax(found if found.shape[1] > 1 else np.hstack([0 * found, found]), axis=1)

    def _described(self) -> Description:
        path = self.folder / DESCRIPTION
        try:
            description = msgspec.json.decode(path.read_bytes(), type=Description)
        except FileNotFoundError:
            raise UserError(f"{path}: is missing; copy the arm's whole folder") from None
        except msgspec.MsgspecError as error:
            raise UserError(f"{path}: is damaged ({error})") from None
        if description.format != FORMAT:
            raise UserError(f"{path}: is from a later release")
        return description

    def _of_release_0_2(self, outputs: int) -> Description:
        """It kept no names. One output may be an amount or a class, which its result tells."""
        path, whites = self.folder / results.FILENAME, {}
        if outputs == 1 or path.exists():
            result = results.read(path)
            if outputs == 1:
                outputs = 0 if result.loss_name == "squared_error" else 2
            if result.data.get("name") in KNOWN.values():
                whites = {"numbers": 255.0}
        if outputs:
            self.notes.append(
                "This network was saved without its class names, so the classes are numbered "
                "from 0, in the order of its run's mistakes.png"
            )
        return Description(FORMAT, tuple(map(str, range(outputs))), Preparation(whites=whites))


def outputs(session: tf.Session, inputs: NDArray[Any]) -> NDArray[np.float32]:
    """Runs a graph that takes "input:0" to "logits:0"."""
    fixed = session.graph.get_tensor_by_name("input:0").shape[0]
    size = fixed or min(1000, 1 + _VALUES_A_BATCH // inputs[0].size)
    scale = np.float32(1 / 255 if inputs.dtype == np.uint8 else 1)
    batches = (inputs[start : start + size] * scale for start in range(0, len(inputs), size))
    return np.concatenate([session.run("logits:0", {"input:0": batch}) for batch in batches])


def _folder(path: Path) -> Path:
    folder = path.parent if path.name.startswith("model.") and not path.is_dir() else path
    if not (found := sorted(file.parent for file in folder.rglob(f"{NAME}.index"))):
        raise UserError(f"{path} holds no saved network; train with --save")
    if len(found) > 1:
        raise UserError(f"{path} holds {len(found)} networks; name one: {listed(found, 3)}")
    return found[0]
