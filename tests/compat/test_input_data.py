import hashlib
import shutil
import subprocess
import sys

import numpy as np
import pytest

from compat import input_data
from compat.errors import UserError
from compat.loader import mnist
from compat.v1 import tf

# What TensorFlow 1.15's own loader returned. An array is "shape dtype SHA-256"; `before` has the
# images and labels of the three splits; `draw` is (split, batches, batch size, shuffle).
ON_TF_115 = [
    {
        "arguments": {"one_hot": True, "seed": 1},
        "graph_seed": None,
        "numpy_seed": None,
        "draw": ("train", 551, 100, True),
        "before": [
            "55000x784 float32 dc93ff6a238d5a9c",
            "55000x10 float64 08cd95ef9fce596f",
            "5000x784 float32 6acc4cbcf827aced",
            "5000x10 float64 9dff667b13b31d41",
            "10000x784 float32 bea0d7b85ab900e0",
            "10000x10 float64 40c2a5ca02393dbf",
        ],
        "last_batch": ["100x784 float32 34d738787417aa67", "100x10 float64 a3285b30ca04f798"],
        "after": ["55000x784 float32 67da6f75a0dd343b", "55000x10 float64 e615d93e9196886b"],
        "epochs": 1,
    },
    {
        "arguments": {"seed": 7},
        "graph_seed": None,
        "numpy_seed": None,
        "draw": ("test", 27, 384, True),
        "before": [
            "55000x784 float32 dc93ff6a238d5a9c",
            "55000 uint8 bd29afd45a8340c1",
            "5000x784 float32 6acc4cbcf827aced",
            "5000 uint8 4263f048ea437023",
            "10000x784 float32 bea0d7b85ab900e0",
            "10000 uint8 ddeff807876a9661",
        ],
        "last_batch": ["384x784 float32 f2255684d33885b2", "384 uint8 5defba45be781d04"],
        "after": ["10000x784 float32 6b5906b659889972", "10000 uint8 8415b5c1b58d7de7"],
        "epochs": 1,
    },
    {
        "arguments": {"reshape": False, "validation_size": 0},
        "graph_seed": None,
        "numpy_seed": None,
        "draw": ("test", 4, 3000, False),
        "before": [
            "60000x28x28x1 float32 df208e847ffc764d",
            "60000 uint8 1feba77c54802fa5",
            "0x28x28x1 float32 e3b0c44298fc1c14",
            "0 uint8 e3b0c44298fc1c14",
            "10000x28x28x1 float32 bea0d7b85ab900e0",
            "10000 uint8 ddeff807876a9661",
        ],
        "last_batch": ["3000x28x28x1 float32 d01cb4df41db0845", "3000 uint8 4f4e836533456e14"],
        "after": ["10000x28x28x1 float32 bea0d7b85ab900e0", "10000 uint8 ddeff807876a9661"],
        "epochs": 1,
    },
    {
        "arguments": {"one_hot": True},
        "graph_seed": 777,
        "numpy_seed": None,
        "draw": ("train", 1, 1000, True),
        "before": [
            "55000x784 float32 dc93ff6a238d5a9c",
            "55000x10 float64 08cd95ef9fce596f",
            "5000x784 float32 6acc4cbcf827aced",
            "5000x10 float64 9dff667b13b31d41",
            "10000x784 float32 bea0d7b85ab900e0",
            "10000x10 float64 40c2a5ca02393dbf",
        ],
        "last_batch": ["1000x784 float32 ddafc182d8dc63fb", "1000x10 float64 d5b13e21dd6618c5"],
        "after": ["55000x784 float32 c90664af9144c2ca", "55000x10 float64 323ec4ebde508b18"],
        "epochs": 0,
    },
    {
        "arguments": {"dtype": "uint8", "validation_size": 10000},
        "graph_seed": None,
        "numpy_seed": 3,
        "draw": ("validation", 80, 128, True),
        "before": [
            "50000x784 uint8 d0545b4a9a8ef07d",
            "50000 uint8 c49db8c43dd65f56",
            "10000x784 uint8 2f7182bf021ffc5c",
            "10000 uint8 2f345bad07338ec5",
            "10000x784 uint8 6d87418db22cc802",
            "10000 uint8 ddeff807876a9661",
        ],
        "last_batch": ["128x784 uint8 d9a790b2c1d53e93", "128 uint8 0b64263355202d70"],
        "after": ["10000x784 uint8 bc39c126f0bfc76e", "10000 uint8 8376e28b9e96ecc5"],
        "epochs": 1,
    },
]


def described(*arrays):
    arrays = [a.astype(np.uint8) if a.dtype == np.int64 else a for a in arrays]  # wider labels
    return [
        f"{'x'.join(map(str, a.shape))} {a.dtype} {hashlib.sha256(a.tobytes()).hexdigest()[:16]}"
        for a in arrays
    ]


@pytest.mark.parametrize("case", ON_TF_115, ids=lambda case: str(case["arguments"]))
def test_matches_tensorflow_115(case, tmp_path):
    with tf.Graph().as_default():
        tf.set_random_seed(case["graph_seed"])
        sets = input_data.read_data_sets(tmp_path / "absent", **case["arguments"])
    assert described(*(a for s in sets for a in (s.images, s.labels))) == case["before"]
    if case["numpy_seed"] is not None:
        np.random.seed(case["numpy_seed"])
    split, batches, size, shuffle = case["draw"]
    data = getattr(sets, split)
    for _ in range(batches):
        batch = data.next_batch(size, shuffle=shuffle)
    assert described(*batch) == case["last_batch"]
    assert described(data.images, data.labels) == case["after"]
    assert data.epochs_completed == case["epochs"]


