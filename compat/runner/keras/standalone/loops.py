"""The loops of training, evaluation and prediction. An epoch's figure is a mean over samples."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from tf_keras.src.callbacks import Callback, History
from tf_keras.src.utils.generic_utils import Progbar

from compat.runner.keras.standalone.batches import Arrays, Batches
from compat.runner.keras.standalone.callbacks import Logs


class _Means:
    """The metrics of an epoch so far. A stateful one keeps its own count."""

    def __init__(self, model: Any) -> None:
        self._names, self._stateful = model.metrics_names, model.stateful_metric_names
        self._latest: list[Any] = []
        self._totals, self._seen = np.zeros(len(self._names)), 0
        for metric in model.stateful_metric_functions:
            metric.reset_states()

    def add(self, size: int, values: list[Any]) -> None:
        self._latest = values
        self._totals += size * np.array([np.mean(value, dtype=float) for value in values])
        self._seen += size

    def logs(self) -> Logs:
        rows = zip(self._names, self._latest, self._totals / self._seen, strict=True)
        return Logs({n: float(last if n in self._stateful else mean) for n, last, mean in rows})


class _Progress:
    def __init__(self, batches: Batches, verbose: Any, stateful: list[str] | None = None) -> None:
        self._in_samples, self._done = batches.samples is not None, 0
        total = batches.samples or batches.steps
        self._bar = Progbar(total, verbose=verbose, stateful_metrics=stateful) if verbose else None

    def advance(self, size: int, logs: Any = None) -> None:
        self._done += size if self._in_samples else 1
        if self._bar:
            self._bar.update(self._done, list((logs or {}).items()), finalize=False)

    def finish(self, logs: Any = None) -> None:
        if self._bar:
            self._bar.stateful_metrics.update(logs or {})
            self._bar.target = self._done
            self._bar.update(self._done, list((logs or {}).items()), finalize=True)


def _each_result(
    step: Callable[[Arrays], list[Any]], batches: Batches, verbose: Any
) -> Iterator[tuple[int, list[Any]]]:
    progress = _Progress(batches, verbose in (1, "auto"))
    for size, arrays in batches.epoch():
        yield size, step(arrays)
        progress.advance(size)
    progress.finish()


def predict(model: Any, batches: Batches, verbose: Any) -> list[np.ndarray]:
    results = [outputs for _, outputs in _each_result(model._predict_step(), batches, verbose)]
    return [np.concatenate(parts) for parts in zip(*results, strict=True)]


def evaluate(model: Any, batches: Batches, verbose: Any) -> Logs:
    step, means = model._test_step(), _Means(model)
    for size, values in _each_result(step, batches, verbose):
        means.add(size, values)
    return means.logs()


def _hook(listener: Any, event: str) -> Callable[..., None]:
    """Keras 2.2's name for the hook, unless the callback has one of the later name."""
    is_its_own = getattr(type(listener), event, None) not in (None, getattr(Callback, event))
    return getattr(listener, event if is_its_own else event.replace("train_batch", "batch"))


def fit(
    model: Any,
    batches: Batches,
    validation: Batches | None,
    epochs: range,
    verbose: Any,
    callbacks: list[Any] | None,
) -> History:
    step, names = model._train_step(), model.metrics_names
    verbose = 1 if verbose == "auto" else verbose
    if verbose and validation and batches.samples and validation.samples:
        print(f"Train on {batches.samples} samples, validate on {validation.samples} samples")

    history = model.history = History()
    history.history = Logs()
    listeners = [*(callbacks or []), history]
    watched = getattr(model, "callback_model", None) or model
    for listener in listeners:
        listener.set_model(watched)
        listener.set_params(
            {
                "batch_size": batches.batch_size,
                "epochs": epochs.stop,
                "steps": batches.steps,
                "samples": batches.samples,
                "verbose": verbose,
                "do_validation": validation is not None,
                "metrics": [*names, *(f"val_{name}" for name in names if validation)],
            }
        )
        listener.validation_data = validation and validation.arrays

    def tell(event: str, *args: Any) -> None:
        for listener in listeners:
            _hook(listener, event)(*args)

    tell("on_train_begin", Logs())
    watched.stop_training = False
    for epoch in epochs:
        if verbose:
            print(f"Epoch {epoch + 1}/{epochs.stop}")
        means, progress = _Means(model), _Progress(batches, verbose, model.stateful_metric_names)
        tell("on_epoch_begin", epoch, Logs())
        for index, (size, arrays) in enumerate(batches.epoch()):
            tell("on_train_batch_begin", index, Logs(batch=index, size=size))
            values = step(arrays)
            means.add(size, values)
            logs = Logs(zip(names, values, strict=True))
            progress.advance(size, logs)
            tell("on_train_batch_end", index, Logs(logs, batch=index, size=size))
            if watched.stop_training:
                break

        logs = means.logs()
        batches.batch_size = batches.batch_size if batches.samples else size
        if validation and not watched.stop_training:
            held_out = evaluate(model, validation, verbose=0)
            logs.update({f"val_{name}": value for name, value in held_out.items()})
        progress.finish(logs)
        tell("on_epoch_end", epoch, logs)
        if watched.stop_training:
            break
    tell("on_train_end", Logs())
    return history
