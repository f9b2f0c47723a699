"""The names of tf.contrib that only moved, from the table of TensorFlow's own upgrade tool."""

import functools


def new_path(path: str) -> str | None:
    """Where in `tf` a name went, if it did."""
    return _table().get(path)


def members(module: str) -> set[str]:
    """The names in `module` that moved, or that hold some that did."""
    inside = (path.removeprefix(f"{module}.") for path in _table() if path.startswith(f"{module}."))
    return {path.partition(".")[0] for path in inside}


@functools.cache
def _table() -> dict[str, str]:
    from tensorflow.tools.compatibility.all_renames_v2 import symbol_renames

    return {
        old.replace("tf", "tensorflow", 1): new.removeprefix("tf.")
        for old, new in symbol_renames.items()
        # The tool also rewrites the arguments of those that it sends to TensorFlow 2.
        if old.startswith("tf.contrib.") and not new.startswith("tf.compat.v2.")
    }
