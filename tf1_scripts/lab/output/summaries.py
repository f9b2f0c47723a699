"""TensorBoard event files: a folder for each set, with the same tags so that curves overlay."""

from __future__ import annotations

import io
import json
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.train.measurements import Weights


class EventFile:
    """Like tf.summary.FileWriter, less its thread, and the host's name in the file's."""

    def __init__(self, folder: Path, prefix: str) -> None:
        folder.mkdir(parents=True)
        self._prefix = prefix
        self._file = tf.io.TFRecordWriter(str(folder / f"events.out.tfevents.{int(time.time())}"))
        self._write([tf.Event(file_version="brain.Event:2")])

    def graph(self, graph_def: bytes) -> None:
        self._write([tf.Event(graph_def=graph_def)])

    def scalars(self, step: int, values: Mapping[str, float | None]) -> None:
        present = {tag: value for tag, value in values.items() if value is not None}
        self._summary(step, {tag: {"simple_value": value} for tag, value in present.items()})

    def series(self, tag: str, first_step: int, values: NDArray[np.float32]) -> None:
        """One scalar for each of a run of steps."""
        event = tf.Event()
        scalar = event.summary.value.add(tag=f"{self._prefix}/{tag}")

        def filled(step: int, value: float) -> tf.Event:
            event.step, scalar.simple_value = step, value
            return event

        self._write(filled(*pair) for pair in enumerate(values.tolist(), first_step))

    def histograms(self, step: int, weights: Weights) -> None:
        self._summary(step, {name: {"histo": _histogram(array)} for name, array in weights.items()})

    def text(self, tag: str, values: Mapping[str, Any]) -> None:
        # TensorBoard renders Markdown; indented, the text is shown as it is.
        lines = [f"    {name}: {json.dumps(value)}" for name, value in values.items()]
        tensor = tf.make_tensor_proto("\n".join(lines))
        metadata = {"plugin_data": {"plugin_name": "text"}}
        self._summary(0, {tag: {"tensor": tensor, "metadata": metadata}})

    def images(self, tag: str, images: NDArray[np.float32]) -> None:
        from matplotlib.image import imsave

        strip, png = np.hstack(list(images)), io.BytesIO()
        imsave(png, strip, cmap="gray", vmin=0, vmax=1, format="png")
        height, width = strip.shape
        image = {"height": height, "width": width, "encoded_image_string": png.getvalue()}
        self._summary(0, {tag: {"image": image}})

    def close(self) -> None:
        self._file.close()

    def _summary(self, step: int, values: Mapping[str, dict[str, Any]]) -> None:
        tagged = [{"tag": f"{self._prefix}/{tag}", **value} for tag, value in values.items()]
        self._write([tf.Event(step=step, summary={"value": tagged})])

    def _write(self, events: Iterable[tf.Event]) -> None:
        now = time.time()
        for event in events:
            event.wall_time = now
            self._file.write(event.SerializeToString())
        self._file.flush()  # so that curves grow in TensorBoard while the run goes on


def _histogram(values: NDArray[np.float32]) -> dict[str, Any]:
    low, high = float(values.min()), float(values.max())
    margin = 1e-4 * max(abs(low), abs(high), 1e-3)  # equal values still get bins of some width
    counts, edges = np.histogram(values, bins=30, range=(low - margin, high + margin))
    limits, buckets = edges[1:].tolist(), counts.tolist()
    return {"min": low, "max": high, "num": values.size, "bucket_limit": limits, "bucket": buckets}
