"""The loss takes the log of a probability that can round to 0."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import losses, walk


def find(case: Case) -> Iterator[Slip]:
    for log in walk.in_order(op for op in case.model.ops if op.type == "Log"):
        argument = walk.source(log)
        if losses.is_complement(argument):
            argument = walk.source(argument, 1)
        if kind := losses.squashing(argument):
            yield Slip(
                places.built(log),
                f"This takes the log of a {kind} with no guard. Once a probability rounds to 0, "
                "the loss and then every weight become NaN. Give the logits to "
                f"tf.nn.{kind}_cross_entropy_with_logits.",
                spoils=case.has_diverged and not case.causes,
            )
