"""`yaml.load` with no loader named, which PyYAML 6 refuses."""

from typing import Any

from compat.runner.patching import Function, patch


def restore(yaml: Any) -> None:
    # PyYAML 5's default. It builds no object of an arbitrary class.
    @patch(yaml, "load", when="user is refused")
    def load(today: Function, stream: Any, Loader: Any = yaml.FullLoader) -> Any:
        return today(stream, Loader)
