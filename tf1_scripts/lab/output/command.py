"""The command line of a program: its options in, and one clear line out if it cannot go on."""

import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import tyro

from compat.errors import UserError


class Terminated(KeyboardInterrupt):
    """`kill`, or a closed terminal. It ends a program as Ctrl-C does."""


def parse[Parsed](
    options_type: type[Parsed], description: str | None, arguments: list[str] | None = None
) -> Parsed:
    return tyro.cli(
        options_type,
        description=description,
        args=arguments,
        config=(tyro.conf.FlagCreatePairsOff,),
    )


@contextmanager
def exit_cleanly() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path may hold what the stream cannot encode
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with _signals_as_interrupts():
            yield
    except (UserError, OSError) as error:
        _exit(1, f"error: {error}")
    except Terminated as error:
        _exit(128 + error.args[0], "Stopped.")
    except KeyboardInterrupt:
        _exit(130, "Stopped.")


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    def interrupt(number: int, _frame: object) -> None:
        raise Terminated(number)

    # Those that are ignored, as under nohup, or that a notebook's kernel handles, stay as they are.
    taken = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    for number in taken:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _exit(status: int, message: str) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # a closed pipe or a full disk; Python would try again at exit, and complain
        sys.stdout = io.StringIO()
    with suppress(OSError):
        print(message, file=sys.stderr, flush=True)
    raise SystemExit(status) from None
