"""Writes a diagnosis as an ordinary run, with findings.json beside its arms."""

import json
import math
import platform
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tf1_scripts.diagnosis.measure import verdict
from tf1_scripts.diagnosis.measure.gap import Both, Gap
from tf1_scripts.diagnosis.outcome import Assessment, Finding
from tf1_scripts.lab.output import files, provenance
from tf1_scripts.lab.output.results import Result
from tf1_scripts.lab.train.measurements import Measurement


class Script(NamedTuple):
    name: str
    arguments: list[str]
    code: str  # a digest
    has_finished: bool


def write(
    parent: Path, script: Script, outcomes: Sequence[Assessment], findings: Sequence[Finding]
) -> Path:
    # Not before the script has run: it may have its own ideas of Matplotlib and protobuf.
    import matplotlib.style

    from tf1_scripts.lab.output import plots, summaries

    folder = files.new_run_folder(parent)
    listed = json.dumps([finding._asdict() for finding in findings], indent=1)
    files.write_text(folder / "findings.json", listed + "\n")
    measured = [(outcome, outcome.gap) for outcome in outcomes if outcome.gap]
    stem = files.safe_name(script.name)
    arms = [stem] if len(measured) == 1 else [f"{stem}_{i + 1}" for i in range(len(measured))]
    results = {}
    for arm, (outcome, gap) in zip(arms, measured, strict=True):
        result = _result(outcome, gap, arm, arms, script)
        with files.writing(folder / arm):
            (folder / arm).mkdir()
        result.write(folder / arm)
        summaries.write_history(result, folder / arm)
        if result.history:
            results[arm] = [result]
    if results:
        first = next(iter(results.values()))[0]
        alike = {
            arm: seeds
            for arm, seeds in results.items()
            if seeds[0].loss_name == first.loss_name
            and (seeds[0].gap is None) == (first.gap is None)
        }
        with matplotlib.style.context("default"):
            plots.save(plots.curves(alike, stem), folder / "curves.png")
    return folder


def _result(outcome: Assessment, gap: Gap, arm: str, arms: list[str], script: Script) -> Result:
    result = Result(
        script="diagnose",
        arm=arm,
        arms_in_run=arms,
        seed=outcome.seed,
        seconds=round(outcome.seconds, 2),
        loss_name=gap.scorer.loss_name,
        steps_per_epoch=None,
        point=None,
        options={"arguments": script.arguments},
        code=script.code,
        data={
            "name": "the script's own",
            "fingerprint": gap.fingerprint,
            **{name: f"{size:,} rows" for name, size in gap.sizes.items()},
            "measured_on": f"{gap.rows['train']}, and {gap.rows['test']}",
        },
        versions=provenance.versions(),
        hardware={"cpu": provenance.processor(), "system": platform.system()},
    )
    for step, both in gap.curve.items():
        if all(math.isfinite(scores.mean.loss) for scores in both.values()):
            result.add(_measurement(step, both))
    if outcome.is_finite:
        result.conclude_with(_measurement(outcome.steps, gap.final))
        result.extras["lowest_test_loss_step"] = verdict.lowest_step(gap)
        result.complete = script.has_finished
    return result


def _measurement(step: int, both: Both) -> Measurement:
    return Measurement(step, {name: both[name].mean for name in ("train", "test")}, {})
