"""`sklearn.grid_search` and `sklearn.learning_curve`."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import (
    GridSearchCV,
    ParameterGrid,
    ParameterSampler,
    RandomizedSearchCV,
    learning_curve,
    validation_curve,
)

from compat.runner.patching import add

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


for _search in (GridSearchCV, RandomizedSearchCV):
    add(_search, grid_scores_=property(_grid_scores))
