"""What Keras expects of a machine, of the network and of today's scikit-learn."""

from typing import Any
from unittest import mock

from keras.datasets import imdb, mnist, reuters
from keras.utils import multi_gpu_utils
from keras.wrappers.scikit_learn import BaseWrapper

from compat.runner.keras import datasets
from compat.runner.libraries.sklearn.tags import Untyped
from compat.runner.names.views import view
from compat.runner.patching import Function, add, patch, put

put(mnist, load_data=datasets.load_mnist)
add(BaseWrapper, __sklearn_tags__=Untyped.__sklearn_tags__)
add(BaseWrapper, __sklearn_is_fitted__=lambda wrapper: hasattr(wrapper, "model"))


@patch(imdb, "load_data")
@patch(reuters, "load_data")
def _as_tf_keras_loads(today: Function, *args: Any, **kwargs: Any) -> Any:
    """NumPy no longer opens these files the way that Keras asks it to."""
    name = today.__module__.rpartition(".")[2]
    return getattr(view("tensorflow.keras.datasets"), name).load_data(*args, **kwargs)


@patch(BaseWrapper, "get_params")
def _the_same_objects(today: Function, wrapper: Any, **params: Any) -> dict[str, Any]:
    """Not copies: `sklearn.clone` checks that it gets back the objects that it passed in."""
    return today(wrapper, **params) | wrapper.sk_params


@patch(multi_gpu_utils, "multi_gpu_model")
def _on_any_machine(
    today: Function, model: Any, gpus: Any = None, *args: Any, **kwargs: Any
) -> Any:
    """The batch is split as the script asks. A missing GPU's share runs elsewhere."""
    if not gpus or gpus == 1:
        return model
    numbers = range(gpus) if isinstance(gpus, int) else gpus
    devices = ["/cpu:0", *(f"/gpu:{number}" for number in numbers)]
    with mock.patch.object(multi_gpu_utils, "_get_available_devices", lambda: devices):
        return today(model, gpus, *args, **kwargs)
