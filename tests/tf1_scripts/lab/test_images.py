import numpy as np
import pytest

from compat.errors import UserError
from compat.loader.mnist import bundled
from tf1_scripts.lab import images


def test_mnist_keeps_the_split_of_tensorflow_1(mnist):
    assert mnist.train.source == ("MNIST", "06b0d1f124c4e5fa")
    assert np.array_equal(mnist.validation.inputs, bundled().train_images[:5000])
    assert mnist.test.class_names == tuple("0123456789")


def test_a_set_sorted_by_class_validates_on_a_share_of_each(tmp_path, write_set, digits):
    order = np.argsort(digits[1], kind="stable")
    splits = images.load(write_set(tmp_path, [digits[0][order], digits[1][order], *digits[2:]]))
    held, kept = (np.bincount(part.targets) for part in (splits.validation, splits.train))
    assert np.array_equal(held + kept, np.bincount(digits[1]))
    assert np.abs(held - np.bincount(digits[1]) / 12).max() < 1
    together = [*splits.train.inputs, *splits.validation.inputs]
    assert sorted(map(bytes, together)) == sorted(map(bytes, digits[0]))


def test_with_no_test_set_a_fifth_of_each_class_is_held_out(tmp_path, write_set, digits):
    for path in write_set(tmp_path).glob("t10k*"):
        path.unlink()
    train, test = images.read(tmp_path)
    assert str(test).startswith("120 images held out from the train file, a fifth of each class")
    assert np.abs(np.bincount(test.targets) - np.bincount(digits[1]) / 5).max() < 1
    assert sorted(map(bytes, [*train.inputs, *test.inputs])) == sorted(map(bytes, digits[0]))


def test_test_labels_that_training_never_shows_are_named(tmp_path, write_set, digits):
    with pytest.raises(UserError, match="test labels '10' never occur in the train file"):
        images.load(write_set(tmp_path, [*digits[:3], digits[3] + 1]))