def test_an_empty_folder_gives_mnist_says_so_and_imports_no_tensorflow(tmp_path):
    code = (
        "import sys; from compat import input_data;"
        "print(input_data.read_data_sets('.').train.num_examples, 'tensorflow' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "55000 False\n"
    assert "bundled MNIST" in done.stderr
    assert not list(tmp_path.iterdir())


def test_arithmetic_on_labels_does_not_overflow(tmp_path):
    with (mnist.BUNDLED / "t10k-labels-idx1-ubyte.gz").open("rb") as file:
        extracted = input_data.extract_labels(file)
    for labels in input_data.read_data_sets(tmp_path).test.labels, extracted:
        assert (sum(labels), labels[0] * 100, labels[3] - 1) == (44434, 700, -1)


def test_batches_that_are_kept_or_changed_behave_as_views_of_each_epochs_copy():
    pixels = np.repeat(np.arange(200, dtype=np.uint8), 50_000).reshape(200, -1)
    data = input_data.DataSet(pixels, np.arange(200), dtype="uint8", reshape=False)
    kept = []
    for epoch in range(6):
        for _ in range(2):
            images, labels = data.next_batch(100)
            assert np.array_equal(images[:, -1], labels)
        if epoch == 1:
            kept += images[::2, -1], labels[::2]
    assert np.array_equal(*kept)
    data.next_batch(1)
    images, labels = data.next_batch(1)
    images[:] = 255
    data.next_batch(200)
    assert data.labels[data.images[:, 0] == 255] == labels


def test_fake_data():
    train = input_data.read_data_sets("unused", fake_data=True, one_hot=True).train
    images, labels = train.next_batch(2, fake_data=True)
    assert (train.num_examples, images, labels) == (10_000, [[1] * 784] * 2, [[1] + [0] * 9] * 2)


def test_dtypes(tmp_path, write_set):
    folder = write_set(tmp_path)
    as_bytes = input_data.read_data_sets(folder, dtype=tf.uint8, validation_size=0)
    assert as_bytes.train.images.dtype == np.uint8
    with pytest.raises(TypeError, match="float64"):
        input_data.read_data_sets(folder, dtype=tf.float64, validation_size=0)
    with pytest.raises(ValueError, match="validation_size must be from 0 to 600"):
        input_data.read_data_sets(folder)


def test_one_hot_labels_widen_with_the_data(tmp_path, write_set, digits):
    letters = [a + 17 if a.ndim == 1 else a for a in digits]
    sets = input_data.read_data_sets(write_set(tmp_path, letters), one_hot=True, validation_size=0)
    assert sets.test.labels.shape == (200, 27)
    assert np.array_equal(sets.test.labels.argmax(1), letters[3])


def test_extract_functions():
    with (mnist.BUNDLED / "t10k-labels-idx1-ubyte.gz").open("rb") as file:
        assert input_data.extract_labels(file)[:4].tolist() == [7, 2, 1, 0]
    with (mnist.BUNDLED / "t10k-images-idx3-ubyte.gz").open("rb") as file:
        assert input_data.extract_images(file).shape == (10_000, 28, 28, 1)


def test_source_url_is_fetched_once(tmp_path, server, write_set):
    served, url = server
    write_set(served)
    for _ in range(2):
        sets = input_data.read_data_sets(tmp_path / "data", validation_size=0, source_url=url)
        assert sets.train.num_examples == 600
        for file in served.iterdir():
            file.unlink()


@pytest.mark.parametrize("page", [None, b"<html>Sign in</html>"])
def test_a_failing_source_url_never_gives_digits_and_leaves_nothing(
    tmp_path, server, write_set, page, monkeypatch
):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    served, url = server
    last = write_set(served) / "t10k-labels-idx1-ubyte.gz"
    last.write_bytes(page) if page else last.unlink()
    with pytest.raises(UserError, match=r"t10k-labels.*(HTML|HTTP 404)"):
        input_data.read_data_sets(tmp_path / "data", source_url=url)
    assert not list((tmp_path / "data").iterdir())


@pytest.mark.parametrize("files", ["*", "*labels*"])
def test_digits_in_the_folder_never_answer_another_sets_address(files, tmp_path, server, write_set):
    served, url = server
    write_set(served / "fashion-mnist")
    folder = tmp_path / "data"
    folder.mkdir()
    digits = {path.name: path.read_bytes() for path in mnist.BUNDLED.glob(f"{files}.gz")}
    for name, content in digits.items():
        (folder / name).write_bytes(content)
    for _ in range(2):
        assert len(mnist.fetch(url + "fashion-mnist/", folder).train_labels) == 600
        shutil.rmtree(served / "fashion-mnist", ignore_errors=True)
    assert {path.name: path.read_bytes() for path in folder.glob("*.gz")} == digits


def test_digits_in_the_folder_answer_a_mirror_of_mnist(tmp_path, server):
    folder = shutil.copytree(mnist.BUNDLED, tmp_path / "data")
    assert len(mnist.fetch(server[1] + "exdb/mnist/", folder).train_labels) == 60_000


def test_two_addresses_with_one_folder_each_give_their_own_set(tmp_path, server, write_set, digits):
    served, url = server
    write_set(served / "a")
    write_set(served / "b", [array[:50] for array in digits])
    counts = [len(mnist.fetch(url + name, tmp_path / "data").train_labels) for name in "aba"]
    assert counts == [600, 50, 600]
