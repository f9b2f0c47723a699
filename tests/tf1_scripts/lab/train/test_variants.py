import pytest

from compat.errors import UserError
from tf1_scripts import explore
from tf1_scripts.lab.output.command import parse
from tf1_scripts.lab.train import variants


def rounds(line):
    return variants.rounds(parse(explore.Options, None, line.split()))


def test_several_options_of_any_kind_make_a_grid():
    [grid] = rounds("--vary layers 50 30,20 --vary optimizer sgd adam --vary batch-norm")
    assert len(grid) == 8
    assert grid[-1].path == ("layers=30,20", "optimizer=adam", "batch_norm=on")
    [[alone]] = rounds("--layers 30 20 --optimizer adam --batch-norm")
    assert grid[-1].options == alone.options
    assert {each.options.learning_rate for each in grid} == {0.1, 0.001}


def test_each_seed_and_fold_has_every_value():
    found = rounds("--vary layers none 9 --seeds 2 --folds 3")
    assert [[each.options.layers for each in one] for one in found] == [[(), (9,)]] * 6
    assert found[-1][0].path == ("layers=none", "seed1", "fold3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--vary l2 0 1 --vary l2 2 3", "twice"),
        ("--vary seed 0 1", "cannot vary seed; there are"),
        ("--vary cosine on maybe", "takes off and on"),
        ("--vary l2 0 1 2 3 4 5 6 7 8 9 10 --vary steps 1 2 3 4 5 6 7 8 9 10", "makes 110"),
        ("--folds 1", "--folds must be"),
        ("--data-dir moons --folds 151", "--folds must be from 2 to 150"),
        ("--regression", "need a --data-dir"),
    ],
)
def test_what_cannot_be_run_is_refused(line, cause):
    with pytest.raises(UserError, match=cause):
        rounds(line)
