import struct

import numpy as np
import pytest

from compat.errors import UserError
from compat.loader import idx_folder

LAYOUTS = {
    "as published": lambda name: name,
    "no suffix": lambda name: name.removesuffix(".gz"),
    "dotted": lambda name: name.removesuffix(".gz").replace("-idx", ".idx"),
    "upper case": str.upper,
    "downloaded twice": lambda name: name.replace(".gz", " (1).gz"),
    "torchvision": lambda name: f"MNIST/raw/{name}",
    "kaggle": lambda name: f"{name.removesuffix('.gz')}/{name}",
    "emnist": lambda name: "emnist-letters-" + name.replace("t10k", "test"),
    "spaces and Chinese": lambda name: f"我的 数据 [1]/{name}",
}


def load(folder):
    return idx_folder.read(idx_folder.find(folder))


def same(loaded, arrays):
    return all(map(np.array_equal, loaded, arrays, strict=False))


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, zipped, tmp_path, write_set, digits):
    assert same(load(write_set(tmp_path, rename=LAYOUTS[layout], zipped=zipped)), digits)


def test_copies_and_clutter_in_a_read_only_folder(tmp_path, write_set, digits):
    write_set(tmp_path)
    write_set(tmp_path, rename=LAYOUTS["no suffix"], zipped=False)
    for name in "._train-images-idx3-ubyte.gz", "train-images-idx3-ubyte.gz.md5", "notes.txt":
        (tmp_path / name).write_text("clutter")
    before = sorted(tmp_path.iterdir())
    tmp_path.chmod(0o555)
    assert same(load(tmp_path), digits)
    assert sorted(tmp_path.iterdir()) == before


def test_a_whole_set_wins_over_one_further_down(tmp_path, write_set, digits):
    write_set(tmp_path / "fashion", [array[::-1] for array in digits])
    assert same(load(write_set(tmp_path)), digits)


@pytest.mark.parametrize("rename", [lambda name: f"b/{name}", lambda name: f"a/kmnist-{name}"])
def test_two_sets(rename, tmp_path, write_set, digits):
    write_set(tmp_path / "a")
    write_set(tmp_path, [array[::-1] for array in digits], rename)
    with pytest.raises(UserError, match="two data sets"):
        load(tmp_path)


def test_qmnist_keeps_its_labels_in_a_table(tmp_path, write_set, digits):
    write_set(tmp_path, rename=lambda name: "qmnist-" + name.replace("t10k", "test"))
    for split, labels in ("train", digits[1]), ("test", digits[3]):
        table = np.full((len(labels), 8), 70_000, ">i4")
        table[:, 0] = labels
        header = struct.pack(">3I", 0x0C02, *table.shape)
        (tmp_path / f"qmnist-{split}-labels-idx2-int").write_bytes(header + table.tobytes())
        (tmp_path / f"qmnist-{split}-labels-idx1-ubyte.gz").unlink()
    assert same(load(tmp_path), digits)


def test_a_missing_file(tmp_path, write_set):
    (write_set(tmp_path) / "t10k-labels-idx1-ubyte.gz").unlink()
    with pytest.raises(UserError, match="missing: t10k-labels-idx1-ubyte"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda a, b, c, d: (b, a, c, d), "train-images.*swapped"),
        (lambda a, b, c, d: (a, b[1:], c, d), "600 images, but .*train-labels.* 599 labels"),
        (lambda a, b, c, d: (a, b, c[:, 1:], d), "different sizes"),
    ],
)
def test_files_that_disagree(spoil, cause, tmp_path, write_set, digits):
    with pytest.raises(UserError, match=cause):
        load(write_set(tmp_path, spoil(*digits)))
