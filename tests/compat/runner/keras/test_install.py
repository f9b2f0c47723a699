"""The installer of Keras 2.2.4, on a wheel of our own from a loopback server."""

import hashlib
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from compat.runner.keras.real import install


@pytest.fixture
def wheel(server, tmp_path, monkeypatch):
    folder, address = server
    path = folder / "toy-1-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("toy/__init__.py", "")
        archive.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: toy\nVersion: 1")
        archive.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("toy-1.dist-info/RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", address)
    monkeypatch.setattr(install, "folder", lambda: tmp_path / "cache" / "keras")
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    monkeypatch.setattr(install, "WHEELS", {"toy==1": digest})
    return path


def test_two_at_once_leave_one_whole_copy_and_later_runs_fetch_nothing(wheel, capsys):
    with ThreadPoolExecutor() as pool:
        (folder,) = set(pool.map(install.installed, [(), ()]))
    assert (folder / "toy" / "__init__.py").exists()
    assert list(folder.parent.iterdir()) == [folder]
    assert capsys.readouterr().err.count(f"Installing Keras 2.2.4 into {folder}") == 2

    wheel.unlink()
    assert install.installed() == folder
    assert not capsys.readouterr().err


def test_a_wheel_with_another_hash_is_refused(wheel):
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.writestr("toy/extra.py", "")
    with pytest.raises(install.NotInstalled, match="DO NOT MATCH THE HASHES"):
        install.installed()
    assert not list(install.folder().parent.iterdir())


def test_an_interruption_leaves_nothing_behind(wheel, monkeypatch):
    def interrupted(scratch, options):
        (scratch / "packages" / "toy").mkdir(parents=True)
        raise KeyboardInterrupt

    monkeypatch.setattr(install, "_pip_install", interrupted)
    with pytest.raises(KeyboardInterrupt):
        install.installed()
    assert not list(install.folder().parent.iterdir())


def test_with_no_network_one_line_gives_the_command(
    write, run, tmp_path, monkeypatch, cache_variable
):
    monkeypatch.setenv(cache_variable, str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    script = write("old.py", "from keras.layers import Dense")
    result = run(script)

    _, message = result.stderr.splitlines()
    assert result.returncode == 1
    assert message.startswith(f"{script}:1: could not install Keras 2.2.4 (pip: No matching")
    assert message.endswith(f" -m {install.__name__}`")
