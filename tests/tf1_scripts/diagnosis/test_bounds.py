"""Memory stays bounded, however long the run and however large the data."""

import math

import numpy as np
import pytest

from tf1_scripts.diagnosis.watch import rows, schedules, snapshots


def test_a_fingerprint_depends_on_the_rows_values_alone():
    table = np.random.default_rng(0).integers(0, 2, (50, 64)).astype("float32")
    keys = rows.fingerprints([table])
    assert len(set(keys)) == 50
    assert rows.fingerprints([np.asfortranarray(table)[::-1]]) == keys[::-1]
    assert rows.fingerprints([table[:, :9], table[:, 9:]]) == keys


def test_a_sample_keeps_within_its_bytes_and_favours_no_part_of_the_run(monkeypatch):
    monkeypatch.setattr(rows, "MAX_BYTES", 8_000)
    sample = rows.Sample()
    for batch in np.arange(50_000.0).reshape(-1, 100):
        sample.add(rows.fingerprints([batch]), [batch], range(100))
    kept = [float(row[0]) for row in sample.shuffled()]
    assert 900 <= len(kept) <= 1_000
    assert not sample.is_whole
    assert np.mean(kept) == pytest.approx(25_000, abs=2_000)  # four standard errors


def test_a_full_set_of_fingerprints_never_calls_a_trained_row_new(monkeypatch):
    monkeypatch.setattr(rows, "MAX_FINGERPRINTS", 1_000)
    seen, keys = rows.Seen(), rows.fingerprints([np.arange(40_000.0)])
    for start in range(0, 20_000, 100):
        seen.add(keys[start : start + 100])
    assert len(seen.keys) <= 1_000
    assert len(seen) == pytest.approx(20_000, rel=0.16)  # four standard errors
    assert not seen.lacked(keys[:20_000])
    assert seen.lacked(keys[20_000:])


@pytest.mark.parametrize("steps", [1_000, 10_000_000])
def test_snapshots_keep_within_their_bytes_and_cover_the_run(monkeypatch, steps):
    monkeypatch.setattr(snapshots, "MAX_BYTES", 160)
    kept = snapshots.Snapshots()
    while kept.due < steps:
        kept.add(kept.due, {"weights": np.zeros(1)})
    roots = np.sqrt([*kept.by_step, steps])
    assert len(kept.by_step) == 20
    assert roots[0] == 0
    assert np.diff(roots).max() < 2 * math.sqrt(steps) / 20


def test_a_fed_number_is_kept_where_it_changes_and_thinned_evenly(monkeypatch):
    monkeypatch.setattr(schedules, "MAX_CHANGES", 100)
    kept = schedules.Schedules()
    for step in range(10_000):
        kept.add(step, {"stairs": step // 4_000, "smooth": 0.999**step, "handle": b"text"})
    assert kept.changes.keys() == {"stairs", "smooth"}
    assert kept.changes["stairs"] == [(0, 0), (4_000, 1), (8_000, 2)]
    steps, values = np.array(kept.changes["smooth"]).T
    assert len(steps) <= 100
    assert np.diff([*steps, 10_000]).max() <= 400
    assert values == pytest.approx(0.999**steps)
