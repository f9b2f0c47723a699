"""Runs jobs, a process each, as many at a time as asked."""

import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from tf1_scripts.report.plan import SCRIPTS, Job


def run_all(
    jobs: Sequence[Job], arguments: Callable[[Job], list[str]], at_once: int
) -> Generator[tuple[Job, str | None]]:
    """Each job as it ends, with its last line of errors if it failed."""
    waiting = deque(jobs)
    running: dict[Job, tuple[subprocess.Popen[bytes], IO[bytes]]] = {}

    def start(job: Job) -> None:
        running[job] = _start(job, arguments(job))

    try:
        # A signal interrupts only the main thread. There, it could come between a process's
        # start and its entry in `running`, and the process would be left behind.
        with ThreadPoolExecutor(1) as starter:
            starter.submit(int).result()  # its thread exists before any job does
            while waiting or running:
                while waiting and len(running) < at_once:
                    starter.submit(start, waiting.popleft()).result()
                time.sleep(0.1)
                for job, (process, _) in list(running.items()):
                    if process.poll() is not None:
                        yield job, _failure(*running.pop(job))
    finally:
        for process, errors in running.values():
            process.kill()  # its result.json already says that it is incomplete
            process.wait()
            errors.close()


def _start(job: Job, arguments: list[str]) -> tuple[subprocess.Popen[bytes], IO[bytes]]:
    errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed when the process ends
    command = [sys.executable, "-m", f"tf1_scripts.{job.script}", *job.arguments, *arguments]
    # The very files whose digest is expected, and any helper module beside them.
    path = os.pathsep.join([str(SCRIPTS.parent), *sys.path, str(SCRIPTS)])
    environment = os.environ | {"PYTHONPATH": path, "PYTHONSAFEPATH": "1"}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=environment)
    return process, errors


def _failure(process: subprocess.Popen[bytes], errors: IO[bytes]) -> str | None:
    with errors:
        errors.seek(0)
        lines = errors.read().decode(errors="replace").strip().splitlines()
    if process.returncode == 0:
        return None
    return lines[-1] if lines else f"exit status {process.returncode}"
