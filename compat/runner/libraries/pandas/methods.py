"""The methods, keywords and defaults that pandas has changed."""

from typing import Any

import numpy as np
import pandas as pd
from pandas._libs.parsers import STR_NA_VALUES
from pandas.core.internals.blocks import Block

from compat.runner.patching import Function, add, patch

_OF_NUMBERS = ("corr", "cov", "kurt", "mean", "median", "quantile", "skew", "std", "var")


def restore() -> None:
    pd.options.future.infer_string = False  # text was of the type `object`, which TensorFlow takes
    STR_NA_VALUES.discard("None")  # in a file, it was a word like any other
    for kind in (pd.DataFrame, pd.Series):
        add(kind, append=_append, as_matrix=_as_matrix, iteritems=kind.items)
        patch(kind, "fillna", "replace")(_with_new_types)
        patch(kind, "fillna", when="user is refused")(_fill)
    add(pd.DataFrame, applymap=pd.DataFrame.map)
    patch(pd.DataFrame, "drop", when="user is refused")(_drop)
    patch(pd.DataFrame, *_OF_NUMBERS, when="user is refused")(_skipping_text)
    patch(pd.api.typing.DataFrameGroupBy, *_OF_NUMBERS, when="user is refused")(_skipping_text)
    patch(pd.Series.str, "replace", when="user calls")(_replace_pattern)
    patch(pd, "concat", when="user calls")(_concat)
    patch(pd, "get_dummies", when="user calls")(_get_dummies)
    patch(pd, "read_csv", "read_table", when="user calls")(_read)
    patch(Block, "coerce_to_target_dtype")(_widen)


def _append(table: Any, other: Any, ignore_index: bool = False, **kwargs: Any) -> Any:
    parts = other if isinstance(other, list) else [other]
    if table.ndim == 2:  # all but a table is one row, whose labels do not reorder the columns
        if not all(isinstance(part, pd.DataFrame) for part in parts):
            kwargs.setdefault("sort", False)
        parts = [part if isinstance(part, pd.DataFrame) else pd.DataFrame([part]) for part in parts]
    return _concat(pd.concat, [table, *parts], ignore_index=ignore_index, **kwargs)


def _as_matrix(table: Any, columns: Any = None) -> Any:
    return (table if columns is None else table[list(columns)]).to_numpy()


def _concat(today: Function, objs: Any, axis: Any = 0, *join: str, **kwargs: Any) -> Any:
    """Tables whose columns differed had them sorted."""
    if join:
        (kwargs["join"],) = join
    objs = objs if isinstance(objs, dict) else list(objs)
    parts = objs.values() if isinstance(objs, dict) else objs
    across = [part.axes[axis in (0, "index")] for part in parts if isinstance(part, pd.DataFrame)]
    if kwargs.get("sort") is None and kwargs.get("join") != "inner":
        kwargs["sort"] = any(not labels.equals(across[0]) for labels in across)
    return today(objs, axis=axis, **kwargs)


def _drop(today: Function, table: Any, labels: Any = None, axis: Any = 0, **kwargs: Any) -> Any:
    return today(table, labels, axis=axis, **kwargs)


def _fill(today: Function, table: Any, *args: Any, **kwargs: Any) -> Any:
    method = kwargs.pop("method", None)
    if method is None:
        return today(table, *args, **kwargs)
    return getattr(table, {"pad": "ffill", "backfill": "bfill"}.get(method, method))(**kwargs)


def _get_dummies(today: Function, *args: Any, dtype: Any = np.uint8, **kwargs: Any) -> Any:
    return today(*args, dtype=dtype, **kwargs)


def _read(today: Function, file: Any, *separator: str, **kwargs: Any) -> Any:
    if separator:
        (kwargs["sep"],) = separator
    if kwargs.pop("delim_whitespace", False):
        kwargs["sep"] = r"\s+"
    if not kwargs.pop("error_bad_lines", True):
        kwargs["on_bad_lines"] = "warn"
    table = today(file, **kwargs)
    return table._consolidate() if isinstance(table, pd.DataFrame) else table


def _replace_pattern(today: Function, text: Any, pat: Any, *args: Any, **kwargs: Any) -> Any:
    """All but a single character was a regular expression."""
    kwargs.setdefault("regex", not isinstance(pat, str) or len(pat) > 1)
    return today(text, pat, *args, **kwargs)


def _skipping_text(today: Function, table: Any, *args: Any, **kwargs: Any) -> Any:
    return today(table, *args, **{"numeric_only": True} | kwargs)


def _widen(today: Function, block: Any, other: Any, raise_on_upcast: bool) -> Any:
    """A column took a wider type to hold a value that was assigned to it."""
    return today(block, other, raise_on_upcast=False)


def _with_new_types(today: Function, table: Any, *args: Any, **kwargs: Any) -> Any:
    """A column of text that had become all numbers took their type."""
    result = today(table, *args, **kwargs)
    if not kwargs.get("inplace"):
        return result.infer_objects()
    inferred = table.infer_objects()
    if not np.array_equal(inferred.dtypes, table.dtypes):
        table._update_inplace(inferred)
    return None
