"""What the user reads when a script dies: one line if we know the cure, else its traceback."""

import sys
import traceback
from collections.abc import Callable
from types import TracebackType

from compat.errors import UserError
from compat.runner.libraries import changed_libraries, python2
from compat.runner.names.unsupported import Unsupported
from compat.runner.user_code import is_user_code

ExceptHook = Callable[[type[BaseException], BaseException, TracebackType | None], object]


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
    while trace and trace.tb_frame.f_globals.get("__name__") != "compat.runner.script":
        trace = trace.tb_next
    while trace and not is_user_code(trace.tb_frame.f_globals):
        trace = trace.tb_next
    return trace


def _explain(error: BaseException) -> str | None:
    if isinstance(error, Unsupported | UserError):
        return str(error)
    return python2.explain(error) or changed_libraries.explain(error)


def _place(error: BaseException) -> str:
    """The file and line of the user's that led to `error`."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}"
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_user_code(frame.f_globals)
    ]
    return places[-1]
