"""NaN or infinity was fed to the network."""

from collections.abc import Iterator

from tf1_scripts.diagnosis.case import Case, Slip

_GUARDS = {"IsNan", "IsFinite", "IsInf"}


def find(case: Case) -> Iterator[Slip]:
    bad = case.training.rows.bad_value
    is_masked = any(op.type in _GUARDS for op in case.model.ops)
    if bad and (case.has_diverged or not is_masked):
        effect = (
            "It spreads to every weight" if case.has_diverged else "That row's figures mean nothing"
        )
        yield Slip(
            bad.place,
            f"The {'labels' if bad.is_label else 'inputs'} fed here hold {bad.value}, first in "
            f"{bad.row}, column {bad.column} (counted from 0). {effect}. Fill or drop such values "
            "first, and look for a division by zero where they are scaled.",
            spoils=True,
        )
