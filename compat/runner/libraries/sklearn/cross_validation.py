"""`sklearn.cross_validation`, whose splitters took the data at once and were their own splits."""

from typing import Any

import numpy as np
from sklearn import model_selection
from sklearn.model_selection import (
    check_cv,
    cross_val_predict,
    cross_val_score,
    permutation_test_score,
    train_test_split,
)

from compat.runner.libraries.sklearn.folds import deal, deal_each_class

__all__ = [
    "KFold",
    "LeaveOneOut",
    "ShuffleSplit",
    "StratifiedKFold",
    "StratifiedShuffleSplit",
    "check_cv",
    "cross_val_predict",
    "cross_val_score",
    "permutation_test_score",
    "train_test_split",
]


class _Splits:
    """Pairs of training and test indices, made anew each time that they are gone through."""

    def __init__(self, splitter: Any, n: int, y: Any = None) -> None:
        self._splitter, self.n, self.y = splitter, n, y

    def __iter__(self) -> Any:
        return self._splitter.split(np.arange(self.n), self.y)

    def __len__(self) -> int:
        return int(self._splitter.get_n_splits(np.arange(self.n)))


class _Folds(_Splits):
    def __init__(self, fold_of_each_row: Any, n_folds: int) -> None:
        super().__init__(model_selection.PredefinedSplit(fold_of_each_row), len(fold_of_each_row))
        self.n_folds = n_folds


class KFold(_Folds):
    def __init__(
        self, n: int, n_folds: int = 3, shuffle: bool = False, random_state: Any = None
    ) -> None:
        super().__init__(deal(n, n_folds, shuffle, random_state), n_folds)


class StratifiedKFold(_Folds):
    def __init__(
        self, y: Any, n_folds: int = 3, shuffle: bool = False, random_state: Any = None
    ) -> None:
        super().__init__(deal_each_class(y, n_folds, shuffle, random_state), n_folds)


class LeaveOneOut(_Splits):
    def __init__(self, n: int) -> None:
        super().__init__(model_selection.LeaveOneOut(), n)


class ShuffleSplit(_Splits):
    def __init__(self, n: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(_shuffler(model_selection.ShuffleSplit, *args, **kwargs), n)


class StratifiedShuffleSplit(_Splits):
    def __init__(self, y: Any, *args: Any, **kwargs: Any) -> None:
        splitter = _shuffler(model_selection.StratifiedShuffleSplit, *args, **kwargs)
        super().__init__(splitter, len(y), y)


def _shuffler(
    kind: type,
    n_iter: int = 10,
    test_size: Any = 0.1,
    train_size: Any = None,
    random_state: Any = None,
) -> Any:
    return kind(n_iter, test_size=test_size, train_size=train_size, random_state=random_state)
