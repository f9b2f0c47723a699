"""The same pixels give the same examples, however they were saved."""

import gzip
import os
import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from compat.errors import UserError
from tf1_scripts.lab import images
from tf1_scripts.lab.data import image_files, pixels
from tf1_scripts.lab.data.options import DataOptions
from tf1_scripts.lab.data.tables import sheet

NAMES = ("x_train", "y_train", "x_test", "y_test")


@pytest.fixture(scope="module")
def few(digits):
    return [array[:count] for array, count in zip(digits, (60, 60, 20, 20), strict=True)]


@pytest.fixture(scope="module")
def colour(few):
    def tint(grey):
        return np.stack([grey, grey // 2, 255 - grey], axis=-1)

    return [tint(few[0]), few[1], tint(few[2]), few[3]]


def holds(path, arrays):
    train, test = images.read(path)
    loaded = train.inputs, train.targets, test.inputs, test.targets
    return train.inputs.dtype == np.uint8 and all(map(np.array_equal, loaded, arrays, strict=False))


def said(examples):
    return "\n".join(examples.account).replace(os.sep, "/")


def table(pictures, labels, header=True):
    flat = pictures.reshape(len(pictures), -1)
    rows = [["label", *(f"pixel{n}" for n in range(flat.shape[1]))]] if header else []
    return rows + [[str(y), *map(str, x)] for x, y in zip(flat, labels, strict=True)]


def text(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def write_csv(folder, arrays, save=text):
    for name, pair in ("Digits_TRAIN.CSV", arrays[:2]), ("digits_test.csv", arrays[2:]):
        content = save(table(*pair))
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_images(folder, pictures, labels, name="{}.png"):
    for number, (picture, label) in enumerate(zip(pictures, labels, strict=True)):
        (folder / str(label)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(folder / str(label) / name.format(number))
    return folder


def write_npz(folder, arrays, names=NAMES):
    np.savez(folder / "set.npz", **dict(zip(names, arrays, strict=False)))
    return folder / "set.npz"


def write_folders(folder, arrays):
    write_images(folder / "unpacked" / "Training", *arrays[:2])
    write_images(folder / "unpacked" / "seg_test" / "seg_test", *arrays[2:])
    return folder


@pytest.mark.parametrize("write", [write_csv, write_npz, write_folders])
def test_every_format_gives_what_idx_gives(write, tmp_path, few, write_set):
    expected = images.load(write_set(tmp_path / "idx", few))
    (tmp_path / "other").mkdir()
    for ours, theirs in zip(images.load(write(tmp_path / "other", few)), expected, strict=True):
        assert ours.source == theirs.source and ours.source.name.startswith("your ")
        assert np.array_equal(ours.inputs, theirs.inputs)
        assert np.array_equal(ours.targets, theirs.targets)


@pytest.mark.parametrize("write", [write_csv, write_npz, write_folders])
def test_colour_stays_colour_and_grey_saved_as_colour_is_grey(write, tmp_path, few, colour):
    assert holds(write(tmp_path, colour), colour)
    assert holds(write(tmp_path, [np.stack([a] * 3, -1) if a.ndim == 3 else a for a in few]), few)


def test_colour_stored_plane_by_plane(tmp_path, colour):
    planes = [a.transpose(0, 3, 1, 2) if a.ndim == 4 else a for a in colour]
    assert holds(write_csv(tmp_path, planes), colour)
    assert holds(write_npz(tmp_path, planes), colour)


def pixels_as(rows, spell):
    return [rows[0], *([row[0], *(spell(int(cell)) for cell in row[1:])] for row in rows[1:])]


SAVED = {
    "semicolons, CRLF and a BOM": lambda rows: text(rows, ";", "\r\n").encode("utf-8-sig"),
    "spaces and CR": lambda rows: text(rows, "  ", "\r"),
    "bars and capitals": lambda rows: text(rows, "|").upper(),
    "titles": lambda rows: text([["sep=;"], ["Digits, 2019", "", ""], [""] * 785, *rows], ";"),
    "empty rows and cells": lambda rows: text(rows, ", ", ",,\n,,,\n\n"),
    "quotes": lambda rows: text([[f'"{cell}"' for cell in row] for row in rows]),
    "no header": lambda rows: text(rows[1:]),
    "a title and no header": lambda rows: text([["Digits"], *rows[1:]]),
    "label last": lambda rows: text([row[1:] + row[:1] for row in rows]),
    "label last, no header": lambda rows: text([row[1:] + row[:1] for row in rows[1:]]),
    "columns reversed": lambda rows: text([row[::-1] for row in rows]),
    "pandas": lambda rows: text(
        [["", *map(str, range(785))], *([str(n), *row] for n, row in enumerate(rows[1:]))]
    ),
    "other columns": lambda rows: text(
        [["id", "file", *rows[0]], *(["7", '"a, b.png"', *row] for row in rows[1:])]
    ),
    "from 0 to 1": lambda rows: text(pixels_as(rows, lambda value: f"{value / 255:.4e}")),
    "decimal commas": lambda rows: text(pixels_as(rows, "{},0".format), ";"),
    "gzip": lambda rows: gzip.compress(text(rows).encode()),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_csv_as_people_save_it(how, tmp_path, few):
    assert holds(write_csv(tmp_path, few, SAVED[how]), few)


def test_kaggles_folder_has_no_test_labels(tmp_path, few):
    (tmp_path / "train.csv").write_text(text(table(*few[:2])))
    (tmp_path / "test.csv").write_text(text(row[1:] for row in table(*few[2:])))
    (tmp_path / "sample_submission.csv").write_text("ImageId,Label\n1,0\n")
    for path in tmp_path, tmp_path / "train.csv":
        train, test = images.read(path)
        assert (len(train), len(test)) == (48, 12)
        assert test.origin.startswith("images held out from train.csv")


def test_names_as_labels_and_a_header_that_gives_the_shape(tmp_path):
    header = ["Animal", *(f"{row}x{column}" for row in (1, 2) for column in (1, 2, 3))]
    names = ["猫", "Dog", "dog ", "A", "a", "10", "9.0", "9"] * 3
    rows = ([name, *"23456", str(255 - number)] for number, name in enumerate(names))
    (tmp_path / "a.csv").write_text(text([header, *rows]), "utf-8")
    train, _ = images.read(tmp_path / "a.csv")
    assert train.class_names == ("9", "10", "A", "a", "dog", "猫")
    assert train.inputs[0].tolist() == [[2, 3, 4], [5, 6, 255]]
    assert "  Read as one class: Dog = dog" in train.account


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda row: row[:-1], ":41: has 784 of the 785 cells"),
        (lambda row: [*row, "0"], ":41: has more than the 785 cells"),
        (lambda row: [*row[:5], "", *row[6:]], ":41: pixel4 is empty"),
        (lambda row: [*row[:-1], "-40"], "pixels must be 0 or more, and one is -40"),
        (lambda row: [*row[:-1], "dark"], ":41: pixel783 holds 'dark'"),
        (lambda row: ["about 3", *row[1:]], ":41: the label 'about 3' seems no class"),
        (lambda row: ["0" * 2**21], "has a line past the limit"),
    ],
)
def test_a_bad_row_is_named(spoil, cause, tmp_path, few):
    rows = table(*few[:2])
    rows[40] = spoil(rows[40])
    (tmp_path / "a.csv").write_text(text(rows))
    with pytest.raises(UserError, match=cause):
        images.read(tmp_path)


def test_a_label_that_could_be_at_either_end_is_not_guessed(tmp_path, few):
    rows = [[*row[:-1], row[0]] for row in table(*few[:2], header=False)]
    (tmp_path / "a.csv").write_text(text(rows))
    with pytest.raises(UserError, match=r"either end .* --label 785"):
        images.read(tmp_path)
    assert images.read(tmp_path, DataOptions(label="785"))[0].inputs.shape[1:] == (28, 28)


def test_a_wide_table_read_in_parts_is_the_same(tmp_path, few, monkeypatch):
    monkeypatch.setattr(sheet, "_CHUNK", 785 * 25)
    assert holds(write_csv(tmp_path, few), few)


@pytest.mark.parametrize("write", [write_csv, write_npz])
def test_any_damage_reads_or_gets_one_line(write, tmp_path, few):
    chance = np.random.default_rng(0)
    write(tmp_path, [a[:, 12:16, 12:16] if a.ndim == 3 else a for a in few])
    path, refused = min(tmp_path.iterdir()), 0
    whole = path.read_bytes()
    for _ in range(60):
        start = chance.integers(len(whole) // chance.choice([1, 20]))
        path.write_bytes(whole[:start] + chance.bytes(2) + whole[start + chance.integers(9) ** 3 :])
        try:
            images.read(path)
        except UserError as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused > 30


@pytest.mark.parametrize(
    "change",
    [
        lambda x, y: (x.reshape(len(x), -1) / 255, np.eye(10)[y]),
        lambda x, y: (x[..., None].astype(np.int64), y[:, None]),
        lambda x, y: (x.astype(np.float16), y.astype("S")),
    ],
)
def test_npz_arrays_of_other_shapes_and_types(change, tmp_path, few):
    names = "train_images", "train_labels", "X_test", "Y_test"
    assert holds(write_npz(tmp_path, [*change(*few[:2]), *change(*few[2:])], names).parent, few)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda x, y: (x, y.astype(object)), "'y_train' holds pickled objects"),
        (lambda x, y: (x, y[1:]), "60 train examples, but 59 labels"),
        (lambda x, y: (x / 127.5 - 1, y), "one is -1"),
        (lambda x, y: (x, y / 2), "--regression if they are amounts"),
        (lambda x, y: (x, y * 0), "two are needed"),
        (lambda x, y: (x,), "x_train and y_train"),
    ],
)
def test_a_bad_npz(spoil, cause, tmp_path, few):
    with pytest.raises(UserError, match=cause):
        images.read(write_npz(tmp_path, spoil(*few[:2])))


