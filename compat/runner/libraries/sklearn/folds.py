"""How many folds there were, which rows each got, and how a search averaged them."""

from typing import Any

import numpy as np
from scipy.stats import rankdata
from sklearn import model_selection
from sklearn.utils import check_random_state

from compat.runner.libraries.sklearn import put_defaults
from compat.runner.patching import Function, patch, update_imported_names

_FOLDS = 3  # by default; today there are five


def restore(_: Any) -> None:
    for name in ("GroupKFold", "KFold", "StratifiedKFold", "TimeSeriesSplit"):
        put_defaults(getattr(model_selection, name).__init__, n_splits=_FOLDS)
    for folds in (model_selection.KFold, model_selection.StratifiedKFold):
        patch(folds, "__init__", when="user is refused")(_make_folds)
    patch(model_selection.StratifiedKFold, "_make_test_folds")(_stratify)
    patch(model_selection._search.BaseSearchCV, "_format_results")(_weigh_by_size)
    patch(model_selection._split, "check_cv")(_check_cv)
    update_imported_names("sklearn")


def deal(rows: int, n_folds: int, shuffle: bool, seed: Any) -> Any:
    """The fold of each row."""
    splitter = model_selection.KFold(
        n_folds, shuffle=shuffle, random_state=seed if shuffle else None
    )
    folds = np.empty(rows, int)
    for fold, (_, test) in enumerate(splitter.split(folds)):
        folds[test] = fold
    return folds


def deal_each_class(y: Any, n_folds: int, shuffle: bool, seed: Any) -> Any:
    random, y = check_random_state(seed), np.ravel(y)
    folds = np.empty(len(y), int)
    for label, count in zip(*np.unique(y, return_counts=True), strict=True):
        folds[y == label] = deal(max(count, n_folds), n_folds, shuffle, random)[:count]
    return folds


def _check_cv(today: Function, cv: Any = None, *args: Any, **kwargs: Any) -> Any:
    return today(_FOLDS if cv is None else cv, *args, **kwargs)


def _make_folds(
    today: Function,
    folds: Any,
    n_splits: int = _FOLDS,
    shuffle: bool = False,
    random_state: Any = None,
) -> None:
    """Any argument could go by position, and a seed without `shuffle` did nothing."""
    today(folds, n_splits, shuffle=shuffle, random_state=random_state if shuffle else None)


def _stratify(today: Function, folds: Any, x: Any, y: Any) -> Any:
    today(model_selection.StratifiedKFold(folds.n_splits), x, y)  # for its errors
    return deal_each_class(y, folds.n_splits, folds.shuffle, folds.random_state)


def _weigh_by_size(
    today: Function, search: Any, tried: Any, n_splits: int, fits: Any, *more: Any
) -> Any:
    results = today(search, tried, n_splits, fits, *more)
    sizes = [fit["n_test_samples"] for fit in fits[:n_splits]]
    for score in [key.removeprefix("rank_") for key in results if key.startswith("rank_")]:
        by_fold = np.array([results[f"split{fold}_{score}"] for fold in range(n_splits)])
        mean = results[f"mean_{score}"] = np.average(by_fold, 0, sizes)
        results[f"std_{score}"] = np.sqrt(np.average((by_fold - mean) ** 2, 0, sizes))
        results[f"rank_{score}"] = rankdata(-np.nan_to_num(mean, nan=-np.inf), "min").astype(
            np.int32
        )
    return results
