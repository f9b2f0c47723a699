import functools
import gzip
import http.server
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from compat.loader import idx, mnist
from compat.loader.idx_folder import PARTS
from compat.runner.keras.real import install

ROOT = Path(__file__).parents[1]
USERS_KERAS = install.folder()
os.environ["PIP_NO_INDEX"] = "1"  # so that no script of a test fetches it
FORKING = Path(__file__).with_name("forking.py")
# What each kind of process would spend its first seconds on.
SETUPS = {
    "runner": "import compat; compat.enable()\n"
    "from compat.runner.startup import start_tensorflow; start_tensorflow()",
    "experiment": "from compat.v1 import tf; tf.Graph; import tf1_scripts.lab.output.plots\n"
    "import atexit, gc; atexit.unregister(gc.unfreeze)",  # which takes half a second
}
# Fixtures that are slow to make. The tests that share one go to the same worker.
SHARED = "diagnosed", "printed", "finished", "swapped", "archive"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in set(SHARED) & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(fixture))


@pytest.fixture(scope="session")
def forked_python(private_cache, ctrl_c_reaches_children):
    """For one of SETUPS, what to put on a command line in place of `python`."""

    @functools.cache
    def command(kind):
        if sys.platform != "linux":  # the only system that forks safely
            return [sys.executable, "-X", "utf8"]
        address = f"{folder}/{kind}"
        line = [sys.executable, "-X", "utf8", FORKING, "serve", address, SETUPS[kind]]
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        server = subprocess.Popen(line, env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes)
        assert servers.enter_context(server).stdout.readline()
        return [sys.executable, "-S", str(FORKING), "ask", address]

    # Not pytest's own folder, since a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
        yield command


@pytest.fixture(scope="session")
def cache_variable():
    return "WIN_PD_OVERRIDE_LOCAL_APPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory, cache_variable):
    """Keeps the tests out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(cache_variable, str(tmp_path_factory.mktemp("cache")))
        if USERS_KERAS.is_dir() and not install.folder().exists():
            shutil.copytree(USERS_KERAS, install.folder())
        yield


@pytest.fixture(scope="session")
def real_keras():
    """For a test whose script says `import keras`."""
    if not USERS_KERAS.is_dir():
        pytest.skip(f"run `python -m {install.__name__}`")


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_children():
    """A shell starts background jobs with the signal ignored, and children would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def digits():
    """The first 600 and 200 images of MNIST's two files, with their labels."""
    data = mnist.bundled()
    return [array[:count] for array, count in zip(data, (600, 600, 200, 200), strict=True)]


@pytest.fixture(scope="session")
def write_set(digits):
    def write(folder, arrays=digits, rename=lambda name: name, zipped=True):
        for part, array in zip(PARTS, arrays, strict=True):
            path = folder / rename(part.filename)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(gzip.compress(idx.encode(array), 1) if zipped else idx.encode(array))
        return folder

    return write


@pytest.fixture
def server(tmp_path):
    """A folder, and the loopback address that serves it. `*.cut` files break off half way."""
    folder = tmp_path / "served"
    folder.mkdir()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, target):
            content = source.read()
            target.write(content[: len(content) // 2] if self.path.endswith(".cut") else content)

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    ) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield folder, f"http://127.0.0.1:{httpd.server_port}/"
        httpd.shutdown()


@pytest.fixture(scope="session")
def command(forked_python):
    def line(script, *arguments, forked=False):
        python = forked_python("experiment") if forked else [sys.executable]
        return [*python, str(ROOT / "tf1_scripts" / f"{script}.py"), *map(str, arguments)]

    return line


@pytest.fixture(scope="session")
def run_script(command):
    def run(folder, *line, forked=True):
        line = command(*line, forked=forked)
        return subprocess.run(line, cwd=folder, capture_output=True, errors="replace", timeout=600)

    return run


def _data_from(variable, what):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to {what}")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def fashion_dir():
    return _data_from("TF1_FASHION_MNIST", "a folder that holds Fashion-MNIST")


@pytest.fixture(scope="session")
def imdb_path():
    return _data_from("TF1_IMDB", "the aclImdb archive or folder")
