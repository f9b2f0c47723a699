"""old_tables.txt is what old_tables.py printed with the versions that its first line names."""

from pathlib import Path

import pytest


def test_optional_libraries_answer_as_they_did(run):
    pytest.importorskip("networkx")
    pytest.importorskip("pandas")
    pytest.importorskip("sklearn")
    script = Path(__file__).with_name("old_tables.py")
    result = run(script)

    assert result.stdout == script.with_suffix(".txt").read_text(), result.stderr
