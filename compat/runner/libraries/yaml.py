"""`yaml.load` with no loader named, which PyYAML 6 refuses."""

from collections.abc import Callable
from typing import Any

from compat.runner.libraries.patching import give_fallbacks


def restore(yaml: Any) -> None:
    # PyYAML 5's default. It builds no object of an arbitrary class.
    def load(today: Callable[..., Any], stream: Any, Loader: Any = yaml.FullLoader) -> Any:
        return today(stream, Loader)

    give_fallbacks(yaml, load=load)
