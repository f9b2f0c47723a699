"""What the user reads when a script dies: one line if we know the cure, else its traceback."""

import sys
import traceback
from collections.abc import Callable
from itertools import dropwhile
from pathlib import Path
from types import TracebackType

from compat.errors import UserError
from compat.runner.libraries import advice, python2
from compat.runner.names import newer
from compat.runner.names.unsupported import Unsupported
from compat.runner.user_code import is_user_code

ExceptHook = Callable[[type[BaseException], BaseException, TracebackType | None], object]

_LAUNCHER = Path(__file__).with_name("script.py")
_PATCHES = [Path(__file__).with_name(name) for name in ("libraries", "patching.py")]


def reporter(script_hook: ExceptHook) -> ExceptHook:
    """Wrap the `sys.excepthook` that the script left, hiding the frames that started it."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        error.__traceback__ = trace = _from_the_script_on(trace)
        if explanation := _explain(error):
            print(f"{_place(error)}: {explanation}", file=sys.stderr)
        else:
            script_hook(kind, error, trace)

    return report


def _from_the_script_on(trace: TracebackType | None) -> TracebackType | None:
    """The traceback that `python` would print: without the frames of the runner's plumbing."""
    steps = []
    while trace:
        steps.append(trace)
        trace = trace.tb_next
    steps = list(dropwhile(lambda step: _file(step) != _LAUNCHER, steps))
    steps = list(dropwhile(lambda step: not is_user_code(step.tb_frame.f_globals), steps))
    ours = False  # Python hides its import machinery, unless the way through it leads to us
    for step in reversed(steps):
        file = _file(step)
        ours = any(map(file.is_relative_to, _PATCHES)) or (ours and "<frozen" in file.name)
        if not ours:
            trace = TracebackType(trace, step.tb_frame, step.tb_lasti, step.tb_lineno)
    return trace


def _file(step: TracebackType) -> Path:
    return Path(step.tb_frame.f_code.co_filename)


def _explain(error: BaseException) -> str | None:
    if isinstance(error, Unsupported | UserError):
        return str(error)
    return python2.explain(error) or advice.explain(error) or newer.explain(error)


def _place(error: BaseException) -> str:
    """The file and line of the user's that led to `error`."""
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_user_code(frame.f_globals) and not frame.f_code.co_filename.startswith("<")
    ]
    return places[-1] if places else sys.argv[0]
