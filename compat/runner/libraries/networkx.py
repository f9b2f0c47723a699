"""NetworkX 2 gave matrices, whose `*` is the matrix product. NetworkX 3 gives arrays."""

import functools
from typing import Any

from compat.runner.patching import Function, add, patch

_SPARSE = (
    "adjacency_matrix",
    "incidence_matrix",
    "laplacian_matrix",
    "normalized_laplacian_matrix",
)


def restore(nx: Any) -> None:
    patch(nx, *_SPARSE, when="user calls")(_sparse_matrix)
    add(
        nx,
        adj_matrix=functools.partial(_sparse_matrix, nx.adjacency_matrix),
        from_numpy_matrix=nx.from_numpy_array,
        from_scipy_sparse_matrix=nx.from_scipy_sparse_array,
        to_numpy_matrix=functools.partial(_dense_matrix, nx.to_numpy_array),
        to_scipy_sparse_matrix=functools.partial(_sparse_matrix, nx.to_scipy_sparse_array),
    )
    add(nx.Graph, node=property(lambda graph: graph.nodes))


def _sparse_matrix(function: Function, /, *args: Any, **kwargs: Any) -> Any:
    from scipy import sparse

    array = function(*args, **kwargs)
    return getattr(sparse, f"{array.format}_matrix")(array)


def _dense_matrix(function: Function, /, *args: Any, **kwargs: Any) -> Any:
    import numpy as np

    return np.asmatrix(function(*args, **kwargs))
