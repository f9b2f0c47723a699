"""The lines of the user's own files that built an op or made a call."""

import functools
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from compat.runner.user_code import is_user_code
from tf1_scripts.diagnosis.graph.walk import Op

_OURS = (str(Path(__file__).parent), str(Path(__file__).parents[1] / "diagnose.py"))


class Place(NamedTuple):
    file: str
    line: int


Stack = tuple[Place, ...]  # innermost first


def built(op: Op) -> Place:
    return _users(Place(frame.filename, frame.lineno) for frame in list(op.traceback)[::-1])[0]


def callers() -> tuple[Stack, bool]:
    """Where the script is now, and whether that is inside Keras's `fit`."""
    frames = [sys._getframe(1)]
    while frames[-1].f_back:
        frames.append(frames[-1].f_back)
    in_fit = any(
        frame.f_code.co_name in ("fit", "fit_generator")
        and frame.f_globals["__name__"].startswith(("keras.", "tf_keras."))
        for frame in frames
    )
    return _users(Place(frame.f_code.co_filename, frame.f_lineno) for frame in frames), in_fit


def _users(places: Iterable[Place]) -> Stack:
    """A program that is itself an installed package has no line of the user's: it gets line 0."""
    return tuple(place for place in places if _is_users(place.file)) or (Place(sys.argv[0], 0),)


@functools.cache
def _is_users(file: str) -> bool:
    return not file.startswith(("<", *_OURS)) and is_user_code({"__file__": file})
