"""Importing this lets tensorflow-estimator 2.15 load. It supplies no name of its own."""

from compat.runner.estimator import stand_ins as _stand_ins
from compat.runner.keras import restored as _keras  # noqa: F401

_stand_ins.install()
