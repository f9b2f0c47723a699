"""A plain PyTorch loop over tensors that are already in memory."""

import torch
from settings import chunks, from_command_line, rounds
from torch import nn
from torch.nn.functional import cross_entropy

experiment, arrays, length = from_command_line()
sets = [(torch.from_numpy(x), torch.from_numpy(y)) for x, y in arrays]


def linear(inputs: int, units: int) -> nn.Module:
    layer, stddev = nn.Linear(inputs, units), experiment.stddev
    nn.init.trunc_normal_(layer.weight, std=stddev, a=-2 * stddev, b=2 * stddev)
    nn.init.constant_(layer.bias, experiment.bias)
    return layer


for rates in experiment.arms:
    network = nn.Sequential()
    for inputs, units, rate in zip(
        (784, *experiment.hidden), experiment.hidden, rates, strict=False
    ):
        activation = nn.Tanh() if experiment.activation == "tanh" else nn.ReLU()
        network.extend([linear(inputs, units), activation, nn.Dropout(rate)])
    network.append(linear(experiment.hidden[-1], 10))
    if experiment.optimizer == "sgd":
        optimizer = torch.optim.SGD(network.parameters(), experiment.learning_rate)
    else:
        optimizer = torch.optim.Adagrad(
            network.parameters(), experiment.learning_rate, initial_accumulator_value=0.1
        )

    train_x, train_y = sets[0]
    for batches in rounds(experiment, len(train_x), length):
        network.train()
        for rows in map(torch.from_numpy, batches):
            optimizer.zero_grad()
            cross_entropy(network(train_x[rows]), train_y[rows]).backward()
            optimizer.step()
        network.eval()
        with torch.no_grad():
            for x, y in sets:
                logits = torch.cat([network(x[chunk]) for chunk in chunks(len(x))])
                print((logits.argmax(1) == y).float().mean(), cross_entropy(logits, y))
