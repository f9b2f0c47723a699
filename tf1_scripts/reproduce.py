"""Runs every experiment over several seeds, and judges the articles' claims by the results.

    python tf1_scripts/reproduce.py [script ...]

Runs and their report go to logs/reproduce/. Stop it when you like: it goes on from the finished
runs. The archive's own report, docs/results.md, is made from logs/reference/.
"""

import sys
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from tyro.conf import Positional

from compat.errors import UserError
from tf1_scripts.lab.data.examples import Source
from tf1_scripts.lab.options import MAX_SEEDS, available_cores, require
from tf1_scripts.lab.output import provenance
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.lab.output.console import tqdm
from tf1_scripts.report import plan, pool, publish, stored
from tf1_scripts.report.evidence import Evidence
from tf1_scripts.report.plan import Job

CHECKOUT = Path(__file__).parents[1]
REFERENCE = CHECKOUT / "logs" / "reference"
THREADS = 1  # for every run, however many go at once: another count would round otherwise


@dataclass(frozen=True, kw_only=True)
class Options:
    scripts: Positional[tuple[str, ...]] = ()
    """Run only these scripts; none named means all."""
    seeds: int | None = None
    """Seeds for each script; by default the count that its claims need, from 3 to 10."""
    jobs: int | None = None
    """Runs at a time; by default one for each core."""
    logdir: Path = Path("logs")
    """Runs go to reproduce/ below this folder."""
    fashion: Path | None = None
    """--data-dir for fashion_dropout.py."""
    imdb: Path | None = None
    """--data-dir for imdb_capacity.py."""
    report_only: bool = False
    """Train nothing: rebuild docs/results.md, and the report on your own runs if you have any."""
    publish: bool = False
    """For maintainers: copy these scripts' runs over logs/reference/, and rebuild its report."""

    def check(self) -> None:
        for name in "seeds", "jobs":
            if (value := getattr(self, name)) is not None:
                require(name, value, 1, MAX_SEEDS)
        if self.publish and not is_checkout():
            raise UserError("--publish works only in a checkout of the project")
        if self.publish and self.seeds:
            raise UserError("--publish takes no --seeds: the reference has a fixed count of them")

    def data_dir(self, script: str) -> Path | None:
        return {"fashion_dropout": self.fashion, "imdb_capacity": self.imdb}.get(script)


def is_checkout() -> bool:
    return REFERENCE.is_dir() and (CHECKOUT / "pyproject.toml").is_file()


def data_of(job: Job, options: Options) -> Source:
    """Loads the job's data. That also downloads it once, before the processes that need it."""
    folder = options.data_dir(job.script)
    job_options = replace(job.options, data_dir=folder) if folder else job.options
    return plan.module(job.script).arms(job_options)[0].train.source


def train(jobs: list[Job], options: Options, root: Path) -> list[str]:
    """Runs the jobs that have no finished run yet. Returns a line for each failure."""
    setups, failures = {}, []
    for script, job in {job.script: job for job in jobs}.items():
        try:
            data = data_of(job, options)
        except UserError as error:
            failures.append(f"{script}.py: {error}")
            continue
        if options.publish:
            publish.check_data(script, data.name)
        code = provenance.code(plan.SCRIPTS / f"{script}.py")
        tensorflow = provenance.versions()["tensorflow"]
        setups[script] = stored.Setup(data.fingerprint, code, tensorflow, THREADS)
    stored.choose(root, setups)
    jobs = [job for job in jobs if job.script in setups]
    done = stored.finished(root)
    to_do = [job for job in jobs if job not in done]
    print(f"{len(jobs) - len(to_do)} of {len(jobs)} runs are already finished.", flush=True)
    failures += run_all(to_do, options, root)
    if not failures and (lost := set(jobs) - set(stored.finished(root))):
        failures = [f"{job}: its code or data changed while it ran" for job in lost]
    return failures


def run_all(jobs: list[Job], options: Options, root: Path) -> list[str]:
    def arguments(job: Job) -> list[str]:
        flags, folder = [f"--logdir={root}", f"--threads={THREADS}"], options.data_dir(job.script)
        return [*flags, f"--data-dir={folder}"] if folder else flags

    # Runs differ a hundredfold in length, so each counts for what it took in the reference.
    seconds = {
        (job.script, job.variant): sum(result.seconds for result in run.results)
        for job, run in stored.finished(REFERENCE).items()
    }
    weights = {job: seconds.get((job.script, job.variant), 60) for job in jobs}
    layout, failures = "{percentage:3.0f}% |{bar}| {remaining} left", []
    with (
        tqdm(total=sum(weights.values()), disable=None, smoothing=0, bar_format=layout) as bar,
        closing(pool.run_all(jobs, arguments, options.jobs or available_cores())) as endings,
    ):
        for number, (job, failure) in enumerate(endings, 1):
            bar.update(weights[job])
            bar.write(f"[{number}/{len(jobs)}] {job}: {'FAILED' if failure else 'done'}")
            sys.stdout.flush()
            if failure:
                failures.append(f"{job}: {failure}")
    return failures


def main() -> None:
    options = parse(Options, __doc__)
    options.check()
    jobs = plan.jobs(options.scripts, options.seeds)
    root = options.logdir.expanduser() / "reproduce"
    failures = [] if options.report_only else train(jobs, options, root)
    for failure in failures:
        print(failure, file=sys.stderr)

    from tf1_scripts.report import page, readmes  # imported here: they would slow --help

    runs = stored.finished(root)
    if runs:
        print(f"Report on your runs: {page.write(Evidence(runs), root)}")
    if failures:
        raise UserError(f"{len(failures)} failed; the same command tries them again")
    if options.publish:
        publish.copy_to_reference(jobs, runs, REFERENCE)
    if (options.publish or options.report_only) and is_checkout():
        reference = Evidence(publish.whole_reference(REFERENCE))
        print(f"The archive's report: {page.write(reference, CHECKOUT / 'docs')}")
        readmes.update(reference, CHECKOUT)
    elif not runs:
        raise UserError(f"there are no finished runs in {root} to report on")


if __name__ == "__main__":
    with exit_cleanly():
        main()
