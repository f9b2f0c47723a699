"""Trains several arms at once in one process, so that they share the import and the data."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from queue import Empty, Queue

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Diverged, Event, Finished

# Measurements hold weights. If nothing reads them, as when the terminal is paused, training waits.
BACKLOG = 16


def side_by_side(arms: Sequence[tuple[Arm, Options]], workers: int) -> Generator[tuple[int, Event]]:
    """Each event as it comes, with its arm's place. An error stops every arm and is raised here."""
    events: Queue[tuple[int, Event | BaseException]] = Queue(BACKLOG)
    stop = threading.Event()

    def work(place: int) -> None:
        try:
            with closing(train(*arms[place], stop)) as training:
                for event in training:
                    events.put((place, event))
                    if stop.is_set():
                        return
        except BaseException as error:
            events.put((place, error))

    pool = ThreadPoolExecutor(workers)  # threads suffice: Session.run releases the GIL
    futures = [pool.submit(work, place) for place in range(len(arms))]
    try:
        unfinished = len(arms)
        while unfinished:
            place, event = events.get()
            if isinstance(event, BaseException):
                raise event
            unfinished -= isinstance(event, Finished | Diverged)
            yield place, event
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)
        started = [future for future in futures if not future.cancelled()]
        while wait(started, timeout=0.01).not_done:
            with suppress(Empty):  # makes room for a thread that is waiting to report
                events.get_nowait()
