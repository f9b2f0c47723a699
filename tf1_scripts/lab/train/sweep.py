"""Trains several arms at once in one process, so that they share the import and the data."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.train.measurements import Event, Finished


def side_by_side(
    arms: Sequence[Arm], train: Callable[[Arm], Iterator[Event]], workers: int
) -> Generator[tuple[Arm, Event]]:
    """Each arm's events as they come. The first error stops every arm and is raised here."""
    events: Queue[tuple[Arm, Event | Exception]] = Queue()
    stopping = threading.Event()

    def work(arm: Arm) -> None:
        try:
            for event in train(arm):
                events.put((arm, event))
                if stopping.is_set():
                    return
        except Exception as error:
            events.put((arm, error))

    pool = ThreadPoolExecutor(workers)  # threads suffice: Session.run releases the GIL
    try:
        for arm in arms:
            pool.submit(work, arm)
        unfinished = len(arms)
        while unfinished:
            arm, event = events.get()
            if isinstance(event, Exception):
                raise event
            unfinished -= isinstance(event, Finished)
            yield arm, event
    finally:
        stopping.set()
        pool.shutdown(wait=False, cancel_futures=True)
