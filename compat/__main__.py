"""The command line: `python -m compat old_script.py [arguments]`, or `tf1` once installed."""

import argparse
import sys
from pathlib import Path

from compat.errors import UserError
from compat.runner import script
from compat.runner.libraries import python2
from compat.runner.user_code import treat_as_old


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m compat" if __name__ == "__main__" else "tf1",
        usage="%(prog)s SCRIPT [ARGUMENT ...]\n       %(prog)s -m MODULE [ARGUMENT ...]\n"
        "       %(prog)s --check SCRIPT_OR_FOLDER",
        description="Run a TensorFlow 1 script or notebook, unchanged, on today's TensorFlow.",
    )
    parser.add_argument("script", metavar="SCRIPT", help="all that follows it is passed to it")
    parser.add_argument("-m", action="store_true", help="run a module, as `python -m` does")
    parser.add_argument(
        "--check",
        action="store_true",
        help="run nothing, and list the unsupported names and the missing packages",
    )
    for version in (2, 3):
        parser.add_argument(
            f"--python{version}",
            dest="is_python2",
            action="store_const",
            const=version == 2,
            help=f"read the program as Python {version}, whatever it looks like",
        )
    parser.add_argument(
        "--old-library",
        action="append",
        default=[],
        metavar="NAME",
        help="treat this installed package as written for TensorFlow 1; may be repeated",
    )
    argv = sys.argv[1:]
    words = enumerate(zip(["", *argv], argv, strict=False))
    plain = (n for n, (last, word) in words if not word.startswith("-") and last != "--old-library")
    ours = next(plain, len(argv))
    options = parser.parse_args(argv[: ours + 1])
    try:
        for package in options.old_library:
            treat_as_old(package)
    except UserError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")

    python2.program.is_python2 = options.is_python2
    try:
        if options.check:
            if options.m or argv[ours + 1 :]:
                parser.error("--check takes one script, notebook or folder")
            from compat.runner.names.check import check

            sys.exit(1 if check(Path(options.script)) else 0)
        script.run(["-m"] * options.m + argv[ours:])
    except script.CannotStart as error:
        parser.exit(error.status, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
