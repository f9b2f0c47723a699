import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tf1_scripts.report import plan, pool, publish, stored

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "logs" / "reference"


@pytest.fixture
def runs(tmp_path):
    """A user's folder in which polynomial.py has finished its three seeds."""
    shutil.copytree(REFERENCE / "polynomial", tmp_path / "logs" / "reproduce" / "polynomial")
    return tmp_path / "logs" / "reproduce"


def edit(path, change):
    result = json.loads(path.read_text())
    change(result)
    path.write_text(json.dumps(result))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: edit(path, lambda result: result.update(complete=False)),
        lambda path: edit(path, lambda result: result["options"].update(steps=5)),
        lambda path: path.write_text('{"format": 1, "scr'),
        lambda path: shutil.rmtree(path.parent),
    ],
    ids=["incomplete", "other options", "damaged", "an arm missing"],
)
def test_only_whole_runs_with_the_jobs_options_are_reused(spoil, runs):
    spoil(runs / "polynomial" / "seed1" / "degree_1" / "result.json")
    assert {job.seed for job in stored.finished(runs)} == {0, 2}


def test_runs_on_other_data_are_not_reused(runs):
    assert not stored.finished(runs, {"polynomial": "another fingerprint"})


def test_it_goes_on_from_finished_runs_and_outlives_a_failure(runs, run_script, tmp_path):
    shutil.rmtree(runs / "polynomial" / "seed1")
    done = run_script(tmp_path, "reproduce", "polynomial", "imdb_capacity", "--imdb", "absent")
    assert done.returncode == 1
    assert "imdb_capacity.py: --data-dir absent" in done.stderr
    assert "2 of 3 runs are already finished" in done.stdout
    assert len(list((runs / "polynomial").iterdir())) == 3
    assert "| degree_3 | 3 |" in (runs / "results.md").read_text(encoding="utf-8")
    assert (runs / "figures" / "polynomial_sweep.png").exists()


def test_a_failed_process_is_reported_with_its_message():
    jobs = plan.jobs(["polynomial"], seeds=2)
    ends = dict(pool.run_all(jobs, lambda job: ["--help"] if job.seed else ["--steps=0"], 1))
    assert "--steps must be" in ends[jobs[0]]
    assert ends[jobs[1]] is None


def test_publishing_replaces_only_the_scripts_named(runs, tmp_path):
    reference = tmp_path / "logs" / "reference"
    for folder in "polynomial/stale", "other/seed0":
        (reference / folder).mkdir(parents=True)
    publish.copy_to_reference(plan.jobs(["polynomial"]), stored.finished(runs), reference)
    assert sorted(path.relative_to(reference).as_posix() for path in reference.glob("*/*")) == [
        "other/seed0",
        *(f"polynomial/seed{seed}" for seed in range(3)),
    ]


def test_report_only_rebuilds_the_report_without_tensorflow(tmp_path):
    for folder in "tf1_scripts", "logs/reference":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "README.md").write_text("<!-- results -->\nstale\n<!-- /results -->\n")
    line = [sys.executable, "-X", "importtime", "-m", "tf1_scripts.reproduce", "--report-only"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "tensorflow" not in done.stderr
    assert (tmp_path / "docs/results.md").read_bytes() == (ROOT / "docs/results.md").read_bytes()
    assert b"holds" in (tmp_path / "README.md").read_bytes()
