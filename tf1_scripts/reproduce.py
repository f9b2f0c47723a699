"""Runs every experiment over several seeds, and judges the articles' claims by the results.

    python tf1_scripts/reproduce.py [script ...]

Runs and their report go to logs/reproduce/. Stop it when you like: it goes on from the finished
runs. The archive's own report, docs/results.md, is made from logs/reference/.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm
from tyro.conf import Positional

from compat.errors import UserError
from tf1_scripts.lab.data import fashion, imdb
from tf1_scripts.lab.options import available_cores
from tf1_scripts.lab.output.command import exit_cleanly, parse
from tf1_scripts.report import plan, pool, stored

CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True, kw_only=True)
class Options:
    scripts: Positional[tuple[str, ...]] = ()
    """Run only these scripts; none named means all."""
    seeds: int | None = None
    """Seeds for each script; by default five for articles A and B, and three for the rest."""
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
            if (value := getattr(self, name)) is not None and not 1 <= value <= 1000:
                raise UserError(f"--{name} must be from 1 to 1,000, not {value}")


def train(jobs: list[plan.Job], options: Options, root: Path) -> list[str]:
    """Runs the jobs that have no finished run yet. Returns a line for each failure."""
    data = {"fashion_dropout": (fashion, options.fashion), "imdb_capacity": (imdb, options.imdb)}
    fingerprints, failures = {}, []
    for script in sorted(data.keys() & {job.script for job in jobs}):
        loader, folder = data[script]
        try:  # here, so that it is downloaded once, and other data's runs are not reused
            fingerprints[script] = loader.load(folder)[0].source.fingerprint
        except UserError as error:
            failures.append(f"{script}.py: {error}")
            jobs = [job for job in jobs if job.script != script]
    done = stored.finished(root, fingerprints)
    to_do = [job for job in jobs if job not in done]
    print(f"{len(jobs) - len(to_do)} of {len(jobs)} runs are already finished.", flush=True)
    at_once = min(options.jobs or available_cores(), max(1, len(to_do)))

    def arguments(job: plan.Job) -> list[str]:
        threads = max(1, available_cores() // at_once)
        folder = data[job.script][1] if job.script in data else None
        flags = [f"--logdir={root}", f"--threads={threads}"]
        return [*flags, f"--data-dir={folder}"] if folder else flags

    # Runs differ a hundredfold in length, so each counts for what it took in the reference.
    seconds = {
        (job.script, job.variant): sum(result.seconds for result in run.results)
        for job, run in stored.finished(CHECKOUT / "logs" / "reference").items()
    }
    weights = {job: seconds.get((job.script, job.variant), 60) for job in to_do}
    layout = "{percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=sum(weights.values()), disable=None, smoothing=0, bar_format=layout) as bar:
        for number, (job, failure) in enumerate(pool.run_all(to_do, arguments, at_once), 1):
            bar.update(weights[job])
            bar.write(f"[{number}/{len(to_do)}] {job}: {'FAILED' if failure else 'done'}")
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

    from tf1_scripts.report import page, publish  # imported here: they would slow --help

    runs = stored.finished(root)
    if runs:
        print(f"Report on your runs: {page.write(runs, root)}")
    if failures:
        raise UserError(f"{len(failures)} failed; the same command tries them again")
    if options.publish:
        publish.copy_to_reference(jobs, runs, CHECKOUT / "logs" / "reference")
    if options.publish or options.report_only:
        if reference := stored.finished(CHECKOUT / "logs" / "reference"):
            print(f"The archive's report: {page.write(reference, CHECKOUT / 'docs')}")
            page.update_readme(reference, CHECKOUT / "README.md")
        elif not runs:
            raise UserError(f"there are no finished runs in {root} to report on")


if __name__ == "__main__":
    with exit_cleanly():
        main()
