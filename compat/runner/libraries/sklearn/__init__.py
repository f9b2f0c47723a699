"""What scikit-learn has changed since 0.19."""

import inspect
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


def restore_clusters(cluster: Any) -> None:
    put_defaults(cluster.KMeans.__init__, n_init=10)


def restore_forests(ensemble: Any) -> None:
    for forest in ("ExtraTrees", "RandomForest"):
        for task in ("Classifier", "Regressor"):
            put_defaults(getattr(ensemble, forest + task).__init__, n_estimators=10)


def restore_machines(svm: Any) -> None:
    for machine in (svm.NuSVC, svm.NuSVR, svm.OneClassSVM, svm.SVC, svm.SVR):
        put_defaults(machine.__init__, gamma="auto")


def put_defaults(function: Any, **defaults: Any) -> None:
    """In the signature itself, from which scikit-learn reads an estimator's parameters."""
    function = inspect.unwrap(function)
    for name, value in defaults.items():
        if name in function.__kwdefaults__:
            function.__kwdefaults__[name] = value
        else:  # it is the first, and the only one that may go by position
            function.__defaults__ = (value, *function.__defaults__[1:])


def restore_datasets(datasets: Any) -> None:
    patch(datasets._base, "load_csv_data")(_with_old_iris)


def _with_old_iris(today: Any, data_file_name: str, **kwargs: Any) -> Any:
    """Two flowers had the measurements of the tenth."""
    loaded = today(data_file_name, **kwargs)
    if data_file_name == "iris.csv":
        loaded[0][[34, 37]] = loaded[0][9]
    return loaded


def restore_preprocessing(preprocessing: Any) -> None:
    encoder = preprocessing.OneHotEncoder
    patch(encoder, "__init__", when="user is refused")(renamed(sparse="sparse_output"))
