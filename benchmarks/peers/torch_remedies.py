"""The network of old_programs/overfitting.py in a plain PyTorch loop, with remedy.py's remedies.

torch_remedies.py ROWS.npz repeat TRIALS.json    trains what remedy.py trained
torch_remedies.py ROWS.npz optuna SECONDS        lets Optuna choose, and scores its choice
"""

import json
import math
import sys
from pathlib import Path

import numpy as np
import optuna
import torch
from torch import nn
from torch.nn import functional

type Rows = tuple[torch.Tensor, torch.Tensor]

STEPS, BATCH = 3000, 100
STRONGEST = {"dropout": 0.5, "l2": 3e-3, "l1": 1e-3, "smoothing": 0.3, "noise": 0.6}
DISTORTIONS = {"flip": 0.5, "scaling": 0.2, "shear": 0.3, "rotation": 20, "shift": 0.08}
STRONGEST |= {"averaging": 0.1, "elastic": 0.05, "occlusion": 0.3, **DISTORTIONS}
CENTRES = (torch.arange(28) + 0.5) / 28 - 0.5
BUMPS = functional.normalize(
    (-9 * (torch.linspace(-0.5, 0.5, 4)[:, None] - CENTRES) ** 2).exp(), dim=0
)


def distorted(rows: torch.Tensor, recipe: dict[str, float]) -> torch.Tensor:
    def draw(most: float) -> torch.Tensor:
        return most * (2 * torch.rand(len(rows), 1, 1) - 1)

    x, y = CENTRES[None, None, :], CENTRES[None, :, None]
    if "flip" in recipe:
        x = torch.where(draw(0.5) + 0.5 < recipe["flip"], -x, x)
    if most := recipe.get("scaling"):
        x, y = x * (1 + draw(most)), y * (1 + draw(most))
    if most := recipe.get("shear"):
        x = x + draw(most) * y
    if most := recipe.get("rotation"):
        angle = draw(math.radians(most))
        x, y = angle.cos() * x - angle.sin() * y, angle.sin() * x + angle.cos() * y
    if most := recipe.get("shift"):
        x, y = x + draw(most), y + draw(most)
    if spread := recipe.get("elastic"):
        across, down = BUMPS.T @ (spread * torch.randn(2, len(rows), 4, 4)) @ BUMPS
        x, y = x + across, y + down
    if side := recipe.get("occlusion"):
        far = torch.maximum((x - draw(0.5 - side / 2)).abs(), (y - draw(0.5 - side / 2)).abs())
        x = torch.where(far < side / 2, 10, x)
    grid = 2 * torch.stack(torch.broadcast_tensors(x, y), -1)
    return functional.grid_sample(rows.view(-1, 1, 28, 28), grid, align_corners=False).flatten(1)


def trained(recipe: dict[str, float], steps: int, train: Rows, held_out: Rows) -> float:
    """The last held-out accuracy, in percent. It measures as often as remedy.py does."""
    layers = [nn.Linear(784, 256), nn.Linear(256, 128), nn.Linear(128, 10)]
    between = nn.ReLU(), nn.Dropout(recipe.get("dropout", 0))
    network = nn.Sequential(layers[0], *between, layers[1], *between, layers[2])
    for layer in layers:
        nn.init.xavier_uniform_(layer.weight)
    optimizer, measured = torch.optim.Adam(network.parameters()), network
    if share := recipe.get("averaging"):
        average = torch.optim.swa_utils.get_ema_multi_avg_fn(1 - 1 / max(2, share * steps))
        measured = torch.optim.swa_utils.AveragedModel(network, multi_avg_fn=average)
    accuracy = 0.0
    for step in range(1, steps + 1):
        chosen = torch.randint(len(train[0]), [BATCH])
        rows = train[0][chosen]
        if recipe.keys() & {"elastic", "occlusion", *DISTORTIONS}:
            rows = distorted(rows, recipe)
        if noise := recipe.get("noise"):
            rows = rows + 12**0.5 * noise * rows.std(0) * (torch.rand_like(rows) - 0.5)
        smoothing = recipe.get("smoothing", 0)
        loss = functional.cross_entropy(network(rows), train[1][chosen], label_smoothing=smoothing)
        if l2 := recipe.get("l2"):
            loss = loss + l2 / 2 * sum(layer.weight.square().sum() for layer in layers)
        if l1 := recipe.get("l1"):
            loss = loss + l1 * sum(layer.weight.abs().sum() for layer in layers)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if share:
            measured.update_parameters(network)
        if step in {steps >> halvings for halvings in range(7)}:
            with torch.no_grad():
                right = measured.eval()(held_out[0]).argmax(1) == held_out[1]
            accuracy = 100 * right.float().mean().item()
            network.train()
    return accuracy


def objective(trial: optuna.Trial) -> float:
    names = [name for name in STRONGEST if trial.suggest_categorical(f"with {name}", [False, True])]
    recipe = {n: trial.suggest_float(n, STRONGEST[n] / 10, STRONGEST[n], log=True) for n in names}
    return trained(recipe, STEPS, *folded)


torch.set_flush_denormal(True)  # as TensorFlow does; without it Adam slows down
with np.load(sys.argv[1]) as file:
    train, test, spare = (
        (torch.from_numpy(file[f"{name}_x"]), torch.from_numpy(file[f"{name}_y"]))
        for name in ("train", "test", "spare")
    )
cut = 3 * len(train[0]) // 4
folded = (train[0][:cut], train[1][:cut]), (train[0][cut:], train[1][cut:])

if sys.argv[2] == "repeat":
    for recipe, steps, is_fold in json.loads(Path(sys.argv[3]).read_text()):
        trained(recipe, steps, *(folded if is_fold else (train, test)))
else:
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
    study.optimize(objective, timeout=float(sys.argv[3]))
    best = {name: value for name, value in study.best_params.items() if name in STRONGEST}
    print("RESULT", trained(best, STEPS, train, spare), trained({}, STEPS, train, spare))
