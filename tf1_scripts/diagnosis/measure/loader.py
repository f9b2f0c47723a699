"""The splits that `read_data_sets` returned, as far as the script feeds them unchanged."""

from typing import Any, NamedTuple

from tf1_scripts.diagnosis.watch.evaluation_log import CLEAN
from tf1_scripts.diagnosis.watch.rows import Columns, Prints, Row
from tf1_scripts.diagnosis.watch.training import Training


class Split(NamedTuple):
    columns: Columns
    prints: Prints

    def row(self, place: int) -> Row:
        return tuple(column[place, ...] for column in self.columns)


def splits(training: Training, loaded: Any) -> dict[str, Split]:
    """In the shapes and types that the model is fed."""
    layout = training.layout
    if not (loaded and layout and len(layout.inputs) == 1 and 0 < len(layout.row_shapes) <= 2):
        return {}
    found = {}
    for name, split in loaded._asdict().items():
        arrays = (split.images, split.labels)[: len(layout.feeds)]
        try:
            columns = [layout.converted(place, array) for place, array in enumerate(arrays)]
        except ValueError:
            continue
        if len(columns[0]) and len(columns[0]) == len(columns[-1]):
            found[name] = Split(columns, layout.fingerprints(columns))
    return found


def is_fed_unchanged(training: Training, loader: dict[str, Split]) -> bool:
    """If the script changes images or labels before it feeds them, we cannot do the same."""
    stored = training.rows.sample.rows.keys()
    found = {key for split in loader.values() for key in stored & split.prints.whole}
    return len(found) > (1 - CLEAN) * len(stored)