@pytest.mark.parametrize("write", [write_csv, write_folders])
def test_the_limit_on_pixels(write, tmp_path, few, monkeypatch):
    monkeypatch.setattr(sheet, "_CHUNK", 785 * 25)
    for module in pixels, sheet:
        monkeypatch.setattr(module, "MAX_BYTES", 10_000)
    with pytest.raises(UserError, match="limit of 10,000"):
        images.read(write(tmp_path, few))


def test_photos_of_mixed_sizes_in_classes_that_include_train(tmp_path):
    for number in range(10):
        for name, shade in ("bus", (200, 0, 0)), ("train", 90):
            photo = Image.new("RGB" if name == "bus" else "L", (400 + number, 200), shade)
            photo.paste("white", (300, 0, 310 + 8 * number, 200))  # or they would be copies
            write_images(tmp_path, [np.asarray(photo)], [name], f"IMG {number}.JPG")
    for clutter in "bus/Thumbs.db", "bus/._IMG 0.JPG", "cover.png", "labels.csv":
        (tmp_path / clutter).write_text("clutter")
    train, test = images.read(tmp_path)
    assert (train.inputs.shape, train.class_names) == ((16, 32, 64, 3), ("bus", "train"))
    assert "  Scaled to 64x32: 20 images" in train.account and "held out" in test.origin
    assert "bus/._IMG 0.JPG, bus/Thumbs.db, cover.png, labels.csv" in said(train)
    assert np.abs(train.inputs[[0, -1], 5, 5] - np.array([[200, 0, 0], [90] * 3])).max() <= 2


