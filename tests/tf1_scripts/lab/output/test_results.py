import json
import random
from pathlib import Path

import pytest

from compat.errors import UserError
from tf1_scripts.lab.output import results

# Written by the first release, under --validate.
FORMAT_1 = Path(__file__).parent / "format_1.json"


def test_format_1_opens_whole_and_survives_being_written_again(tmp_path):
    result, stored = results.read(FORMAT_1), json.loads(FORMAT_1.read_text())
    assert {name: getattr(result, name) for name in stored} == stored | {"format": 2}
    assert (result.held_out, result.code, result.threads) == ("validation", None, None)
    result.write(tmp_path)
    assert results.read(tmp_path / "result.json") == result


@pytest.mark.parametrize(
    "change",
    [
        {"format": 3},
        {"test_accuracy": "0.9"},
        {"test_accuracy": float("nan")},
        {"test_accuracy": None},
        {"step": None},
        {"history": {}},
        {"history": {"test": {"step": [1, 2], "loss": [1], "accuracy": [1]}}},
        {"data": {}},
    ],
    ids=str,
)
def test_a_damaged_result_is_refused_by_name(change, tmp_path):
    (tmp_path / "result.json").write_text(json.dumps(json.loads(FORMAT_1.read_text()) | change))
    with pytest.raises(UserError, match=r"\A.*result\.json: is damaged.*\Z"):
        results.read(tmp_path / "result.json")


def test_any_cut_is_refused(tmp_path):
    whole = FORMAT_1.read_bytes().rstrip()
    for length in [0, *random.Random(0).sample(range(len(whole)), 50)]:
        (tmp_path / "result.json").write_bytes(whole[:length])
        with pytest.raises(UserError):
            results.read(tmp_path / "result.json")
