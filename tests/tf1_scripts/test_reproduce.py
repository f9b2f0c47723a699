import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from compat.errors import UserError
from tf1_scripts import reproduce
from tf1_scripts.lab.output import results
from tf1_scripts.report import page, plan, pool, publish, stored
from tf1_scripts.report.evidence import Evidence

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "logs" / "reference"
EXPERIMENT = """
from dataclasses import dataclass
from pathlib import Path

import helper
from tf1_scripts import polynomial
from tf1_scripts.lab.run import run

@dataclass(frozen=True, kw_only=True)
class Options(polynomial.Options):
    steps: int = helper.STEPS
    degrees: tuple[int, ...] = (0, 2)
    notes: Path = Path("notes.txt")

def arms(settings: Options):
    return [polynomial.arms(settings)[place] for place in settings.degrees]

if __name__ == "__main__":
    run(Options, arms)
"""


@pytest.fixture
def runs(tmp_path):
    """A user's folder in which polynomial.py has finished three seeds."""
    root = tmp_path / "logs" / "reproduce"
    for seed in 100, 101, 102:
        shutil.copytree(REFERENCE / f"polynomial/seed{seed}", root / f"polynomial/seed{seed}")
    return root


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project with an experiment of a user's, and the command that runs it."""
    shutil.copytree(ROOT / "tf1_scripts", tmp_path / "tf1_scripts")
    (tmp_path / "tf1_scripts" / "mine.py").write_text(EXPERIMENT)
    (tmp_path / "tf1_scripts" / "helper.py").write_text("STEPS = 10\n")
    return [sys.executable, "-m", "tf1_scripts.reproduce"]


def edit(folder, change):
    for path in results.find(folder):
        result = json.loads(path.read_text())
        change(result)
        path.write_text(json.dumps(result))


def seeds(root):
    return sorted(job.seed for job in stored.finished(root))


@pytest.mark.parametrize(
    "change",
    [
        lambda result: result.update(complete=False),
        lambda result: result["options"].update(steps=5),
        lambda result: result["data"].update(fingerprint="other"),
        lambda result: result["versions"].update(tensorflow="2.0"),
        lambda result: result.update(code="edited"),
        lambda result: result.update(threads=7),
    ],
    ids=["incomplete", "options", "data", "TensorFlow", "code", "threads"],
)
def test_only_whole_runs_of_one_setup_count(change, runs):
    edit(runs / "polynomial" / "seed101", change)
    assert seeds(runs) == [100, 102]


def test_going_back_to_earlier_data_leaves_the_later_out_and_the_report_names_it(runs):
    first = stored.Setup.of(results.read(next(results.find(runs))))
    other = shutil.copytree(runs / "polynomial" / "seed101", runs / "polynomial" / "z")
    edit(other, lambda result: result["data"].update(name="your points", fingerprint="b"))
    assert seeds(runs) == [100, 101, 102]
    stored.choose(runs, {"polynomial": first._replace(data="b")})
    assert seeds(runs) == [101]
    assert "your points, which is not the usual" in page.text(Evidence(stored.finished(runs)), {})
    with pytest.raises(UserError, match="needs a cubic with noise, not your points"):
        publish.copy_to_reference(list(stored.finished(runs)), stored.finished(runs), runs)
    stored.choose(runs, {"polynomial": first})
    assert other not in [run.folder for run in stored.finished(runs).values()]


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_text('{"format": 1, "scr'), Path.unlink], ids=["cut", "lost"]
)
def test_a_damaged_run_stops_it_by_name(spoil, runs):
    spoil(runs / "polynomial" / "seed101" / "degree_1" / "result.json")
    with pytest.raises(UserError, match=r"seed101.degree_1.result\.json"):
        stored.finished(runs)


def test_what_is_not_a_run_is_ignored(runs):
    for stray in "seed101/.ipynb_checkpoints", ".ipynb_checkpoints/a", "seed102/notes", "figures":
        (runs / "polynomial" / stray).mkdir(parents=True)
    (runs / "polynomial" / "seed101/.ipynb_checkpoints/result.json").write_text("{")
    assert seeds(runs) == [100, 101, 102]


