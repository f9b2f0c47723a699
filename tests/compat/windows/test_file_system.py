"""TensorBoard below such a folder is in tf1_scripts/test_command_line.py."""

import re
import sys
from importlib.metadata import distribution

import pytest

from compat.v1 import tf
from compat.windows import file_system

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only that build has the fault")


@pytest.mark.parametrize(
    ("header", "slots"), [("env.h", file_system.ENV_SLOTS), ("file_system.h", file_system.SLOTS)]
)
def test_the_slots_are_those_of_the_installed_headers(header, slots):
    wheel = distribution("tensorflow")
    source = wheel.locate_file(f"tensorflow/include/xla/tsl/platform/{header}").read_text("utf-8")
    methods = re.findall(r"^  virtual [^(]*?(~?\w+)\(", source, re.MULTILINE)
    assert {name: methods.index(name) for name in slots} == slots
    assert wheel.version.startswith(file_system.RELEASE)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The low byte of 一 is 0, and the brackets make a glob of any path through here."""
    folder = tmp_path / "张三 的作业一[1]"
    for name in "photos/cat/a.jpg", "photos/狗/b.jpg":
        (folder / name).parent.mkdir(parents=True)
        (folder / name).touch()
    monkeypatch.chdir(folder)
    return folder


@on_windows
def test_folders_are_listed_by_functions_and_by_ops(folder):
    photos = [r"photos\cat\a.jpg", r"photos\狗\b.jpg"]
    names = "photos", str(folder), photos[0], "absent"
    assert [*map(tf.gfile.IsDirectory, names)] == [True, True, False, False]
    assert sorted(tf.gfile.ListDirectory("photos")) == ["cat", "狗"]
    assert len(list(tf.gfile.Walk("photos"))) == 3
    assert all(tf.gfile.Glob("photos/*/*.jpg") == photos for _ in range(20))
    assert tf.gfile.Glob("photos/*/*.png") == []
    with tf.Graph().as_default(), tf.Session() as session:
        assert [*map(bytes.decode, session.run(tf.matching_files("photos/*/*.jpg")))] == photos
    with pytest.raises(tf.errors.FailedPreconditionError):
        tf.gfile.MakeDirs("photos/cat/a.jpg/below")


@on_windows
def test_only_the_folder_that_is_named_is_deleted(folder):
    tf.gfile.DeleteRecursively("photos/狗")
    assert [path.name for path in folder.rglob("*")] == ["photos", "cat", "a.jpg"]
    with pytest.raises(tf.errors.NotFoundError):
        tf.gfile.DeleteRecursively("photos/狗")


@on_windows
@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_checkpoint_is_saved_and_read(is_absolute, folder):
    models = str(folder / "模型") if is_absolute else "models"
    with tf.Graph().as_default(), tf.Session() as session:
        session.run(tf.Variable(3.0, name="weight").initializer)
        tf.train.Saver().save(session, f"{models}/model")
    assert tf.train.load_variable(models, "weight") == 3
