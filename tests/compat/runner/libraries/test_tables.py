"""Each .txt is what its script printed with the versions that the script's first line names."""

from pathlib import Path

import pytest


@pytest.mark.full
@pytest.mark.parametrize("name", ["old_libraries.py", "old_tables.py"])
def test_optional_libraries_answer_as_they_did(name, real_keras, run):
    pytest.importorskip("networkx")
    pytest.importorskip("pandas")
    pytest.importorskip("sklearn")
    script = Path(__file__).with_name(name)
    result = run(script)

    assert result.stdout == script.with_suffix(".txt").read_text(), result.stderr
