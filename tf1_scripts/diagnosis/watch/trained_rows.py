"""The rows that one model was trained on."""

from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.watch import rows, script_arrays
from tf1_scripts.diagnosis.watch.layout import Layout

_MAX_BATCHES = 100_000  # that are known again
_MAX_LABELS = 2_000_000  # values kept of the first batches' labels
_MAX_LABELLED_BATCHES = 2_000


class BadValue(NamedTuple):
    place: places.Place
    value: float
    is_label: bool
    is_training: bool
    row: str  # in words
    column: int


class TrainedRows:
    def __init__(self) -> None:
        self.sample = rows.Sample()  # by whole fingerprint
        self.inputs = self.identities = rows.Seen()
        self.count = 0  # with repeats
        self.batch_sizes: set[int] = set()
        self.batches: set[int] = set()  # the sum of the whole fingerprints of each
        self.first_labels: list[rows.Columns] = []
        self.last_labels: rows.Columns = []
        self.bad_value: BadValue | None = None
        self._labels_kept = 0

    def add(self, layout: Layout, columns: rows.Columns) -> list[int]:
        """Returns their whole fingerprints, unless all of them were trained on before."""
        prints = layout.fingerprints(columns)
        new = self.sample.add(prints.whole, columns)
        if has_news := bool(new) or not self.sample.is_whole:
            self.inputs.add(prints.inputs)
            if layout.are_amounts:
                if self.identities is self.inputs:
                    self.identities = rows.Seen()
                self.identities.add(prints.identities)
            self.note_bad_values(layout, columns, new, is_training=True)
        self.count += len(prints.whole)
        self.batch_sizes.add(len(prints.whole))
        if len(self.batches) < _MAX_BATCHES:
            self.batches.add(sum(prints.whole))
        self.last_labels = labels = columns[len(layout.inputs) :]
        if self._labels_kept < _MAX_LABELS and len(self.first_labels) < _MAX_LABELLED_BATCHES:
            self.first_labels.append([column.copy() for column in labels])
            self._labels_kept += sum(column.size for column in labels)
        return prints.whole if has_news else []

    def note_bad_values(
        self, layout: Layout, columns: rows.Columns, new: list[int], is_training: bool
    ) -> None:
        """Keeps the first NaN or infinity, one in training before one in an evaluation."""
        if (self.bad_value and self.bad_value.is_training >= is_training) or (
            not new and self.sample.is_whole
        ):
            return
        for place, column in enumerate(columns):
            if column.dtype.kind == "f" and not np.isfinite(column).all():
                table, call = column.reshape(len(column), -1), places.Call()
                row, at = map(int, np.argwhere(~np.isfinite(table))[0])
                words = _named(table[row], call) or f"row {row} of a batch"
                is_label, value = place >= len(layout.inputs), float(table[row, at])
                self.bad_value = BadValue(call.stack[0], value, is_label, is_training, words, at)
                return


def _named(row: np.ndarray, call: places.Call) -> str | None:
    """Where the longest of the script's arrays has this row."""
    arrays = sorted(script_arrays.find(call.frames), key=lambda pair: -len(pair[1]))
    for name, array in arrays:
        if array.dtype.kind == "f" and array[0].size == row.size:
            table = array.reshape(len(array), -1)
            for at in np.flatnonzero(~np.isfinite(table).all(1)):
                if np.array_equal(table[at].astype(row.dtype), row, equal_nan=True):
                    return f"row {at} of `{name}`"
    return None
