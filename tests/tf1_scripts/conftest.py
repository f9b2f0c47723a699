import functools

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
    """Trains a script's arms in this process, once for each set of options. Results by arm."""

    @functools.cache
    def run(script, **settings):
        options = plan.options_type(script)(**settings)
        arms = choose(plan.module(script).arms(options), options)
        shared = Run(script, None, options, [], tmp_path_factory.mktemp(script))
        recorders = [Recorder(arm, shared) for arm in arms]
        train_all(recorders)
        return {recorder.arm.name: recorder.result for recorder in recorders}

    return run


@pytest.fixture(scope="session")
def final():
    """An arm's final measurement."""
    return lambda arm, options: list(train(arm, options))[-1].final
