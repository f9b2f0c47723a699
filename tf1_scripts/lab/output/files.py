"""Writing so that a crash, a full disk, or a second run at the same moment spoils nothing."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from compat.errors import UserError

MAX_LABEL = 100  # characters; Windows allows a whole path 260


def new_run_folder(parent: Path, label: str = "") -> Path:
    """parent/<date>-<time>_<label>, with a number after the time if that name is taken."""
    stamp, suffix = time.strftime("%Y%m%d-%H%M%S"), f"_{safe_name(label)}" if label else ""
    stamps = (stamp if number == 1 else f"{stamp}-{number}" for number in count(1))
    with writing(f"logs to {parent}"):
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            folder = parent / (next(stamps) + suffix)
            with suppress(FileExistsError):
                folder.mkdir()
                return folder


def safe_name(text: str) -> str:
    """`text` as one file name, which every system takes and no shell expands."""
    return re.sub(r"[^\w.,=+-]", "_", text)[:MAX_LABEL].strip(".") or "_"


@contextmanager
def writing(what: Path | str) -> Iterator[None]:
    """Names what was being written if the system refuses, as a full disk's error does not."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot write {what}: {error.strerror or error}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the name `path` only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    with writing(path):
        try:
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> Path:
    with replacing(path) as file:
        file.write(text.encode())
    return path
