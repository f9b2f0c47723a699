"""The command line of a program: its options in, and one clear line out if it cannot go on."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TypeVar

import tyro

from compat.errors import UserError

Parsed = TypeVar("Parsed")


def parse(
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
    try:
        yield
    except (UserError, OSError) as error:
        _exit(1, f"error: {error}")
    except KeyboardInterrupt:
        _exit(130, "Stopped.")


def _exit(status: int, message: str) -> NoReturn:
    with suppress(BrokenPipeError):
        sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)
    os._exit(status)  # sys.exit would wait for training threads that are inside TensorFlow
