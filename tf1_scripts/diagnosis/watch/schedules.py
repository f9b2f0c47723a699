"""How the numbers that training steps are fed, such as a decaying rate, change."""

from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op

MAX_CHANGES = 2_000  # of one number; past that, they are thinned evenly


class Schedules:
    def __init__(self) -> None:
        self.changes: dict[Op, list[tuple[int, float]]] = {}  # steps, from 0, and values
        self._spacing: dict[Op, int] = {}

    def add(self, step: int, scalars: Settings) -> None:
        for op, value in scalars.items():
            if not isinstance(value, (int, float)):
                continue
            changes = self.changes.setdefault(op, [(step, float(value))])
            last_step, last_value = changes[-1]
            if value != last_value and step - last_step >= self._spacing.get(op, 1):
                changes.append((step, float(value)))
                if len(changes) > MAX_CHANGES:
                    del changes[1::2]
                    self._spacing[op] = (step - changes[0][0]) // len(changes)
