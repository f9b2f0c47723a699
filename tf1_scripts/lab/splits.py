"""Any data set, images or a table, split and prepared as the options of one run ask."""

from dataclasses import replace
from typing import NamedTuple

from tf1_scripts.lab import images
from tf1_scripts.lab.data import dataset
from tf1_scripts.lab.data.dataset import Dataset
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.data.splitting import Rows
from tf1_scripts.lab.options import FoldOptions

MNIST_SAMPLES = 1000


class Splits[Part](NamedTuple):
    train: Part
    validation: Part | None  # to stop early on
    held_out: Part  # what the run is scored on


def load(options: FoldOptions) -> Dataset:
    return dataset.load(options) if options.data_dir else images.bundled()


def rows_for(data: Dataset, options: FoldOptions, *, stop_early: bool) -> Splits[Rows]:
    """No row is set aside without need. Under --validate and --folds the test set stays unseen."""
    train, validation, held_out = data.train, None, data.test
    if options.folds:
        train, held_out = data.fold(train, options.folds, options.fold or 1)
    validate = options.validate and not options.folds
    if validate or stop_early or not (options.data_dir or options.folds):
        kept, held = images.validation_split(data.source, data.targets[train], data.groups[train])
        train, validation = train[kept], train[held]
        held_out = validation if validate else held_out
    if samples := options.samples or (0 if options.data_dir else MNIST_SAMPLES):
        train = images.sample(train, samples, options.seed)
    return Splits(train, validation if stop_early else None, held_out)


def fewest_rows(data: Dataset, options: FoldOptions, stop_early: bool) -> int:
    """That any fold trains on."""
    folds = range(1, options.folds + 1) or [None]
    each = (rows_for(data, replace(options, fold=fold), stop_early=stop_early) for fold in folds)
    return min(len(rows.train) for rows in each)


def prepared(data: Dataset, options: FoldOptions, *, stop_early: bool) -> Splits[Examples]:
    rows = rows_for(data, options, stop_early=stop_early)
    preparation, (origin, held_out) = data.fit(rows.train), data.origins
    validation = f"validation {data.noun}"
    if options.folds:
        held_out = f"{data.noun} of fold {options.fold or 1}"
        told = (
            f"  Folds: the {len(data.train):,} to learn from make {options.folds}, "
            "and each is held out in turn. The rest stay unseen"
        )
        data = replace(data, account=(*data.account, told))
    elif options.validate:
        held_out = validation
    return Splits(
        data.examples(rows.train, preparation, origin),
        None
        if rows.validation is None
        else data.examples(rows.validation, preparation, validation),
        data.examples(rows.held_out, preparation, held_out),
    )
