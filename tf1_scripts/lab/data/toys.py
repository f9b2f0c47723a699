"""Two classes of points in a plane: few to train on, and many to test on."""

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data.found import Found, Labelled
from tf1_scripts.lab.train.seeds import generator

NOISE = {"moons": 0.3, "spiral": 0.1}
SIZES = {"train": 150, "test": 2000}


def make(name: str, noise: float | None) -> Found:
    """The same points for every seed. More noise moves each further, in the same direction."""
    import pandas as pd  # imported here: it would slow --help

    noise = NOISE[name] if noise is None else noise
    if not 0 <= noise <= 100:
        raise UserError(f"--noise must be from 0 to 100, not {noise}")
    splits = {}
    for split, count in SIZES.items():
        chance, classes = generator(0, f"{name} {split}"), np.arange(count) % 2
        curve = _curve(name, chance.random(count))
        points = np.where(classes, -curve, curve) + noise * chance.normal(size=(2, count))
        table = pd.DataFrame({"x1": points[0], "x2": points[1]})
        splits[split] = Labelled(table, classes, name)
    return Found(splits, [], [f"A toy set, with --noise {noise:g}"], "class")


def _curve(name: str, along: NDArray[np.float64]) -> NDArray[np.float64]:
    """Of the first class. The second is its mirror image through the origin."""
    if name == "moons":
        return np.array([np.cos(np.pi * along) - 0.5, np.sin(np.pi * along) - 0.25])
    radius = 0.1 + 0.9 * np.sqrt(along)
    return radius * np.array([np.cos(3 * np.pi * radius), np.sin(3 * np.pi * radius)])
