"""Where Estimators find their names today."""

from compat.runner.names.source import Source

LAYOUT: dict[str, list[Source]] = {}
ALIASES: dict[str, str] = {}
ADVICE = {"": {"estimator": "TensorFlow has dropped Estimators; use tf.keras or a tf.Session loop"}}
