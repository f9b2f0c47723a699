from itertools import islice

import numpy as np

from tf1_scripts.lab.train import schedule


def test_an_epoch_has_every_example_once_in_a_new_order():
    batches = list(islice(schedule.by_epochs(2, 100, 250).batches(seed=0), 6))
    assert [len(batch) for batch in batches] == [100, 100, 50] * 2
    first, second = np.concatenate(batches[:3]), np.concatenate(batches[3:])
    assert sorted(first) == sorted(second) == list(range(250))
    assert not np.array_equal(first, second)


def test_a_step_draws_without_replacement_and_a_full_batch_is_everything():
    for size in 100, 1000:
        for batch in islice(schedule.by_steps(9, size, 100, 1000, 10_000).batches(seed=0), 9):
            assert len(set(batch)) == size
