"""Milliseconds for one training step of explore.py's convolutional networks, beside PyTorch's.

    python benchmarks/convolution_step.py PYTHON_WITH_TORCH

Both take batches of 100 MNIST-sized images through the same layers, with Adam.
"""

import subprocess
import sys
from pathlib import Path

from measure import print_head, print_row
from step_time import milliseconds_a_step

from tf1_scripts import explore

NETWORKS = [((16, 32), False), ((16, 32, 32, 64), True), ((32, 32, 64, 64), True)]
PEER = Path(__file__).parent / "peers" / "torch_convolution.py"


def ours(conv: tuple[int, ...], batch_norm: bool) -> float:
    options = explore.Options(
        conv=conv, layers=(), batch_norm=batch_norm, optimizer="adam", steps=350, evaluate_every=350
    ).settled()
    [arm] = explore.arms(options)
    return milliseconds_a_step(arm, options)


if __name__ == "__main__":
    print_head("Network", "Ours, ms", "PyTorch, ms", "Ratio")
    for conv, batch_norm in NETWORKS:
        layers = [f"{filters},{stride}" for filters, stride in explore.with_strides(conv)]
        peer = float(subprocess.check_output([sys.argv[1], PEER, str(int(batch_norm)), *layers]))
        mine = ours(conv, batch_norm)
        flags = " ".join(["--conv", *map(str, conv), *["--batch-norm"] * batch_norm])
        print_row(f"`{flags}`", f"{mine:.1f}", f"{peer:.1f}", f"{peer / mine:.2f}")
