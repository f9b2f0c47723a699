import threading
import time

from tf1_scripts.lab.train import side_by_side


def test_training_waits_for_a_reader_that_has_stopped_and_ends_with_it(monkeypatch):
    made = []

    def endless(_arm, _options, _stop):
        while True:
            made.append(None)
            yield "a measurement"

    monkeypatch.setattr(side_by_side, "train", endless)
    before = set(threading.enumerate())
    events = side_by_side.side_by_side([(None, None)] * 3, workers=2)
    next(events)
    time.sleep(0.3)
    assert len(made) <= side_by_side.BACKLOG + 3  # the one read, and one in each thread's hands
    events.close()
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
