"""The lines with which a run says what it read."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.data.found import MAX_LISTED, counted, listed, span
from tf1_scripts.lab.data.preparation import MAX_WORDS
from tf1_scripts.lab.data.splitting import Rows


def headed(what: str, lines: Iterable[str]) -> tuple[str, ...]:
    return f"Read {what}", *(f"  {line}" for line in lines)


def of_sets(sets: Sequence[Examples]) -> tuple[str, ...]:
    """For the sets that no file of a user's describes, such as points that a script makes."""
    first, targets = sets[0], np.concatenate([examples.targets for examples in sets])
    extent = span(min(s.inputs.min() for s in sets), max(s.inputs.max() for s in sets))
    shape = "x".join(f"{length:,}" for length in first.inputs.shape[1:])
    lines = [f"Inputs: {shape} for each, from {extent}", labels("", first.class_names, targets)]
    return headed(f"{counted(len(targets), 'example')} of {first.source.name}", lines)


def size(inputs: Any) -> str:
    if not isinstance(inputs, np.ndarray):
        return f"{counted(len(inputs), 'row')} of {counted(inputs.shape[1], 'feature')}"
    kind = "grey image" if inputs.ndim == 3 else "colour image"
    return f"{counted(len(inputs), kind)} of {inputs.shape[2]}x{inputs.shape[1]}"


def features(inputs: Any) -> list[str]:
    if isinstance(inputs, np.ndarray):
        return []
    words = list(inputs.select_dtypes("category"))
    numbers = [name for name in inputs if name not in words]
    lines = []
    if numbers:
        shown = [f"{name} ({_range(inputs[name].to_numpy())})" for name in numbers[:MAX_LISTED]]
        lines.append(f"Numbers: {listed(shown + numbers[MAX_LISTED:])}")
    if words:
        lines.append(f"Words: {listed(f'{name} ({_words(inputs[name])})' for name in words)}")
    gaps = {
        name: inputs[name].to_numpy() for name in numbers if np.isnan(inputs[name].values.sum())
    }
    if gaps:
        counts = (f"{np.isnan(values).sum():,} in {name}" for name, values in gaps.items())
        lines.append(f"Empty cells, which get the training rows' mean: {listed(counts)}")
    return lines


def labels(column: str, names: Sequence[str], targets: NDArray[Any]) -> str:
    of = f" of {column}" if column else ""
    if not names:
        return f"Values{of}: {span(targets.min(), targets.max())}"
    counts = np.bincount(targets, minlength=len(names))
    each = (f"{name} ({count:,})" for name, count in zip(names, counts, strict=True))
    return f"{len(names):,} classes{of}: {listed(each)}"


def given_split(groups: Rows, train: Rows, test: Rows, origins: tuple[str, str]) -> str:
    crossing = int(np.isin(groups[test], groups[train]).sum())
    effect = ", which flatters the score" if crossing else ""
    return (
        f"Split as it came: {len(train):,} {origins[0]}, and {len(test):,} {origins[1]}. "
        f"Of the latter, {crossing:,} also occur in the former{effect}"
    )


def made_split(groups: Rows, train: Rows, test: Rows, share: str) -> str:
    line = (
        f"Split here: {len(train):,} to learn from, and {len(test):,} ({share}) for the final score"
    )
    if repeats := int(np.sum(groups != np.arange(len(groups)))):
        line += f". Equal examples stay on one side ({counted(repeats, 'repeat')})"
    return line


def _range(values: NDArray[np.float64]) -> str:
    return span(np.fmin.reduce(values), np.fmax.reduce(values))


def _words(column: Any) -> str:
    words = [word or "empty" for word in column.cat.categories]
    if len(words) > MAX_WORDS:
        return f"the commonest {MAX_WORDS} of {len(words):,}"
    return listed(words, 5)
