"""How long each format of `--data-dir` takes to read, and what `next_batch` costs.

    python benchmarks/reading.py [--times 1 10]

Each set is MNIST's 70,000 images repeated that many times, read in a process of its own.
"""

import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from measure import measure, print_head, print_row
from PIL import Image

from compat import input_data
from compat.loader import idx, mnist
from compat.loader.idx_folder import PARTS, IdxSet
from tf1_scripts.lab.output.command import exit_cleanly, parse

READ = (
    "import pathlib, tf1_scripts.lab.images as i; print(i.load(pathlib.Path()).train.source.name)"
)


@dataclass(frozen=True, kw_only=True)
class Options:
    times: tuple[int, ...] = (1, 10)
    formats: tuple[str, ...] = ("IDX", "npz", "CSV", "PNG")


def write_idx(data: IdxSet, folder: Path) -> None:
    for part, array in zip(PARTS, data, strict=True):
        (folder / part.filename.removesuffix(".gz")).write_bytes(idx.encode(array))


def write_npz(data: IdxSet, folder: Path) -> None:
    np.savez(folder / "set.npz", x_train=data[0], y_train=data[1], x_test=data[2], y_test=data[3])


def write_csv(data: IdxSet, folder: Path) -> None:
    spelt = np.arange(256).astype(str).astype(object)
    for split, (images, labels) in {"train": data[:2], "test": data[2:]}.items():
        with (folder / f"{split}.csv").open("w") as file:
            for image, label in zip(images, labels, strict=True):
                print(label, ",".join(spelt[image.ravel()].tolist()), sep=",", file=file)


def write_png(data: IdxSet, folder: Path) -> None:
    for split, (images, labels) in {"train": data[:2], "test": data[2:]}.items():
        for label in set(labels):
            (folder / split / str(label)).mkdir(parents=True)
        for number, (image, label) in enumerate(zip(images, labels, strict=True)):
            Image.fromarray(image).save(folder / split / str(label) / f"{number}.png")


def microseconds_a_batch(epochs: int = 20) -> float:
    train = input_data.read_data_sets(mnist.BUNDLED, one_hot=True).train
    start = time.perf_counter()
    for _ in range(550 * epochs):
        train.next_batch(100)
    return (time.perf_counter() - start) / (550 * epochs) * 1e6


def main(options: Options) -> None:
    writers = {"IDX": write_idx, "npz": write_npz, "CSV": write_csv, "PNG": write_png}
    print(f"next_batch(100): {microseconds_a_batch():.0f} microseconds\n")
    print_head("Format", "Images", "Seconds", "Peak MB", "Read as")
    for name in options.formats:
        for times in options.times:
            data = IdxSet(*(np.concatenate([array] * times) for array in mnist.bundled()))
            with tempfile.TemporaryDirectory() as folder:
                writers[name](data, Path(folder))
                cost = measure([sys.executable, "-c", READ], Path(folder))
            figures = f"{cost.seconds:.1f}", f"{cost.resident_mb:,.0f}"
            print_row(name, f"{70_000 * times:,}", *figures, cost.output.strip())


if __name__ == "__main__":
    with exit_cleanly():
        main(parse(Options, __doc__))
