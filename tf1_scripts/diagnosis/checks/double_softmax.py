"""Probabilities are passed where logits are expected."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import losses, walk

_TAKE_LOGITS = losses.SOFTMAX_LOSSES | {"Softmax", "LogSoftmax"}
_REARRANGE = walk.RESHAPES | {"Transpose", "StridedSlice", "Slice"}


def find(case: Case) -> Iterator[Slip]:
    for op in walk.in_order(case.model.head):
        logits = op.inputs[0].op if op.type in _TAKE_LOGITS else losses.sigmoid_loss_logits(op)
        if logits and (kind := losses.squashing(squash := walk.behind(logits, _REARRANGE))):
            line = places.built(squash).line
            yield Slip(
                places.built(op),
                f"This expects logits, and is given the {kind} of line {line}. "
                "Squashed twice, the loss cannot get near 0 and the network learns slowly. "
                f"Pass the values from before the {kind}.",
                spoils=case.fits_poorly,
            )
