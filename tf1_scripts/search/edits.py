"""Where in the user's script a remedy goes, and what to write there."""

from typing import Literal, NamedTuple

import msgspec

from tf1_scripts.diagnosis.places import Place


class Spot(NamedTuple):
    place: Place
    name: str  # that the line gives to the tensor, or what to call it in angle brackets


class Sites(msgspec.Struct, frozen=True):
    style: Literal["feed", "pipeline", "estimator", "keras"]
    step: Place  # of the call that trains
    update: Spot  # the optimizer's op
    loss: Spot
    inputs: Spot
    labels: Spot
    hidden: list[Spot]  # what each dense layer but the first gets; in Keras, that layer
    are_labels_sparse: bool


class Edit(NamedTuple):
    place: Place
    what: str
    code: str = ""

    def __str__(self) -> str:
        return "\n    ".join([f"{self.place}: {self.what}", *self.code.splitlines()])
