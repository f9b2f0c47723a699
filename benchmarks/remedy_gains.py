"""What remedy.py's weights gain on rows that neither the script nor the search saw, and its time.

python benchmarks/remedy_gains.py [CASE ...] [--seed 0] [--torch PYTHON]

The case `fashion` needs TF1_FASHION_MNIST. With --torch, a Python that has PyTorch and Optuna,
`digits` is also run beside those.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import measure, print_head, print_row

from compat import input_data
from tf1_scripts.lab.output import results

HERE = Path(__file__).resolve().parent
PROGRAM = HERE / "old_programs" / "overfitting.py"
CASES = "digits", "fashion", "table", "sound", "random"


def row(case: str, seed: int, folder: Path, torch: str | None) -> None:
    script: list[str | Path] = [PROGRAM, case, str(seed)]

    def scored(*checkpoint: Path) -> tuple[float, float]:
        cost = measure([sys.executable, "-m", "compat", *script, "score", *checkpoint], folder)
        return float(cost.output.rpartition("RESULT")[2].split()[0]), cost.seconds

    before, seconds = scored()
    search = measure([sys.executable, HERE.parent / "tf1_scripts" / "remedy.py", *script], folder)
    print(search.output, file=sys.stderr)
    best = list(folder.glob("logs/remedy/*/best"))
    after = f"{scored(best[0] / 'model.ckpt')[0]:.4g}" if best else "no change advised"
    times = f"{search.seconds:.0f} s", f"{search.seconds / seconds:.0f}"
    print_row(case, f"{before:.4g}", after, f"{seconds:.1f} s", *times)
    if torch and case == "digits":
        beside_pytorch(torch, seed, folder, search.seconds)


def beside_pytorch(python: str, seed: int, folder: Path, seconds: float) -> None:
    data = input_data.read_data_sets(str(folder / "data")).train
    chosen = np.random.RandomState(seed).permutation(data.num_examples)[:15_700]  # as the script's
    parts = dict(zip(("train", "test", "spare"), np.split(chosen, [700, 5700]), strict=True))
    arrays = {f"{name}_x": data.images[rows] for name, rows in parts.items()}
    arrays |= {f"{name}_y": data.labels[rows] for name, rows in parts.items()}
    np.savez(folder / "rows.npz", allow_pickle=False, **arrays)
    trials = []
    for options in (results.read(path).options for path in results.find(folder / "logs/remedy")):
        pairs = map(str.split, filter(None, options["remedies"].split(", ")))
        trials.append(
            [{name: float(value) for name, value in pairs}, options["steps"], "fold" in options]
        )
    (folder / "trials.json").write_text(json.dumps(trials))

    peer: list[str | Path] = [python, HERE / "peers" / "torch_remedies.py", "rows.npz"]
    theirs = measure([*peer, "repeat", "trials.json"], folder).seconds
    print(f"PyTorch takes {theirs:.0f} s for the {len(trials)} trainings: {theirs / seconds:.2f}x")
    found = measure([*peer, "optuna", str(seconds)], folder).output.rpartition("RESULT")[2]
    print("Optuna, in the same time: {1:.2f} to {0:.2f}".format(*map(float, found.split()[:2])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--torch")
    options = parser.parse_args()
    print_head("Case", "The script", "Cured", "Its run", "remedy.py", "Times")
    for each in options.cases:
        with tempfile.TemporaryDirectory() as scratch:
            row(each, options.seed, Path(scratch), options.torch)
