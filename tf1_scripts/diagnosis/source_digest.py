"""A digest of the user's code, by which compare.py tells a script before an edit from after it."""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

from compat.runner.user_code import is_user_code

_PROJECT = str(Path(__file__).parents[1])


class SourceDigest:
    """Of the files that were really imported: a script of Python 2, or a notebook, has no parse."""

    def __init__(self, script: str) -> None:
        self._digests: dict[Path, bytes] = {}
        self._add(script)  # now, since its author may edit it while it runs

    def finished(self) -> str:
        for module in list(sys.modules.values()):
            names = getattr(module, "__dict__", {})
            file = names.get("__file__")
            if isinstance(file, str) and not file.startswith(_PROJECT) and is_user_code(names):
                self._add(file)
        return hashlib.sha256(b"".join(sorted(self._digests.values()))).hexdigest()[:16]

    def _add(self, file: str) -> None:
        if (path := Path(file).resolve()) not in self._digests:
            with suppress(OSError):
                source = path.read_bytes().replace(b"\r\n", b"\n")
                self._digests[path] = hashlib.sha256(source).digest()
