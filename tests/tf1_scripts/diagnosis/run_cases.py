"""Diagnoses each script that its input names, in one process, as TensorFlow is slow to start."""

import contextlib
import io
import json
import sys
from pathlib import Path

from compat.runner import imports, script
from tf1_scripts.diagnosis import report
from tf1_scripts.diagnosis.outcome import examine, new_case
from tf1_scripts.diagnosis.watch.hooks import Hooks
from tf1_scripts.diagnosis.watch.watcher import Watcher

hooks = Hooks(Watcher(print))
imports.after_start(hooks.install)


def diagnose(command):
    outcomes, printed = [], io.StringIO()
    hooks.watcher = Watcher(
        lambda done: outcomes.append(examine(new_case(done, hooks.watcher, False)))
    )
    hooks.failure = None
    sys.modules.pop("toy", None)
    errors = []
    try:
        with contextlib.redirect_stdout(printed):
            script.run(command.split())
    except (Exception, SystemExit) as error:
        errors.append(repr(error))
    hooks.finish()
    errors += [repr(hooks.failure)] if hooks.failure else []
    return {
        "error": errors + [failure for outcome in outcomes for failure in outcome.failures],
        "printed": printed.getvalue(),
        "report": "\n".join(report.lines(outcomes, Path.cwd(), command)),
        "findings": [finding._asdict() for finding in report.findings(outcomes, Path.cwd())],
        "verdicts": [outcome.verdict and outcome.verdict.word for outcome in outcomes],
        "scores": [
            {name: scores.mean._asdict() for name, scores in outcome.gap.final.items()}
            for outcome in outcomes
            if outcome.gap
        ],
    }


for line in sys.stdin:
    print(json.dumps(diagnose(line.strip())), flush=True)
