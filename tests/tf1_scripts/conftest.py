import functools
import importlib
from typing import get_type_hints

import pytest

from tf1_scripts.lab import images
from tf1_scripts.lab.output.recorder import Recorder
from tf1_scripts.lab.run import choose
from tf1_scripts.lab.train.side_by_side import side_by_side
from tf1_scripts.lab.train.loop import train


@pytest.fixture(scope="session")
def mnist():
    return images.load(None)


@pytest.fixture(scope="session")
def experiment(tmp_path_factory):
    """Trains a script's arms in this process, once for each set of options. Results by arm."""

    @functools.cache
    def run(script, **settings):
        module = importlib.import_module(f"tf1_scripts.{script}")
        options = get_type_hints(module.arms)["options"](**settings)
        arms, folder = choose(module.arms(options), options), tmp_path_factory.mktemp(script)
        recorders = {arm.name: Recorder(script, arm, [], options, folder) for arm in arms}
        for arm, event in side_by_side(arms, lambda arm: train(arm, options), options.cores):
            recorders[arm.name].record(event)
        return {name: recorder.result for name, recorder in recorders.items()}

    return run


@pytest.fixture(scope="session")
def final():
    """An arm's final measurement."""
    return lambda arm, options: list(train(arm, options))[-1].final
