"""The IDX format, as MNIST uses it: a big-endian header, then unsigned bytes."""

import gzip
import math
import struct
import zlib
from io import BufferedIOBase
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError

Kind = Literal["images", "labels"]

MAX_BYTES = 2**31  # four times EMNIST ByClass, the largest set in common use
GZIP_MAGIC = b"\x1f\x8b"
MAGIC: dict[Kind, bytes] = {"images": b"\0\0\x08\x03", "labels": b"\0\0\x08\x01"}
_LABEL_TABLE = b"\0\0\x0c\x02"  # QMNIST's: a row of 32-bit integers an image, its class first


def read(path: Path, kind: Kind) -> NDArray[np.uint8]:
    """Images as [count, rows, columns], or labels as [count]. Gzip is known by content."""
    try:
        with path.open("rb") as file:
            gzipped = file.peek().startswith(GZIP_MAGIC)
            return parse(gzip.GzipFile(fileobj=file) if gzipped else file, kind, str(path))
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror})") from None


def parse(stream: BufferedIOBase, kind: Kind, name: str) -> NDArray[np.uint8]:
    """Like `read`, from an open stream that messages call `name`."""
    try:
        shape, dtype = _read_header(stream, kind, name)
        size = math.prod(shape) * dtype.itemsize
        body = stream.read(size)
        surplus = stream.read(1)  # reaching the end also makes gzip check its CRC
    except EOFError, struct.error:
        raise UserError(f"{name}: the file is truncated; fetch it again") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UserError(f"{name}: the gzip data is damaged ({error})") from None
    if len(body) < size:
        raise UserError(
            f"{name}: truncated: the header claims {size:,} bytes and the file holds {len(body):,}"
        )
    if surplus:
        raise UserError(f"{name}: holds more than the {size:,} bytes that its header claims")
    array = np.frombuffer(body, dtype).reshape(shape)
    if dtype == np.uint8:
        return array
    labels = array[:, 0].astype(np.uint8)
    if not np.array_equal(labels, array[:, 0]):
        raise UserError(f"{name}: its first column must hold labels from 0 to 255")
    return labels


def encode(array: NDArray[np.uint8]) -> bytes:
    """The content of an IDX file that holds `array`, not gzipped."""
    return struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape) + array.tobytes()


def _read_header(
    stream: BufferedIOBase, kind: Kind, name: str
) -> tuple[tuple[int, ...], np.dtype[Any]]:
    magic = stream.read(4)
    is_table = kind == "labels" and magic == _LABEL_TABLE
    if magic != MAGIC[kind] and not is_table:
        raise UserError(f"{name}: {_what_it_is(magic + stream.read(60), kind)}")
    rank = magic[3]
    shape = struct.unpack(f">{rank}I", stream.read(4 * rank))
    if 0 in shape:
        raise UserError(f"{name}: holds no {kind}: its header gives the shape {shape}")
    dtype = np.dtype(">i4" if is_table else "u1")
    if (size := math.prod(shape) * dtype.itemsize) > MAX_BYTES:
        raise UserError(
            f"{name}: the header claims {size:,} bytes, past the limit of {MAX_BYTES:,}"
        )
    return shape, dtype


def _what_it_is(start: bytes, wanted: Kind) -> str:
    if len(start) < 4:
        return "the file is empty or truncated; fetch it again"
    for kind, magic in MAGIC.items():
        if start.startswith(magic):
            return f"holds {kind}, not {wanted}; are the two files swapped?"
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return "is an HTML or XML page, not data: the download failed; fetch it again"
    if start.startswith((b"PK", GZIP_MAGIC)):
        return "is still inside an archive; unpack it"
    return f"is not an IDX file of {wanted} in unsigned bytes (it starts {start[:4]!r})"
