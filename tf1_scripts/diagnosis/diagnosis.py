"""One diagnosis, from the first session run to the last line of the report."""

import shlex
from collections.abc import Callable
from pathlib import Path

from compat.errors import UserError
from tf1_scripts.diagnosis import report, run_folder
from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.outcome import Assessment, examine, new_case
from tf1_scripts.diagnosis.source_digest import SourceDigest
from tf1_scripts.diagnosis.watch import watcher
from tf1_scripts.diagnosis.watch.hooks import Hooks
from tf1_scripts.diagnosis.watch.training import Training


class Diagnosis:
    def __init__(
        self,
        command: list[str],
        on_case: Callable[[Case, Assessment], None] | None = None,
        is_module: bool = False,
    ) -> None:
        """`command` is the script and its arguments. `on_case` is given each finished training."""
        self._name, *self._arguments = command
        self._typed = "-m " * is_module + shlex.join(command)
        self._code, self._on_case = SourceDigest(self._name), on_case
        self.home = Path.cwd()  # the script may leave it
        self.outcomes: list[Assessment] = []
        self.was_cut_short = False
        self.is_written = False
        self.hooks = Hooks(watcher.Watcher(self._examine))

    def finish(self, logdir: Path) -> list[str]:
        """Measures what is left, writes the run, and returns the report."""
        self.hooks.finish()
        lines = [f"Diagnosis of {self._name}"]
        if self.was_cut_short:
            lines.append("The script did not finish. This is what was seen until it stopped.")
        if failure := self.hooks.failure:
            lines.append(f"Watching stopped early: {failure!r}".splitlines()[0])
        if self.hooks.watcher.skipped_some:
            lines.append(f"Only its first {watcher.MAX_TRAININGS} trainings were watched.")
        if self.outcomes or not failure:
            lines += report.lines(self.outcomes, self.home, "" if self._on_case else self._typed)
        findings = report.findings(self.outcomes, self.home)
        script = run_folder.Script(
            Path(self._name).stem, self._arguments, self._code.finished(), not self.was_cut_short
        )
        try:
            folder = run_folder.write(
                self.home / logdir / "diagnose", script, self.outcomes, findings
            )
        except UserError as error:
            return [*lines, f"error: {error}"]
        self.is_written = True
        return [*lines, f"Written to {report.shown(folder, self.home)}"]

    def _examine(self, training: Training) -> None:
        case = new_case(training, self.hooks.watcher, self.was_cut_short)
        self.outcomes.append(examine(case))
        if self._on_case:
            self._on_case(case, self.outcomes[-1])
