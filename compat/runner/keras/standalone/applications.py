"""keras.applications: tf-keras's networks, built from the layers and the Model of Keras 2.2."""

import functools
import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from tf_keras.api._v1.keras import applications
from tf_keras.api._v1.keras import layers as tf_layers

from compat.runner.keras.standalone import layers, models

_PARTS = {
    "layers": SimpleNamespace(**vars(tf_layers) | vars(layers)),
    "training": SimpleNamespace(Model=models.Model),
}


def _built_from_our_parts(network: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(network)
    def build(*args: Any, **kwargs: Any) -> Any:
        with ExitStack() as swaps:
            for path, module in list(sys.modules.items()):
                if path.startswith("tf_keras.src.applications.") and hasattr(module, "training"):
                    swaps.enter_context(patch.dict(vars(module), _PARTS))
            return network(*args, **kwargs)

    return build


globals().update(
    {
        name: _built_from_our_parts(network)
        for name, network in vars(applications).items()
        if name[0].isupper()
    }
)
