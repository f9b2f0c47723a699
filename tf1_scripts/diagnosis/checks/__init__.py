"""A file for each kind of slip, named after it. Its `find` yields the slips of one case."""

from collections.abc import Callable, Iterator
from importlib import import_module

from tf1_scripts.diagnosis.case import Case, Slip

# Causes come before their symptoms: a check may keep silent once an earlier one explains the run.
_KINDS = (
    "bad_inputs",
    "wrong_loss",
    "broadcast_loss",
    "split_mismatch",
    "leak",
    "zero_init",
    "stale_batch_norm",
    "lagging_batch_norm",
    "sorted_batches",
    "misaligned_labels",
    "unscaled_inputs",
    "rate_too_high",
    "input_mismatch",
    "log_of_softmax",
    "double_softmax",
    "ignored_class",
    "dropout_at_evaluation",
    "dropout_never_on",
    "trained_rate",
    "disconnected",
    "unused_penalty",
    "growing_graph",
)
CHECKS: dict[str, Callable[[Case], Iterator[Slip]]] = {
    kind: import_module(f"{__name__}.{kind}").find for kind in _KINDS
}
