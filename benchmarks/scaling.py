"""How time and memory grow with ten times the steps, and with ten times the data.

    python benchmarks/scaling.py [script ...]

Each script runs whole process at `--share` of its default length, then at ten times that, then at
the first length on a set that repeats every example ten times.
"""

import io
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from measure import measure, print_head, print_row
from tyro.conf import Positional

from compat.loader import idx, idx_folder, mnist
from tf1_scripts.lab.data import fashion, imdb_files
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.report import plan


@dataclass(frozen=True, kw_only=True)
class Options:
    scripts: Positional[tuple[str, ...]] = tuple(plan.scripts())
    share: float = 1.0
    """Of each script's default length."""
    imdb: Path | None = None
    """The aclImdb archive or folder; without it, imdb_capacity.py is left out."""


def ten_times_the_images(source: Path, target: Path) -> Path:
    if not target.exists():
        target.mkdir()
        for part, array in zip(
            idx_folder.PARTS, idx_folder.read(idx_folder.find(source)), strict=True
        ):
            larger = idx.encode(np.concatenate([array] * 10))
            (target / part.filename.removesuffix(".gz")).write_bytes(larger)
    return target


def ten_times_the_reviews(source: Path, target: Path) -> Path:
    with tarfile.open(target, "w") as archive:
        for group, reviews in imdb_files.read(imdb_files.locate(source)).items():
            for number, review in enumerate(reviews * 10):
                member = tarfile.TarInfo(f"{group}/{number}.txt")
                member.size = len(review)
                archive.addfile(member, io.BytesIO(review))
    return target


def main(options: Options, folder: Path) -> None:
    print_head("Script", "Length", "Base", "10x the length", "10x the data")
    for script in options.scripts:
        usual: list[str] = []
        if script == "imdb_capacity":
            if not options.imdb:
                continue
            usual = [f"--data-dir={options.imdb.absolute()}"]
            larger = ten_times_the_reviews(options.imdb, folder / "reviews.tar")
        else:
            source = fashion.DEBIAN if script == "fashion_dropout" else mnist.BUNDLED
            larger = ten_times_the_images(source, folder / source.name)
        defaults = plan.options_type(script)().settings()
        unit = "epochs" if "epochs" in defaults else "steps"
        length = max(1, round(defaults[unit] * options.share))
        runs = [[f"--{unit}={length}", *usual], [f"--{unit}={10 * length}", *usual]]
        if script != "polynomial":
            runs.append([f"--{unit}={length}", f"--data-dir={larger}"])
        costs = [
            measure([sys.executable, "-m", f"tf1_scripts.{script}", *run], folder) for run in runs
        ]
        cells = [f"{cost.seconds:.1f} s, {cost.private_mb:.0f} MB" for cost in costs]
        print_row(script, f"{length:,} {unit}", *cells)


if __name__ == "__main__":
    with exit_cleanly(), tempfile.TemporaryDirectory() as scratch:
        main(parse(Options, __doc__), Path(scratch))
