import importlib.util
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def repository_on_path(monkeypatch):
    """Child processes find `compat` whether or not it is installed."""
    monkeypatch.setenv("PYTHONPATH", str(HERE.parents[2]), prepend=os.pathsep)


@pytest.fixture(scope="session")
def recordings():
    spec = importlib.util.spec_from_file_location("recordings", HERE / "recordings.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def printed_by_runner(recordings, forked_python):
    return lambda script: recordings.printed_by([*forked_python("runner"), "-m", "compat"], script)


@pytest.fixture
def write(tmp_path):
    def write(name, source):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else textwrap.dedent(source).encode())
        return path

    return write


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Like `write`, but the file is an installed library's."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "venv/site-packages"), prepend=os.pathsep)
    return lambda name, source: write(f"venv/site-packages/{name}", source)


@pytest.fixture
def python(tmp_path, request, forked_python):
    """In a test marked `forked`, it has imported TensorFlow already."""
    is_forked = request.node.get_closest_marker("forked")
    command = forked_python("runner") if is_forked else [sys.executable, "-X", "utf8"]

    def python(*arguments):
        return subprocess.run(
            [*command, *arguments],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )

    return python


@pytest.fixture
def run(python):
    return lambda *arguments: python("-m", "compat", *arguments)


@pytest.fixture
def tf1(python, write):
    """The installed command, as pip writes it."""
    command = write("bin/tf1", "from compat.__main__ import main\nmain()\n")
    return lambda *arguments: python(command, *arguments)
