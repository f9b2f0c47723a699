"""TensorBoard event files: a folder for each set, with the same tags so that all curves overlay.

They are written without TensorFlow, so that comparing stored runs need not load it.
"""

import io
import json
import struct
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import google_crc32c
import numpy as np
from numpy.typing import NDArray
from tensorboard.compat.proto.event_pb2 import Event

from tf1_scripts.lab.output.files import safe_name, writing
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train.measurements import Score, Weights, gap

# TensorBoard sorts by tag, and shows side by side the tags that share a prefix.
ACCURACY, GAP, LOSS = "curves/accuracy", "curves/gap", "curves/loss"


class EventFile:
    """Like tf.summary.FileWriter, less its thread, and the host's name in the file's."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"events.out.tfevents.{int(time.time())}"
        with writing(self._path):
            folder.mkdir(parents=True)
            self._file = self._path.open("wb")
        self._write([Event(file_version="brain.Event:2")])

    def graph(self, graph_def: bytes) -> None:
        self._write([Event(graph_def=graph_def)])

    def scalars(self, step: int, values: Mapping[str, float | None]) -> None:
        present = {tag: value for tag, value in values.items() if value is not None}
        self._summary(step, {tag: {"simple_value": value} for tag, value in present.items()})

    def series(self, tag: str, first_step: int, values: NDArray[np.float32]) -> None:
        """One scalar for each of a run of steps."""
        event = Event()
        scalar = event.summary.value.add(tag=tag)

        def filled(step: int, value: float) -> Event:
            event.step, scalar.simple_value = step, value
            return event

        self._write(filled(*pair) for pair in enumerate(values.tolist(), first_step))

    def histograms(self, step: int, weights: Weights) -> None:
        self._summary(step, {f"weights/{n}": {"histo": _histogram(a)} for n, a in weights.items()})

    def text(self, tag: str, values: Mapping[str, Any]) -> None:
        # TensorBoard renders Markdown; indented, the text is shown as it is.
        lines = [f"    {name}: {json.dumps(value)}" for name, value in values.items()]
        tensor = {"dtype": "DT_STRING", "string_val": ["\n".join(lines).encode()]}
        metadata = {"plugin_data": {"plugin_name": "text"}}
        self._summary(0, {tag: {"tensor": tensor, "metadata": metadata}})

    def images(self, tag: str, images: NDArray[np.float32]) -> None:
        from matplotlib.image import imsave

        strip, png = np.hstack(list(images)).clip(0, 1), io.BytesIO()
        imsave(png, strip, cmap="gray", vmin=0, vmax=1, format="png")
        height, width = strip.shape[:2]
        image = {"height": height, "width": width, "encoded_image_string": png.getvalue()}
        self._summary(0, {tag: {"image": image}})

    def close(self) -> None:
        with suppress(OSError):  # every write was flushed, or has raised its own error
            self._file.close()

    def _summary(self, step: int, values: Mapping[str, dict[str, Any]]) -> None:
        entries = [{"tag": tag, **value} for tag, value in values.items()]
        self._write([Event(step=step, summary={"value": entries})])

    def _write(self, events: Iterable[Event]) -> None:
        now = time.time()
        with writing(self._path):
            for event in events:
                event.wall_time = now
                self._file.write(record(event.SerializeToString()))
            self._file.flush()  # so that curves grow in TensorBoard while the run goes on


def tagged(scores: Mapping[str, Score], held_out: str) -> dict[str, dict[str, float | None]]:
    """For each set's file, what the scores of one step add to its curves."""
    values = {name: {ACCURACY: score.accuracy, LOSS: score.loss} for name, score in scores.items()}
    if {"train", held_out} <= scores.keys():
        values[held_out][GAP] = gap(scores["train"].accuracy, scores[held_out].accuracy)
    return values


def write_history(result: Result, folder: Path) -> None:
    """The curves of a stored result, as event files below `folder`."""
    scores: dict[int, dict[str, Score]] = defaultdict(dict)
    with ExitStack() as stack:
        files = {}
        for name, curve in result.curves.items():
            files[name] = stack.enter_context(closing(EventFile(folder / safe_name(name))))
            for step, *score in zip(curve["step"], curve["loss"], curve["accuracy"], strict=True):
                scores[step][name] = Score(*score)
        for step in sorted(scores):
            for name, values in tagged(scores[step], result.held_out).items():
                files[name].scalars(step, values)


def record(data: bytes) -> bytes:
    """One TFRecord. TensorBoard's own writer works its checksums out in Python, far slower."""
    length = struct.pack("<Q", len(data))
    return length + _checksum(length) + data + _checksum(data)


def _checksum(data: bytes) -> bytes:
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def _histogram(values: NDArray[np.float32]) -> dict[str, Any]:
    low, high = float(values.min()), float(values.max())
    margin = 1e-4 * max(abs(low), abs(high), 1e-3)  # equal values still get bins of some width
    counts, edges = np.histogram(values, bins=30, range=(low - margin, high + margin))
    limits, buckets = edges[1:].tolist(), counts.tolist()
    return {"min": low, "max": high, "num": values.size, "bucket_limit": limits, "bucket": buckets}
