import gzip
import struct

import numpy as np
import pytest

from compat.errors import UserError
from compat.loader import idx

DAMAGE = {
    "truncated": lambda raw: gzip.compress(raw)[:-300],
    "header claims 156,800 bytes": lambda raw: raw[:-1],
    "holds more than": lambda raw: raw + b"\n",
    "HTML": lambda raw: b"\xef\xbb\xbf\n<!DOCTYPE html><title>404</title>",
    "empty": lambda raw: b"",
    "holds labels, not images": lambda raw: b"\0\0\x08\x01" + raw[4:],
    "past the limit": lambda raw: raw[:4] + struct.pack(">I", 2**32 - 1) + raw[8:],
    "holds no images": lambda raw: raw[:4] + struct.pack(">III", 0, 28, 28),
    "damaged": lambda raw: gzip.compress(raw)[:-8] + bytes(8),
    "inside an archive": lambda raw: gzip.compress(gzip.compress(raw)),
    "not an IDX file": lambda raw: b"label,pixel0\n",
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(cause, tmp_path, digits):
    path, content = tmp_path / "images.gz", DAMAGE[cause](idx.encode(digits[2]))
    path.write_bytes(content)
    with pytest.raises(UserError, match=rf"\A.*images\.gz: .*{cause}.*\Z"):
        idx.read(path, "images")
    assert path.read_bytes() == content


def test_any_array_reads_back_and_any_cut_or_changed_header_is_refused(tmp_path):
    chance, path = np.random.default_rng(0), tmp_path / "file"
    for _ in range(200):
        array = chance.integers(0, 256, chance.integers(1, 9, 3), dtype=np.uint8)
        pack = gzip.compress if chance.integers(2) else bytes
        raw = bytearray(idx.encode(array))
        whole = pack(raw)
        path.write_bytes(whole)
        assert np.array_equal(idx.read(path, "images"), array)
        raw[chance.integers(16)] ^= int(chance.integers(1, 256))
        for damaged in whole[: chance.integers(len(whole))], pack(raw):
            path.write_bytes(damaged)
            with pytest.raises(UserError):
                idx.read(path, "images")
