import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ENVIRONMENT = os.environ | {"PYTHONPATH": str(HERE.parents[2])}


def _cases(name):
    cases = tomllib.loads((HERE / f"{name}.toml").read_text())
    return {name: f"from toy import *\n{source}" for name, source in cases.items()}


def _mended(source):
    source = re.sub(r" +# at: \w+", "", source)
    return re.sub(r"^( *).*# mend: (.*)$", r"\1\2", source, flags=re.M)


SLIPS = _cases("slips")
SOURCES = {
    "slip": SLIPS,
    "sound": {f"{name}_mended": _mended(source) for name, source in SLIPS.items()}
    | _cases("sound"),
    "measured": _cases("measured"),
}


def pytest_generate_tests(metafunc):
    """A test with the argument `slip`, `sound` or `measured` gets each case of that sort."""
    for sort, cases in SOURCES.items():
        if sort in metafunc.fixturenames:
            metafunc.parametrize(sort, [_case(name, source) for name, source in cases.items()])


def _case(name, source):
    """Plain `pytest` has time only for the cases that say "# quick"."""
    return pytest.param(name, marks=() if "# quick" in source else pytest.mark.full)


@pytest.fixture(scope="session")
def sources():
    return {name: source for cases in SOURCES.values() for name, source in cases.items()}


@pytest.fixture(scope="session")
def diagnosed(request, tmp_path_factory, sources, forked_python):
    """What was found in a case, by its name."""
    folder = tmp_path_factory.mktemp("cases")
    shutil.copy(HERE / "toy.py", folder)
    line = [*forked_python("runner"), HERE / "run_cases.py"]
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)

    @functools.cache
    def result(name):
        if "import keras" in sources[name]:
            request.getfixturevalue("real_keras")
        (folder / f"case_{name}.py").write_text(sources[name])
        print(f"case_{name}.py", file=worker.stdin, flush=True)
        found = json.loads(worker.stdout.readline())
        assert not found["error"]
        return found

    with subprocess.Popen(line, cwd=folder, env=ENVIRONMENT, text=True, **pipes) as worker:
        yield result
        worker.terminate()  # after minutes of waiting, an orderly exit can take half a minute


@pytest.fixture
def python(tmp_path, request, forked_python):
    command = (
        forked_python("runner") if request.node.get_closest_marker("forked") else [sys.executable]
    )
    shutil.copy(HERE / "toy.py", tmp_path)
    return lambda *arguments: subprocess.run(
        [*command, *arguments], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True
    )
