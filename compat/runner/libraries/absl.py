"""Abseil, whose flags are `tf.app.flags`."""

from typing import Any


def restore_logging(logging: Any) -> None:
    """It has since taken the name of a flag that many scripts define, `log_dir`."""
    logging.flags.FLAGS["log_dir"].allow_override = True
