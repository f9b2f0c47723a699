"""The command line: `python -m compat old_script.py [arguments]`, or `tf1` once installed."""

import argparse
import sys

from compat.runner import script


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m compat" if __name__ == "__main__" else "tf1",
        usage="%(prog)s SCRIPT [ARGUMENT ...]\n       %(prog)s -m MODULE [ARGUMENT ...]",
        description="Run a TensorFlow 1 script, unchanged, on today's TensorFlow.",
    )
    parser.add_argument("script", metavar="SCRIPT", help="all that follows it is passed to it")
    parser.add_argument("-m", action="store_true", help="run a module, as `python -m` does")
    argv = sys.argv[1:]
    parser.parse_args(argv[: 2 if argv[:1] == ["-m"] else 1])
    try:
        script.run(argv)
    except script.CannotStart as error:
        parser.exit(error.status, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
