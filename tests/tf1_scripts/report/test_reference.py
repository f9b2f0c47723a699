"""logs/reference/, and the documents that are made from it."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import gmean

from tf1_scripts.report import page, plan, publish, readmes, sheets, stored
from tf1_scripts.report.evidence import Evidence
from tf1_scripts.report.figures import every_figure
from tf1_scripts.report.judgement import judge

ROOT = Path(__file__).parents[3]
REFERENCE = ROOT / "logs" / "reference"
REBUILD = "run python tf1_scripts/reproduce.py --report-only"


@pytest.fixture(scope="module")
def archive():
    return stored.finished(REFERENCE)


def test_each_published_script_has_every_seed_at_todays_defaults(archive):
    assert set(archive) == set(plan.jobs([folder.name for folder in REFERENCE.iterdir()]))
    for job, run in archive.items():
        assert bool(list(run.folder.glob("*/test/events.*"))) == publish.has_events(job)
    assert len(list(REFERENCE.rglob("events.*"))) <= 24  # TensorBoard must open on the user's run


def test_the_report_agrees_with_the_stored_results(archive):
    evidence = Evidence(archive)
    figures = every_figure(evidence)
    written = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    assert written == page.text(evidence, figures), REBUILD
    assert "not judged" not in written
    assert {path.stem for path in (ROOT / "docs" / "figures").iterdir()} == set(figures)


def test_the_readmes_agree_with_the_stored_results(archive):
    for name, block in readmes.blocks(Evidence(archive)).items():
        assert block in (ROOT / name).read_text(encoding="utf-8"), REBUILD


def test_each_verdicts_figure_can_be_worked_out_from_the_linked_file(archive):
    with (ROOT / "docs" / "claims.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for label, judgement in judge(Evidence(archive)).items():
        seeds = [row for row in rows if row["claim"] == label]
        first, second = (np.array([float(row[n]) for row in seeds]) for n in ("first", "second"))
        if (how := seeds[0]["how"]) == "minus":
            figure = np.mean(first - second)
        else:
            figure = 100 * (gmean(first / second) - 1) * (1 if how == "percent above" else -1)
        assert figure == pytest.approx(judgement.contrast.estimate.value, abs=1e-3), label


def test_the_csv_files_agree_with_the_stored_results(archive, tmp_path):
    sheets.write(Evidence(archive), tmp_path)
    for name in "claims.csv", "arms.csv":
        written, kept = (folder / name for folder in (tmp_path, ROOT / "docs"))
        assert written.read_text("utf-8") == kept.read_text("utf-8"), REBUILD


def test_it_is_small_and_names_no_machine():
    files = [path for path in REFERENCE.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 10**7
    for path in files:
        assert re.fullmatch(r"result\.json|events\.out\.tfevents\.\d+", path.name)
        assert not re.search(rb"/(home|root|Users|tmp|usr|work)/|site-packages", path.read_bytes())