@pytest.mark.full
def test_a_users_experiment_resumes_until_its_code_changes(checkout, tmp_path):
    def finish(*arguments):
        line = [*checkout, "mine", *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    assert "0 of 1 runs are already" in finish("--seeds=1", "--jobs=1").stdout
    done = finish("imdb_capacity", "--imdb=absent", "--seeds=2")
    assert done.returncode == 1
    assert "imdb_capacity.py: --data-dir absent" in done.stderr
    assert "1 of 2 runs are already finished" in done.stdout
    root = tmp_path / "logs" / "reproduce"
    assert "mine degree_3,mine,a cubic with noise,2," in (root / "arms.csv").read_text(
        encoding="utf-8"
    )
    assert {results.read(path).threads for path in results.find(root)} == {1}

    (tmp_path / "tf1_scripts" / "helper.py").write_text("STEPS = 10\nEDITED = True\n")
    assert "0 of 1 runs are already" in finish("--seeds=1").stdout
    assert "mine degree_3,mine,a cubic with noise,1," in (root / "arms.csv").read_text(
        encoding="utf-8"
    )
    assert "no experiment is named helper" in finish("helper").stderr
    assert "only in a checkout" in finish("--publish").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_kill_ends_the_children_too(checkout, tmp_path):
    (tmp_path / "tf1_scripts" / "helper.py").write_text("STEPS = 10**8\n")
    with subprocess.Popen([*checkout, "mine", "--jobs=2"], cwd=tmp_path) as process:
        threads, children = Path(f"/proc/{process.pid}/task"), []
        while len(children) < 2:
            with suppress(OSError):  # a thread has ended
                children = " ".join(map(Path.read_text, threads.glob("*/children"))).split()
            assert process.poll() is None
            time.sleep(0.0002)  # the signal is to come while the second is being started
        process.terminate()
    orphans = [int(child) for child in children if Path("/proc", child).exists()]
    for orphan in orphans:
        os.kill(orphan, signal.SIGKILL)
    assert (process.returncode, orphans) == (143, [])


def test_a_failed_process_is_reported_with_its_message():
    jobs = plan.jobs(["polynomial"], seeds=2)
    ends = dict(pool.run_all(jobs, lambda job: ["--help"] if job.seed % 2 else ["--steps=0"], 1))
    assert "--steps must be" in ends[jobs[0]]
    assert ends[jobs[1]] is None


def test_publishing_replaces_only_the_scripts_named_and_takes_every_seed(runs, tmp_path):
    reference = tmp_path / "logs" / "reference"
    for folder in "polynomial/stale", "other/seed0":
        (reference / folder).mkdir(parents=True)
    publish.copy_to_reference(plan.jobs(["polynomial"], 3), stored.finished(runs), reference)
    assert sorted(path.relative_to(reference).as_posix() for path in reference.glob("*/*")) == [
        "other/seed0",
        *(f"polynomial/seed{seed}" for seed in (100, 101, 102)),
    ]
    shutil.rmtree(reference / "polynomial" / "seed101")
    with pytest.raises(UserError, match=r"no whole run of polynomial\.py --seed 101"):
        publish.whole_reference(reference)
    with pytest.raises(UserError, match="takes no --seeds"):
        reproduce.Options(publish=True, seeds=2).check()


@pytest.mark.full
def test_report_only_rebuilds_the_report_without_tensorflow(checkout, tmp_path):
    shutil.copytree(REFERENCE, tmp_path / "logs" / "reference")
    (tmp_path / "pyproject.toml").touch()
    for name in "README.md", "README.zh.md":
        (tmp_path / name).write_text("<!-- results -->\nstale\n<!-- /results -->\n")
    line = [sys.executable, "-X", "importtime", *checkout[1:], "--report-only"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert " tensorflow" not in done.stderr
    assert (tmp_path / "docs/results.md").read_bytes() == (ROOT / "docs/results.md").read_bytes()
    assert "**supported**" in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert "**成立**" in (tmp_path / "README.zh.md").read_text(encoding="utf-8")
