import numpy as np
import pandas as pd
import pytest

from tf1_scripts import explore
from tf1_scripts.lab import splits
from tf1_scripts.lab.data import splitting


@pytest.mark.parametrize("seed", range(10))
def test_folds_take_each_row_once_and_keep_equal_rows_together(seed):
    chance = np.random.default_rng(seed)
    table = pd.DataFrame(chance.choice([0.0, -0.0, 1, -1, 2, np.nan], (200, 4)))
    groups = splitting.copies(table)
    assert np.array_equal(groups == np.arange(200), ~table.duplicated())
    targets = chance.normal(size=200) if seed % 2 else chance.integers(3, size=200)
    each = splitting.folds(targets, groups, 5)
    folds = [(np.flatnonzero(each != n), np.flatnonzero(each == n)) for n in range(1, 6)]
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(200))
    for kept, held in [*folds, splitting.hold_out(targets, groups, 40)]:
        assert sorted([*kept, *held]) == list(range(200))
        assert not set(groups[kept]) & set(groups[held])
        assert abs(len(held) - 40) <= 5


def test_each_fold_has_its_share_of_each_class():
    targets = np.repeat(range(3), [50, 23, 5])
    each = splitting.folds(targets, np.arange(78), 5)
    for fold in range(1, 6):
        assert np.abs(np.bincount(targets[each == fold]) - [10, 4.6, 1]).max() < 1


@pytest.mark.parametrize(
    ("given", "sizes"),
    [
        ({}, [1200, 0, 300]),
        ({"samples": 500}, [500, 0, 300]),
        ({"validate": True}, [1100, 0, 100]),
        ({"early_stopping": True}, [1100, 100, 300]),
        ({"folds": 5, "fold": 2}, [960, 0, 240]),
        ({"folds": 5, "fold": 2, "early_stopping": True}, [880, 80, 240]),
    ],
)
def test_all_rows_are_trained_on_unless_an_option_needs_some(given, sizes, tmp_path):
    np.savez(
        tmp_path / "a.npz", x=np.random.default_rng(0).random((1500, 3)), y=np.arange(1500) % 2
    )
    options = explore.Options(data_dir=tmp_path, **given)
    data = splits.load(options)
    parts = splits.rows_for(data, options, stop_early=options.early_stopping)
    rows = [set(() if part is None else part) for part in parts]
    assert list(map(len, rows)) == sizes
    assert len(set.union(*rows)) == sum(sizes)
    assert bool(set.union(*rows) & set(data.test)) != (options.validate or bool(options.folds))
    assert explore.arms(options)[0].train.inputs.mean(0) == pytest.approx(0, abs=1e-5)


def test_folds_of_unequal_size_are_measured_at_the_same_steps():
    schedule = explore.Options(folds=5).settled().schedule
    assert schedule(114, 29).measure_train_every == schedule(115, 28).measure_train_every
