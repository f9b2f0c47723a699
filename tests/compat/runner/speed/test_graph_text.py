import numpy as np
import pytest
from google.protobuf import text_encoding

import compat.runner.speed.graph_text  # noqa: F401 - patches protobuf


@pytest.mark.parametrize("length", [0, 999, 1000, 2**20 + 7])
def test_bytes_are_escaped_as_protobuf_escapes_them(length):
    data = np.random.default_rng(0).bytes(length)
    assert text_encoding.CEscape(data, False) == text_encoding.CEscape.__wrapped__(data, False)
