"""The methods, keywords and types that pandas has changed since 0.25."""

from typing import Any

from compat.runner.patching import Function, add, patch


def restore(pd: Any) -> None:
    def append(self: Any, other: Any, ignore_index: bool = False, **kwargs: Any) -> Any:
        parts = other if isinstance(other, list) else [other]
        if isinstance(self, pd.DataFrame):  # all but a table is one row
            parts = [
                part if isinstance(part, pd.DataFrame) else pd.DataFrame([part]) for part in parts
            ]
        return pd.concat([self, *parts], ignore_index=ignore_index, **kwargs)

    pd.options.future.infer_string = False  # text was of the type `object`, which TensorFlow takes
    for kind in (pd.DataFrame, pd.Series):
        add(kind, append=append, as_matrix=_as_matrix, iteritems=kind.items)
        patch(kind, "fillna", when="user is refused")(_fill)
    add(pd.DataFrame, applymap=pd.DataFrame.map)
    patch(pd.DataFrame, "drop", when="user is refused")(_drop)
    patch(pd, "read_csv", when="user is refused")(_read_csv)


def _as_matrix(table: Any, columns: Any = None) -> Any:
    return (table if columns is None else table[list(columns)]).to_numpy(copy=True)


def _drop(today: Function, table: Any, labels: Any = None, axis: Any = 0, **kw: Any) -> Any:
    return today(table, labels, axis=axis, **kw)


def _fill(today: Function, table: Any, *args: Any, **kwargs: Any) -> Any:
    method = kwargs.pop("method", None)
    if method is None:
        return today(table, *args, **kwargs)
    return getattr(table, {"pad": "ffill", "backfill": "bfill"}.get(method, method))(**kwargs)


def _read_csv(today: Function, file: Any, *separator: str, **kwargs: Any) -> Any:
    if separator:
        (kwargs["sep"],) = separator
    if kwargs.pop("delim_whitespace", False):
        kwargs["sep"] = r"\s+"
    if not kwargs.pop("error_bad_lines", True):
        kwargs["on_bad_lines"] = "warn"
    return today(file, **kwargs)