def test_how_an_image_was_saved_does_not_change_its_pixels(tmp_path, few):
    picture = few[0][0, 4:24]
    ink = np.stack([np.zeros_like(picture), 255 - picture], axis=-1)
    turned = Image.Exif()
    turned[0x0112] = 6
    write_images(tmp_path / "a", [picture, picture.astype(np.uint16) * 257, ink], "xyx")
    Image.fromarray(np.rot90(picture)).save(tmp_path / "a/y/turned.png", exif=turned)
    Image.fromarray(picture).convert("P").save(tmp_path / "a/y/palette.png")
    paths = sorted(map(str, tmp_path.rglob("*.png")))
    found = image_files.read(paths, tmp_path, [])
    scaled = pixels.as_bytes(found, pixels.whites([found], "", []))
    assert np.array_equal(scaled, [np.dstack([picture] * 3)] * 5)


def test_a_validation_folder_is_the_test_set_or_else_joins_the_training_set(tmp_path, few):
    write_images(tmp_path / "train", *few[:2])
    write_images(tmp_path / "val", *few[2:])
    write_images(tmp_path, few[2], ["test"] * 20)  # no labels
    assert holds(tmp_path, few)
    shutil.copytree(tmp_path / "val", tmp_path / "test", dirs_exist_ok=True)
    assert str(images.read(tmp_path)[0]).startswith("80 images of train/ and val/")


