"""The private modules that tensorflow-estimator imports and TensorFlow no longer has."""

import functools
from collections.abc import Callable
from typing import Any

from compat.runner.estimator.names import NO_TPU_EMBEDDINGS
from compat.runner.names.unsupported import Unsupported


def estimator_export(*names: str, v1: Any = None) -> Callable[[Any], Any]:
    """It only registered names for the tool that generated the API."""
    return lambda exported: exported


def init_run_config(config: Any, tf_config: dict[str, Any]) -> None:
    if tf_config.get("cluster") or config._experimental_distribute:
        raise Unsupported(
            "an Estimator with a distribution strategy across machines is not supported: "
            "leave train_distribute, eval_distribute and experimental_distribute out of RunConfig"
        )
    config._distribute_coordinator_mode = None
    config._init_distributed_setting_from_environment_var(tf_config)
    config._maybe_overwrite_session_config_for_distributed_training()


def should_run_distribute_coordinator(config: Any) -> bool:
    return False


@functools.cache
def __getattr__(name: str) -> type:
    """Any other name is one of the TPU modules'."""
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*args: Any, **kwargs: Any) -> None:
        raise Unsupported(f"{name} is not supported: {NO_TPU_EMBEDDINGS}")

    return type(name, (), {"__init__": refuse})
