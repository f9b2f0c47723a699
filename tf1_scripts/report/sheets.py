"""The report's two CSV files: what decides each claim, and every arm's final figures."""

from collections.abc import Iterator
from pathlib import Path

from tf1_scripts.lab.output import tables
from tf1_scripts.report.evidence import Evidence, Sample
from tf1_scripts.report.judgement import Judgement, judge

type Row = dict[str, object]


def write(evidence: Evidence, folder: Path) -> None:
    claims = [row for judgement in judge(evidence).values() for row in _seeds_of(judgement)]
    tables.write_rows(claims, folder / "claims.csv")
    tables.write_rows(list(_arms(evidence)), folder / "arms.csv")


def _seeds_of(judgement: Judgement) -> Iterator[Row]:
    claim, contrast = judgement

    def cells(heading: str, sample: Sample, seed: int) -> Row:
        return {heading: _rounded(sample.by_seed[seed]), f"{heading} is": sample.sources[seed]}

    for seed in contrast.seeds:
        yield {
            "claim": claim.label,
            "verdict": judgement.verdict,
            "needs": str(claim.rule),
            "seed": seed,
            **cells("first", contrast.first, seed),
            "how": contrast.how,
            **cells("second", contrast.second, seed),
            "control's errors": contrast.errors and _rounded(contrast.errors.by_seed[seed]),
        }


def _arms(evidence: Evidence) -> Iterator[Row]:
    for script in evidence.scripts:
        for *_, seeds in evidence.arms_of(script):
            first = seeds.results[0]
            row = tables.csv_row(seeds.name, seeds.results)
            yield {
                **{heading: _rounded(cell) for heading, cell in row.items()},
                "fingerprint": first.data["fingerprint"],
                "TensorFlow": first.versions["tensorflow"],
                "CPU": "; ".join(sorted({result.hardware["cpu"] for result in seeds.results})),
            }


def _rounded(cell: object) -> object:
    """The digits that result.json holds: further ones would differ between machines."""
    return float(f"{round(cell, 12):.7g}") if isinstance(cell, float) else cell
