"""`sklearn.grid_search` and `sklearn.learning_curve`, which made three folds and not five."""

import functools
from typing import Any, NamedTuple

import numpy as np
from sklearn import model_selection
from sklearn.model_selection import ParameterGrid, ParameterSampler

from compat.runner.libraries.sklearn.cross_validation import FOLDS

__all__ = [
    "GridSearchCV",
    "ParameterGrid",
    "ParameterSampler",
    "RandomizedSearchCV",
    "learning_curve",
    "validation_curve",
]


class _Score(NamedTuple):
    parameters: dict[str, Any]
    mean_validation_score: float
    cv_validation_scores: Any

    def __repr__(self) -> str:
        mean, spread = self.mean_validation_score, np.std(self.cv_validation_scores)
        return f"mean: {mean:.5f}, std: {spread:.5f}, params: {self.parameters}"


def _grid_scores(search: Any) -> list[_Score]:
    results = search.cv_results_
    by_fold = np.transpose([results[f"split{n}_test_score"] for n in range(search.n_splits_)])
    return list(map(_Score, results["params"], results["mean_test_score"], by_fold, strict=False))


def _old(search: Any) -> type:
    def __init__(self: Any, *args: Any, cv: Any = FOLDS, **kwargs: Any) -> None:
        search.__init__(self, *args, cv=cv, **kwargs)

    # scikit-learn reads an estimator's parameters from this signature.
    members = {"__init__": functools.wraps(search.__init__)(__init__), "__module__": __name__}
    return type(search)(
        search.__name__, (search,), members | {"grid_scores_": property(_grid_scores)}
    )


GridSearchCV = _old(model_selection.GridSearchCV)
RandomizedSearchCV = _old(model_selection.RandomizedSearchCV)
learning_curve = functools.partial(model_selection.learning_curve, cv=FOLDS)
validation_curve = functools.partial(model_selection.validation_curve, cv=FOLDS)
