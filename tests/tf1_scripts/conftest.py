import functools
from dataclasses import replace

import pytest

from tf1_scripts.lab import images
from tf1_scripts.lab.output.recorder import Recorder, Run
from tf1_scripts.lab.run import choose, train_all
from tf1_scripts.lab.train.loop import train
from tf1_scripts.report import plan


@pytest.fixture(scope="session")
def mnist():
    return images.load(None)


@pytest.fixture(scope="session")
def experiment(tmp_path_factory):
    """Trains a script's arms in this process, once for each set of options. Results by arm.

    With `only_the_end`, nothing is measured before the last step. The training is the same.
    """

    @functools.cache
    def run(script, only_the_end=False, **settings):
        class Options(plan.options_type(script)):
            def schedule(self, *sizes):
                usual = super().schedule(*sizes)
                return replace(usual, measure_every=usual.steps) if only_the_end else usual

        options = Options(**settings)
        arms = choose(plan.module(script).arms(options), options)
        shared = Run(script, None, options, [], tmp_path_factory.mktemp(script))
        recorders = [Recorder(arm, shared) for arm in arms]
        train_all(recorders)
        return {recorder.arm.name: recorder.result for recorder in recorders}

    return run


@pytest.fixture
def data_dir_of(request):
    """A script's --data-dir, if its data does not ship with the project."""
    fixtures = {"fashion_dropout": "fashion_dir", "imdb_capacity": "imdb_path"}
    return lambda script: request.getfixturevalue(fixtures[script]) if script in fixtures else None


@pytest.fixture(scope="session")
def final():
    """An arm's final measurement."""
    return lambda arm, options: list(train(arm, options))[-1].final
