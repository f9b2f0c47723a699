"""The lines of the user's own files that built an op or made a call."""

import dis
import functools
import sys
from collections.abc import Iterable
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from compat.runner.user_code import is_user_code
from tf1_scripts.diagnosis.graph.walk import Op

_OURS = tuple(
    str(Path(__file__).parents[1] / name)
    for name in ("diagnosis", "diagnose.py", "search", "remedy.py")
)
_NEAR = 3  # lines
_KERAS_STEPS = "fit", "fit_generator", "train_on_batch"


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{Path(self.file).name}:{self.line}"


Stack = tuple[Place, ...]  # innermost first


def built(op: Op) -> Place:
    return stack_of(op)[0]


def stack_of(op: Op) -> Stack:
    return _users(Place(frame.filename, frame.lineno) for frame in list(op.traceback)[::-1])


class Call:
    """Where the script is now. It holds frames, so it is not for keeping."""

    def __init__(self) -> None:
        frames = [sys._getframe(1)]
        while frames[-1].f_back:
            frames.append(frames[-1].f_back)
        self.frames = [frame for frame in frames if _is_users(frame.f_code.co_filename)]
        self.stack = _users(Place(f.f_code.co_filename, f.f_lineno) for f in self.frames)
        self._keras = {
            frame.f_code.co_name: frame
            for frame in frames
            if (module := frame.f_globals.get("__name__", "")).startswith(("keras.", "tf_keras."))
            and ".wrappers." not in module  # scikit-learn's, whose `fit` is no model's
        }
        self.in_fit = not self._keras.keys().isdisjoint(("fit", "fit_generator"))

    @property
    def names_nearby(self) -> frozenset[str]:
        """The variables that the script reads in this call, or just after it."""
        return frozenset().union(*(_read_near(f.f_code, f.f_lineno) for f in self.frames))

    @property
    def keras_model(self) -> Any:
        """The one that is being trained."""
        frames = (self._keras[name] for name in _KERAS_STEPS if name in self._keras)
        return next((frame.f_locals["self"] for frame in frames if "self" in frame.f_locals), None)

    @property
    def keras_data(self) -> Any:
        """The array or generator that Keras was asked to train or predict on."""
        for name in "predict_generator", "predict", "fit_generator", "fit":
            if frame := self._keras.get(name):
                return frame.f_locals.get("x" if "x" in frame.f_locals else "generator")
        return None


@functools.lru_cache(maxsize=256)
def _read_near(code: CodeType, line: int) -> set[str]:
    return {
        name
        for step in dis.get_instructions(code)
        if step.opname.startswith("LOAD") and -1 <= (step.line_number or -2) - line <= _NEAR
        if step.opcode not in dis.hasconst
        for name in (step.argval if isinstance(step.argval, tuple) else [step.argval])
    }


def _users(places: Iterable[Place]) -> Stack:
    """A program that is itself an installed package has no line of the user's: it gets line 0."""
    return tuple(place for place in places if _is_users(place.file)) or (Place(sys.argv[0], 0),)


@functools.cache
def _is_users(file: str) -> bool:
    return not file.startswith(("<", *_OURS)) and is_user_code({"__file__": file})