def test_a_test_folder_among_the_classes_is_not_a_class(tmp_path, few):
    write_images(tmp_path, *few[:2])
    write_images(tmp_path, few[2], ["test"] * 20)  # no labels
    assert images.read(tmp_path)[0].class_names == tuple("0123456789")
    write_images(tmp_path / "test", *few[2:])
    assert holds(tmp_path, few)


def test_one_idx_file_picks_its_set(tmp_path, few, write_set):
    write_set(tmp_path, rename="emnist-digits-{}".format)
    write_set(tmp_path, few, rename="emnist-few-{}".format)
    assert holds(tmp_path / "emnist-few-train-images-idx3-ubyte.gz", few)


@pytest.mark.parametrize("length", [0, 100])
def test_a_damaged_image_is_named(length, tmp_path, few):
    path = write_images(tmp_path, *few[:2]) / "5" / "0.png"
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(UserError, match=r"0\.png: "):
        images.read(tmp_path)


@pytest.mark.parametrize(
    ("write", "store"),
    [
        (write_folders, lambda x: x.astype(np.uint16)),
        (write_folders, lambda x: x.astype(np.uint16) * 4),
        (write_npz, lambda x: x.astype(np.uint16) * 16),
        (write_npz, lambda x: x / 255 * 1.0000001 - 1e-9),
        (write_npz, lambda x: x / 255 * 16),
    ],
)
def test_pixels_are_scaled_by_what_the_set_holds(write, store, tmp_path, few):
    assert holds(write(tmp_path, [store(a) if a.ndim == 3 else a for a in few]), few)


def test_splits_on_different_scales_and_a_hot_pixel_darken_nothing(tmp_path, few):
    train = few[0].astype(np.uint16)
    train[0][train[0] == 255] = 65535
    path = write_npz(tmp_path, [train, few[1], few[2] / 255, few[3]])
    assert holds(path, few)
    assert "brighter in 1 image is cut down" in said(images.read(path)[0])


def test_colour_of_16_bits_keeps_its_low_byte(tmp_path, colour):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    picture = colour[0][0].astype(np.uint16) * 4
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in picture)
    parts = {b"IHDR": struct.pack(">IIBBBBB", 28, 28, 16, 2, 0, 0, 0), b"IDAT": zlib.compress(rows)}
    png = b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*p) for p in {**parts, b"IEND": b""}.items())
    (tmp_path / "a.png").write_bytes(png)
    assert np.array_equal(image_files.read([str(tmp_path / "a.png")], "", []).values[0], picture)


@pytest.mark.parametrize(
    "names", [("训练集", "测试集"), ("lernen", "abgabe"), ("train", "holdout")]
)
def test_folders_of_folders_of_classes_are_splits(names, tmp_path, few):
    write_images(tmp_path / names[0], *few[:2])
    write_images(tmp_path / names[1], *few[2:])
    assert holds(tmp_path, few)


def test_splits_of_like_size_and_no_names_are_asked_about(tmp_path, few):
    write_images(tmp_path / "a", few[0][:20], few[3])
    write_images(tmp_path / "b", *few[2:])
    with pytest.raises(UserError, match="a, b hold the same classes; give --splits"):
        images.read(tmp_path)
    assert np.array_equal(images.read(tmp_path, DataOptions(splits=("b", "a")))[0].inputs, few[2])
    assert images.read(tmp_path, DataOptions(classes=True))[0].class_names == ("a", "b")


def test_class_names_are_text_and_an_empty_class_is_named(tmp_path, few):
    names = "1.1", "1.10", "40", "4e00", "4e01"
    write_images(tmp_path, few[0], names * 12)
    (tmp_path / "empty").mkdir()
    train, _ = images.read(tmp_path)
    assert train.class_names == names
    assert ": empty/" in said(train)


def test_copies_stay_on_one_side_or_are_counted(tmp_path, few):
    twice = [np.concatenate([array, array]) for array in few[:2]]
    sides = [set(map(bytes, part.inputs)) for part in images.load(write_npz(tmp_path, twice))]
    assert sum(map(len, sides)) == len(set.union(*sides)) == 60
    train, _ = images.read(write_npz(tmp_path, [*few[:2], few[0][:7], few[1][:7]]))
    assert "7 also occur" in said(train)


def test_an_experiment_on_images_sends_a_table_to_explore(tmp_path):
    path = write_npz(tmp_path, [np.random.default_rng(0).random((20, 4)), np.arange(20) % 2])
    with pytest.raises(UserError, match=r"is a table.* explore\.py"):
        images.read(path)
