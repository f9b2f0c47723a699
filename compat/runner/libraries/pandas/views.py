"""A column, a slice or `.values` shared its table's memory, so a change to one changed both.

pandas 3 copies at the first write instead, and so lets `rename`, `drop` and the like share memory
too. Here the views are written through, and whatever else is made from a table is copied at once.
"""

import contextlib
import warnings
import weakref
from contextvars import ContextVar
from typing import Any

import numpy as np
import pandas as pd
from pandas._libs.internals import BlockValuesRefs
from pandas.core import indexing
from pandas.core.internals import managers

from compat.runner.patching import Function, patch, put, wrap

_viewing = ContextVar("viewing", default=False)


def restore() -> None:
    warnings.filterwarnings("ignore", category=pd.errors.ChainedAssignmentError)
    put(BlockValuesRefs, has_reference=lambda sharers: False, add_reference=_copy_unless_viewing)
    patch(BlockValuesRefs, "add_index_reference")(_copy_into_index)
    patch(managers.BlockManager, "iget")(_as_view)
    patch(managers.BaseBlockManager, "apply")(_stay_if_in_place)
    patch(pd.DataFrame, "_ixs")(_remember_table)
    patch(pd.DataFrame, "_iset_item_mgr")(_overwrite_column)
    patch(pd.Series, "__setattr__")(_tell_table)

    patch(indexing._LocationIndexer, "__getitem__", when="user calls")(_select)
    patch(indexing._AtIndexer, "__setitem__", when="user calls")(_assign_cell)
    patch(pd.Series, "__setitem__", when="user calls")(_assign)
    patch(pd.DataFrame, "clip", "interpolate", when="user calls")(_into_new_memory)
    patch(pd.DataFrame, "iterrows", when="user calls")(_rows)
    for kind in (pd.DataFrame, pd.Series):
        patch(kind, "__getitem__", when="user calls")(_select)
        patch(kind, "__init__", when="user calls")(_around_array)
        patch(kind, "head", "tail", when="user calls")(_end)
        patch(kind, "to_numpy", "__array__")(_writable)
        put(kind, values=property(wrap(kind.values.fget, _writable)))


def _copy_unless_viewing(sharers: Any, block: Any) -> None:
    if not _viewing.get():
        values = block.values
        block.values = values.copy("K") if isinstance(values, np.ndarray) else values.copy()


def _copy_into_index(today: Function, sharers: Any, index: Any) -> None:
    """An index must not change with the column that it was made from."""
    first = sharers.referenced_blocks[0]() if sharers.referenced_blocks else index
    if not isinstance(first, pd.Index | pd.RangeIndex) and not isinstance(index, pd.RangeIndex):
        index._data = index._data.copy()
        sharers = index._references = BlockValuesRefs()
    if not sharers.referenced_blocks:
        today(sharers, index)


def _as_view(today: Function, *args: Any, **kwargs: Any) -> Any:
    with _viewing.set(True):
        return today(*args, **kwargs)


def _stay_if_in_place(today: Function, *args: Any, **kwargs: Any) -> Any:
    with _viewing.set(kwargs.get("inplace") or _viewing.get()):
        return today(*args, **kwargs)


def _select(today: Function, owner: Any, key: Any) -> Any:
    """Slices and single labels gave views, but not a slice across columns of several types."""
    if isinstance(owner, pd.Series) and _is_position(owner, key):
        return owner.iloc[key]
    parts = key if type(key) is tuple else [key]
    is_view = all(isinstance(part, slice) or pd.api.types.is_scalar(part) for part in parts)
    if is_view and isinstance(owner, indexing._LocationIndexer) and owner.ndim == 2:
        rows, columns = (*parts, slice(None))[:2]
        is_across = not isinstance(rows, slice) or columns != slice(None)
        is_view = not (isinstance(columns, slice) and is_across) or _is_one_array(owner.obj)
    if is_view or len(parts) == 1:
        return _as_view(today, owner, key) if is_view else today(owner, key)
    part = _as_view(today, owner, key)  # or whole columns are copied on the way to a few rows
    return part.copy() if isinstance(part, pd.DataFrame | pd.Series) else part


def _is_position(series: Any, key: Any) -> bool:
    """A whole number counted places, if the labels were text or dates."""
    return pd.api.types.is_integer(key) and series.index.inferred_type in ("string", "datetime64")


def _assign(today: Function, series: Any, key: Any, value: Any) -> None:
    """One cell of whole numbers dropped the fraction of what it was given."""
    if _is_position(series, key):
        key = series.index[key]
    is_cell = pd.api.types.is_scalar(key) and key in series.index
    if (
        is_cell
        and series.dtype.kind in "iu"
        and pd.api.types.is_float(value)
        and np.isfinite(value)
    ):
        value = int(value)
    today(series, key, value)


def _assign_cell(today: Function, at: Any, key: Any, value: Any) -> None:
    if at.ndim == 2 and key[1] in at.obj and (column := at.obj[key[1]]).ndim == 1:
        return _assign(lambda _, row, new: today(at, key, new), column, key[0], value)
    today(at, key, value)


def _end(today: Function, table: Any, n: int = 5) -> Any:
    rows = slice(n) if today.__name__ == "head" or n == 0 else slice(-n, None)
    return _as_view(table.iloc.__getitem__, rows)


def _into_new_memory(
    today: Function, table: Any, *args: Any, inplace: bool = False, **kw: Any
) -> Any:
    result = today(table, *args, **kw)
    return table._update_inplace(result) if inplace else result


def _rows(today: Function, table: Any) -> Any:
    rows = today(table)
    if not _is_one_array(table):
        return rows
    return ((label, _as_view(table._ixs, place)) for place, label in enumerate(table.index))


def _around_array(today: Function, table: Any, data: Any = None, *args: Any, **kwargs: Any) -> None:
    shares = isinstance(data, np.ndarray) and len(args) < 4
    today(table, data, *args, **({"copy": False} if shares else {}) | kwargs)


def _is_one_array(table: Any) -> bool:
    """Columns of one type were gathered into one array, whenever that was of use."""
    if table.ndim == 2 and len({block.dtype for block in table._mgr.blocks}) == 1:
        table._consolidate_inplace()
    return bool(table._mgr.is_single_block)


def _writable(today: Function, table: Any, *args: Any, **kwargs: Any) -> Any:
    _is_one_array(table)
    array = today(table, *args, **kwargs)
    if isinstance(array, np.ndarray):
        with contextlib.suppress(ValueError):  # the table's own memory is read-only
            array.flags.writeable = True
    return array


def _overwrite_column(today: Function, table: Any, place: Any, value: Any, **options: Any) -> None:
    today(table, place, value, **options | {"inplace": True})


def _remember_table(today: Function, table: Any, i: int, axis: int = 0) -> Any:
    part = today(table, i, axis)
    if axis == 1:
        object.__setattr__(part, "_column_of", (weakref.ref(table), part.name))
    return part


def _tell_table(today: Function, column: Any, name: str, value: Any) -> None:
    """A column that gets new memory, as when its type changes, hands that to its table."""
    if name == "_mgr" and "_column_of" in vars(column) and value is not column._mgr:
        reference, label = column._column_of
        table, values = reference(), value._block.values
        is_new = values is not column._values and table is not None and label in table
        if is_new and value.index.equals(table.index):
            place = table.columns.get_loc(label)
            if isinstance(place, int):
                table._iset_item_mgr(place, values)
                value = table._ixs(place, axis=1)._mgr
    today(column, name, value)
