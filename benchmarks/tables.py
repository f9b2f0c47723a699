"""explore.py on tables: its defaults beside scikit-learn's MLP, and reading beside pandas'.

python benchmarks/tables.py --sets wine diabetes --rows 1000000
"""

import statistics
import sys
import tempfile
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from measure import measure, print_head, print_row
from sklearn import datasets
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tf1_scripts import explore
from tf1_scripts.lab import splits
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Finished

TIMED = """import time, pandas
from tf1_scripts import explore
start = time.perf_counter()
{}
print(time.perf_counter() - start)"""
READERS = {
    "pandas.read_csv": "pandas.read_csv('a.csv')",
    "Read, checked and split": "explore.splits.load(explore.Options(data_dir='a.csv'))",
    "And scaled, ready to train": "from tf1_scripts.lab import splits\n"
    "options = explore.Options(data_dir='a.csv')\n"
    "splits.prepared(splits.load(options), options, stop_early=False)",
}


@dataclass(frozen=True, kw_only=True)
class Options:
    sets: tuple[str, ...] = ("wine", "breast_cancer", "digits", "diabetes")
    rows: tuple[int, ...] = (10**5, 10**6)
    """Of the tables of 50 columns whose reading is timed."""
    messy: bool = False
    """Ten of the columns are words, and one cell in twenty is empty."""


def scores(name: str, folder: Path) -> list[tuple[float, float]]:
    """Ours and scikit-learn's on each of five folds: accuracy in percent, or the RMSE."""
    table = getattr(datasets, f"load_{name}")(as_frame=True).frame
    table.to_csv(path := folder / f"{name}.csv", index=False)
    x, y = table.to_numpy()[:, :-1], table["target"].to_numpy()
    base = explore.Options(data_dir=path, regression=name == "diabetes", folds=5).settled()
    data, found = splits.load(base), []
    for fold in range(1, base.folds + 1):
        kept, held = data.fold(data.train, base.folds, fold)
        options = replace(base, fold=fold)
        *_, last = train(explore.arms(options)[0], options)
        assert isinstance(last, Finished)
        loss, accuracy = last.final.scores["test"]
        peer = MLPClassifier(random_state=0)
        if accuracy is None:
            regressor = MLPRegressor(random_state=0)
            peer = TransformedTargetRegressor(regressor, transformer=StandardScaler())
        with warnings.catch_warnings(action="ignore"):  # that 200 passes did not converge
            guesses = make_pipeline(StandardScaler(), peer).fit(x[kept], y[kept]).predict(x[held])
        if accuracy is None:
            found.append((loss**0.5, np.mean((guesses - y[held]) ** 2) ** 0.5))
        else:
            found.append((100 * accuracy, 100 * np.mean(guesses == y[held])))
    return found


def write_table(rows: int, path: Path, *, messy: bool) -> None:
    x = np.random.default_rng(0).normal(size=(rows, 49))
    header = ",".join([*(f"x{n}" for n in range(49)), "label"])
    layout = ["%.5f"] * 39 + ["word%.0f" if messy else "%.5f"] * 10 + ["%d"]
    table = np.c_[np.where(x > 1.645, np.nan, x) if messy else x, x[:, 0] > 0]
    np.savetxt(path, table, layout, ",", header=header, comments="")
    path.write_bytes(path.read_bytes().replace(b"wordnan", b"").replace(b"nan", b""))


def main(options: Options) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_head("Set", "Ours, mean ± deviation over folds", "scikit-learn")
        for each in options.sets:
            sides = zip(*scores(each, folder), strict=True)
            print_row(each, *(f"{np.mean(s):.1f} ± {np.std(s, ddof=1):.1f}" for s in sides))
        print()
        print_head("Rows", "What", "Seconds, median of 3", "Peak MB")
        for rows in options.rows:
            write_table(rows, folder / "a.csv", messy=options.messy)
            for what, code in READERS.items():
                costs = [measure([sys.executable, "-c", TIMED.format(code)], folder) for _ in "123"]
                seconds = statistics.median(float(cost.output) for cost in costs)
                peak = max(cost.resident_mb for cost in costs)
                print_row(f"{rows:,}", what, f"{seconds:.2f}", f"{peak:,.0f}")


if __name__ == "__main__":
    with exit_cleanly():
        main(parse(Options, __doc__))
