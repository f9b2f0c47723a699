"""logs/reference/, and the documents that are made from it."""

import re
from pathlib import Path

import pytest

from tf1_scripts.report import page, plan, publish, stored
from tf1_scripts.report.evidence import Evidence

ROOT = Path(__file__).parents[3]
REFERENCE = ROOT / "logs" / "reference"
REBUILD = "run python tf1_scripts/reproduce.py --report-only"


@pytest.fixture(scope="module")
def runs():
    return stored.finished(REFERENCE)


def test_each_published_script_has_every_seed_at_todays_defaults(runs):
    assert set(runs) == set(plan.jobs([folder.name for folder in REFERENCE.iterdir()]))
    for job, run in runs.items():
        assert bool(list(run.folder.glob("*/test/events.*"))) == publish.has_events(job)
    assert len(list(REFERENCE.rglob("events.*"))) <= 24  # TensorBoard must open on the user's run


def test_the_report_agrees_with_the_stored_results(runs):
    written = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    assert written == page.text(Evidence(runs)), REBUILD
    assert "not judged" not in written


def test_the_readme_agrees_with_the_stored_results(runs):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert page.summary(Evidence(runs)) in readme, REBUILD


def test_it_is_small_and_names_no_machine():
    files = [path for path in REFERENCE.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 10**7
    for path in files:
        assert re.fullmatch(r"result\.json|events\.out\.tfevents\.\d+", path.name)
        assert not re.search(rb"/(home|root|Users|tmp|usr|work)/|site-packages", path.read_bytes())
