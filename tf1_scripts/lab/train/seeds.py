"""A stream of chance for each purpose, so that adding a remedy disturbs no other stream."""

import zlib

import numpy as np


def derive(seed: int, purpose: str) -> int:
    return zlib.crc32(f"{seed}/{purpose}".encode()) >> 1  # fits int32


def generator(seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng(derive(seed, purpose))
