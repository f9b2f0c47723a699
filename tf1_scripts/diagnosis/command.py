"""The command line of a tool that watches a script: its arguments, the run, and the report."""

import argparse
import atexit
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from compat.runner import imports, script, user_code
from compat.runner.libraries import python2
from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.diagnosis import Diagnosis
from tf1_scripts.diagnosis.outcome import Assessment
from tf1_scripts.diagnosis.termination import Termination


def parser(description: str | None, usage: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        usage=usage, description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--logdir", type=Path, default="logs", help="runs go to diagnose/ below it")
    parser.add_argument("-m", action="store_true", help="run a module, as `python -m` does")
    parser.add_argument("--python2", action="store_const", const=True, help="as for the runner")
    parser.add_argument("--python3", action="store_const", const=False, dest="python2")
    parser.add_argument("script", nargs=argparse.REMAINDER, help="and all that is passed to it")
    return parser


def watch(
    parser: argparse.ArgumentParser,
    options: argparse.Namespace,
    on_case: Callable[[Case, Assessment], None] | None = None,
) -> None:
    """Runs the script, and raises what it raises. The report is printed when Python exits."""
    if not options.script:
        parser.error("name the script to run")

    diagnosis, process = Diagnosis(options.script, on_case, options.m), os.getpid()
    report: list[str] = []
    # At exit, so that it follows the script's traceback and its own exit handlers.
    atexit.register(_show, report)
    python2.program.is_python2 = options.python2
    user_code.treat_as_library("tf1_scripts.diagnosis")
    imports.after_start(diagnosis.hooks.install)
    termination = Termination(partial(_report_now, diagnosis, options.logdir))
    try:
        script.run(["-m"] * options.m + options.script)
    except script.CannotStart as error:
        process = 0
        parser.exit(error.status, f"{parser.prog}: {error}\n")
    except BaseException as error:
        diagnosis.was_cut_short = not isinstance(error, SystemExit) or bool(error.code)
        raise
    finally:
        if os.getpid() == process:  # and not a fork of it
            termination.withdraw(signal.SIG_IGN)  # the report is on its way
            report += diagnosis.finish(options.logdir)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            if not (diagnosis.is_written or diagnosis.was_cut_short):
                sys.exit(1)


def _report_now(diagnosis: Diagnosis, logdir: Path) -> None:
    diagnosis.was_cut_short = True
    _show(diagnosis.finish(logdir))


def _show(report: list[str]) -> None:
    if report:
        with suppress(AttributeError, OSError, ValueError):
            sys.stdout.flush()
        # The script may have closed sys.stdout, or put a log file of its own in its place.
        with suppress(BrokenPipeError), open(1, "w", errors="replace", closefd=False) as console:
            print("", *report, sep="\n", file=console)
