"""What scikit-learn has changed since 0.19."""

from typing import Any

from compat.runner.patching import patch, renamed


def restore_manifold(manifold: Any) -> None:
    patch(manifold.TSNE, "__init__", when="user is refused")(renamed(n_iter="max_iter"))


def restore_scorers(scorer: Any) -> None:
    """These names gave the negated loss too. Other modules list the names as they are imported."""
    for loss in ("log_loss", "mean_absolute_error", "mean_squared_error", "median_absolute_error"):
        scorer._SCORERS.setdefault(loss, scorer._SCORERS[f"neg_{loss}"])
    listed, *_ = scorer.check_scoring._skl_parameter_constraints["scoring"]
    listed.options.update(scorer._SCORERS)
    patch(scorer._Scorer, "_score")(_score)


def _score(today: Any, scorer: Any, ask: Any, model: Any, x: Any, y: Any, **kwargs: Any) -> Any:
    """Of two classes, the second's chance was scored, though the model was no known classifier."""
    from sklearn.utils.multiclass import type_of_target

    def ask_for_one(model: Any, method: str, *args: Any, **options: Any) -> Any:
        answer = ask(model, method, *args, **options)
        is_of_both = method == "predict_proba" and getattr(answer, "shape", ())[1:] == (2,)
        return answer[:, 1] if is_of_both and type_of_target(y) == "binary" else answer

    return today(scorer, ask_for_one, model, x, y, **kwargs)


def restore_folds(model_selection: Any) -> None:
    for folds in (model_selection.KFold, model_selection.StratifiedKFold):
        patch(folds, "__init__", when="user is refused")(_make_folds)


def _make_folds(
    today: Any, folds: Any, n_splits: int = 3, shuffle: bool = False, random_state: Any = None
) -> None:
    """Any argument could go by position, and a seed without `shuffle` did nothing."""
    today(folds, n_splits, shuffle=shuffle, random_state=random_state if shuffle else None)


def restore_preprocessing(preprocessing: Any) -> None:
    encoder = preprocessing.OneHotEncoder
    patch(encoder, "__init__", when="user is refused")(renamed(sparse="sparse_output"))
