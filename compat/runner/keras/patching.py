"""Two ways to change tf-keras in place, so that its own code and `load_model` see the change."""

import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any


def replace(changes: Mapping[Any, Any]) -> None:
    """Put each value wherever a module of tf-keras holds its key, under whatever name."""
    by_identity = {id(today): ours for today, ours in changes.items()}
    for path, module in list(sys.modules.items()):
        if module is not None and path.startswith("tf_keras."):
            names = vars(module)
            names.update({k: by_identity[id(v)] for k, v in names.items() if id(v) in by_identity})


def with_old_arguments(
    function: Callable[..., Any],
    added: str = "",
    renamed: Mapping[str, str] | None = None,
    **defaults: Any,
) -> Callable[..., Any]:
    """`function`, taking its arguments as it once did.

    The `added` parameters no longer take up a position, `renamed` maps old names to today's, and
    `defaults` are the old defaults.
    """
    name_today = dict(renamed or {})
    name_then = {today: then for then, today in name_today.items()}
    parameters = [
        parameter.replace(
            name=name_then.get(name, name),
            kind=parameter.KEYWORD_ONLY if name in added.split() else parameter.kind,
            default=defaults.get(name, parameter.default),
        )
        for name, parameter in inspect.signature(function).parameters.items()
    ]
    signature = inspect.Signature(sorted(parameters, key=lambda parameter: parameter.kind))

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        # The first, which may be `self`, is the only one that is passed on by position.
        given = list(signature.bind_partial(*args).arguments.items())[1:], kwargs.items()
        later, named = ({name_today.get(k, k): v for k, v in pairs} for pairs in given)
        unset = {name: value for name, value in defaults.items() if name not in later | named}
        return function(*args[:1], **later, **named, **unset)

    call.__signature__ = signature  # type: ignore[attr-defined]
    return call
