"""Importing this lets tensorflow-estimator 2.15 load. It supplies no name of its own."""

import compat.runner.keras.restored as _keras  # noqa: F401
from compat.runner.estimator import stand_ins as _stand_ins

_stand_ins.install()
