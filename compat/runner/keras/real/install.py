"""Installs Keras 2.2.4 into the user's cache. It cannot share an environment with Keras 3.

python -m compat.runner.keras.real.install [options of `pip install`]
"""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from compat.errors import UserError
from compat.loader.download import cache_folder

# Each release, and the SHA-256 of its wheel.
WHEELS = {
    "Keras==2.2.4": "794d0c92c6c4122f1f0fcf3a7bc2f49054c6a54ddbef8d8ffafca62795d760b6",
    "Keras-Applications==1.0.8": "df4323692b8c1174af821bf906f1e442e63fa7589bf0f1230a0b6bdc5a810c95",
    "Keras-Preprocessing==1.1.2": (
        "7b82029b130ff61cc99b55f3bd27427df4838576838c5b2f65940e4fcec99a7b"
    ),
}
_PIP = "-P -m pip install --no-deps --no-user --no-input --retries=1 --disable-pip-version-check"


class NotInstalled(UserError, ImportError):
    """Also an ImportError, so that a library for which Keras is optional goes on without it."""


def folder() -> Path:
    return cache_folder("keras-2.2.4")


def installed(pip_options: Sequence[str] = ()) -> Path:
    """The folder of the three packages. It gets its name only once it is whole."""
    target = folder()
    if target.is_dir():
        return target
    print(f"Installing Keras 2.2.4 into {target}; this happens once", file=sys.stderr, flush=True)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            _pip_install(Path(scratch), pip_options).rename(target)
    except OSError as error:
        if not target.is_dir():  # or else another process has just installed it
            join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
            raise NotInstalled(
                f"could not install Keras 2.2.4 ({error}): with a network, run "
                f"`{join([sys.executable])} -m {__package__}.install`"
            ) from None
    return target


def _pip_install(scratch: Path, options: Sequence[str]) -> Path:
    pins, packages = scratch / "pins.txt", scratch / "packages"
    pins.write_text("".join(f"{pin} --hash=sha256:{sha}\n" for pin, sha in WHEELS.items()))
    pip = subprocess.run(
        [sys.executable, *_PIP.split(), "-r", pins, "--target", packages, *options],
        capture_output=True,
        errors="replace",
    )
    if pip.returncode:
        said = pip.stderr.strip().splitlines() or [f"status {pip.returncode}"]
        errors = [line.removeprefix("ERROR: ") for line in said if line.startswith("ERROR: ")]
        raise OSError(f"pip: {(errors or said)[-1].partition('. ')[0]}")
    return packages


if __name__ == "__main__":
    try:
        print(installed(sys.argv[1:]))
    except NotInstalled as error:
        sys.exit(str(error))
