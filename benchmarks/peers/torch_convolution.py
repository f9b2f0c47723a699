"""Prints PyTorch's milliseconds for a training step, in the faster of its two memory formats.

python torch_convolution.py BATCH_NORM FILTERS,STRIDE ...
"""

import statistics
import sys
import timeit

import torch
from torch import nn


def milliseconds(layout: torch.memory_format) -> float:
    network, channels = nn.Sequential(), 1
    for layer in sys.argv[2:]:
        filters, stride = map(int, layer.split(","))
        norm = [nn.BatchNorm2d(filters)] * int(sys.argv[1])
        network.extend([nn.Conv2d(channels, filters, 3, stride, padding=1), *norm, nn.ReLU()])
        channels = filters
    images, labels = torch.rand(100, 1, 28, 28).to(memory_format=layout), torch.arange(100) % 10
    network.extend([nn.Flatten(), nn.Linear(network(images)[0].numel(), 10)])
    optimizer = torch.optim.Adam(network.to(memory_format=layout).parameters())

    def step() -> None:
        optimizer.zero_grad()
        nn.functional.cross_entropy(network(images), labels).backward()
        optimizer.step()

    return 1000 * statistics.median(timeit.repeat(step, number=20, repeat=7)) / 20


print(min(map(milliseconds, [torch.contiguous_format, torch.channels_last])))
