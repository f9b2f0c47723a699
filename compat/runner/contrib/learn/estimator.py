"""The Estimator that takes a `model_fn`: `fit`, `evaluate` and `predict`."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.training import evaluation, training_util
from tensorflow.python.util.function_utils import fn_args

from compat.runner.contrib.learn.config import RunConfig
from compat.runner.contrib.learn.feeding import input_and_feed
from compat.runner.contrib.learn.metrics import metric_ops
from compat.runner.contrib.learn.monitors import replace_monitors_with_hooks
from compat.runner.estimator.learn import ModeKeys
from compat.runner.libraries.sklearn.tags import Untyped
from compat.runner.names.unsupported import Unsupported


class NotFittedError(ValueError, AttributeError):
    pass


@dataclass
class ModelFnOps:
    mode: str
    predictions: Any = None
    loss: Any = None
    train_op: Any = None
    eval_metric_ops: Any = None
    output_alternatives: Any = None
    training_chief_hooks: Any = None
    training_hooks: Any = None
    scaffold: Any = None


class Estimator(Untyped):
    def __init__(
        self,
        model_fn: Any = None,
        model_dir: str | None = None,
        config: Any = None,
        params: Any = None,
        feature_engineering_fn: Any = None,
    ) -> None:
        config = config or RunConfig()
        self.model_dir = model_dir or config.model_dir or tempfile.mkdtemp()
        self.config, self.params = config.replace(model_dir=self.model_dir), params
        self._session_config = config.session_config or tf.ConfigProto(allow_soft_placement=True)
        self._model_fn, self._engineer = model_fn, feature_engineering_fn
        self._seen_labels: Any = None

    def __sklearn_is_fitted__(self) -> bool:
        return bool(tf.train.latest_checkpoint(self.model_dir))

    def fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        steps: int | None = None,
        batch_size: int | None = None,
        monitors: Any = None,
        max_steps: int | None = None,
    ) -> Estimator:
        input_fn, feed_fn = input_and_feed(x, y, input_fn, batch_size, training=True)
        hooks = _feeding(feed_fn) + replace_monitors_with_hooks(monitors, self)
        if steps is not None or max_steps is not None:
            hooks.append(tf.train.StopAtStepHook(steps, max_steps))
        is_resuming = max_steps is not None and tf.train.latest_checkpoint(self.model_dir)
        if is_resuming and self.get_variable_value("global_step") >= max_steps:
            return self
        with self._new_graph() as step:
            features, labels = self._labelled(input_fn)
            training_util._get_or_create_global_step_read()
            model = self._build(features, labels, ModeKeys.TRAIN)
            hooks += [
                tf.train.NanTensorHook(model.loss),
                tf.train.LoggingTensorHook({"loss": model.loss, "step": step}, every_n_iter=100),
                *(model.training_hooks or []),
                *(model.training_chief_hooks or []),
            ]
            loss = None
            with self._training_session(model.scaffold or tf.train.Scaffold(), hooks) as session:
                while not session.should_stop():
                    _, loss = session.run([model.train_op, model.loss])
        tf.logging.info("Loss for final step: %s.", loss)
        return self

    def partial_fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        steps: int = 1,
        batch_size: int | None = None,
        monitors: Any = None,
    ) -> Estimator:
        return self.fit(x, y, input_fn, steps, batch_size, monitors)

    def evaluate(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        feed_fn: Any = None,
        batch_size: int | None = None,
        steps: int | None = None,
        metrics: Any = None,
        name: str | None = None,
        checkpoint_path: str | None = None,
        hooks: Any = None,
        log_progress: bool = True,
    ) -> dict[str, Any]:
        input_fn, feed_arrays = input_and_feed(x, y, input_fn, batch_size)
        checkpoint = checkpoint_path or self._latest_checkpoint()
        hooks = [*(hooks or []), *_feeding(feed_arrays or feed_fn)]
        with self._new_graph() as step:
            features, labels = self._labelled(input_fn)
            model = self._build(features, labels, ModeKeys.EVAL, metrics)
            ops = {"loss": tf.metrics.mean(model.loss), **model.eval_metric_ops}
            pairs = {key: op if isinstance(op, tuple | list) else (op,) for key, op in ops.items()}
            if steps:
                hooks.append(evaluation._StopAfterNEvalsHook(steps, log_progress))
            results: dict[str, Any] = evaluation._evaluate_once(
                checkpoint,
                self.config.evaluation_master,
                model.scaffold,
                eval_ops=tf.group([pair[1:] for pair in pairs.values()]),
                final_ops={key: pair[0] for key, pair in pairs.items()} | {"global_step": step},
                hooks=hooks,
                config=self._session_config,
            )
        _write_summary(os.path.join(self.model_dir, f"eval_{name}" if name else "eval"), results)
        return results

    def predict(
        self,
        x: Any = None,
        input_fn: Any = None,
        batch_size: int | None = None,
        outputs: Any = None,
        as_iterable: bool = True,
        iterate_batches: bool = False,
    ) -> Any:
        input_fn, feed_fn = input_and_feed(x, None, input_fn, batch_size)
        checkpoint = self._latest_checkpoint()
        with self._new_graph():
            features = input_fn()
            features = features[0] if isinstance(features, tuple | list) else features
            # A model_fn of this age computes its loss in every mode, so it needs labels.
            labels = tf.nest.map_structure(_placeholder_like, self._seen_labels)
            model = self._build(features, labels, ModeKeys.INFER)
            wanted = tf.nest.map_structure(tf.convert_to_tensor_or_sparse_tensor, model.predictions)
            if outputs:
                wanted = {key: wanted[key] for key in outputs}
            # An input with no queue may be a constant, which would never end.
            repeats = feed_fn or (as_iterable and tf.get_collection(tf.GraphKeys.QUEUE_RUNNERS))
            creator = tf.train.ChiefSessionCreator(
                model.scaffold,
                config=self._session_config,
                checkpoint_filename_with_path=checkpoint,
            )
            session = tf.train.MonitoredSession(creator, _feeding(feed_fn))
        batches = _batches(session, wanted, bool(repeats))
        if not as_iterable:
            return tf.nest.map_structure(lambda *parts: np.concatenate(parts), *batches)
        return batches if iterate_batches else (row for batch in batches for row in _rows(batch))

    def get_variable_names(self) -> list[str]:
        return [name for name, _ in tf.train.list_variables(self.model_dir)]

    def get_variable_value(self, name: str) -> Any:
        return tf.train.load_variable(self.model_dir, name)

    def export_savedmodel(self, *args: Any, **kwargs: Any) -> None:
        raise Unsupported(
            "exporting an Estimator of tf.contrib.learn is not supported: use one of tf.estimator"
        )

    export = export_savedmodel

    @contextmanager
    def _new_graph(self) -> Iterator[tf.Variable]:
        with tf.Graph().as_default():
            tf.set_random_seed(self.config.tf_random_seed)
            yield tf.train.create_global_step()

    def _labelled(self, input_fn: Any) -> tuple[Any, Any]:
        features, labels = input_fn()
        self._seen_labels = labels
        return features, labels

    def _build(self, features: Any, labels: Any, mode: str, metrics: Any = None) -> ModelFnOps:
        if self._engineer:
            features, labels = self._engineer(features, labels)
        offered = dict(mode=mode, params=self.params, config=self.config, model_dir=self.model_dir)
        taken = {name: offered[name] for name in fn_args(self._model_fn) if name in offered}
        model = self._model_fn(features, labels, **taken)
        if not isinstance(model, ModelFnOps):
            predictions, loss, train_op = model
            model = ModelFnOps(mode, predictions, loss, train_op)
        added = metric_ops(metrics, features, labels, model.predictions)
        model.eval_metric_ops = (model.eval_metric_ops or {}) | added
        return model

    def _training_session(self, scaffold: Any, hooks: list[Any]) -> Any:
        config = self.config
        if not scaffold.saver and not tf.get_collection(tf.GraphKeys.SAVERS):
            saver = tf.train.Saver(
                max_to_keep=config.keep_checkpoint_max,
                keep_checkpoint_every_n_hours=config.keep_checkpoint_every_n_hours,
                defer_build=True,
                save_relative_paths=True,
            )
            tf.add_to_collection(tf.GraphKeys.SAVERS, saver)
        every = config.save_checkpoints_secs, config.save_checkpoints_steps
        if any(every) and not any(isinstance(hook, tf.train.CheckpointSaverHook) for hook in hooks):
            # First, so that a monitor finds the checkpoint of the same step.
            hooks = [
                tf.train.CheckpointSaverHook(self.model_dir, *every, scaffold=scaffold),
                *hooks,
            ]
        return tf.train.MonitoredTrainingSession(
            config.master,
            checkpoint_dir=self.model_dir,
            scaffold=scaffold,
            hooks=hooks,
            save_checkpoint_secs=0,
            save_summaries_steps=config.save_summary_steps,
            config=self._session_config,
        )

    def _latest_checkpoint(self) -> str:
        if checkpoint := tf.train.latest_checkpoint(self.model_dir):
            return str(checkpoint)
        raise NotFittedError(f"there is no trained model in {self.model_dir}: call fit first")


class SKCompat(Untyped):
    """An Estimator with the methods of scikit-learn, on arrays."""

    def __init__(self, estimator: Estimator) -> None:
        self._estimator = estimator
        self.__sklearn_is_fitted__ = estimator.__sklearn_is_fitted__

    def fit(
        self,
        x: Any,
        y: Any,
        batch_size: Any = 128,
        steps: Any = None,
        max_steps: Any = None,
        monitors: Any = None,
    ) -> SKCompat:
        self._estimator.fit(x, y, None, steps, batch_size, monitors, max_steps)
        return self

    def score(
        self,
        x: Any,
        y: Any,
        batch_size: Any = 128,
        steps: Any = None,
        metrics: Any = None,
        name: Any = None,
    ) -> dict[str, Any]:
        return self._estimator.evaluate(x, y, None, None, batch_size, steps, metrics, name)

    def predict(self, x: Any, batch_size: Any = 128, outputs: Any = None) -> Any:
        return Estimator.predict(self._estimator, x, None, batch_size, outputs, as_iterable=False)


def _feeding(feed_fn: Any) -> list[Any]:
    return [tf.train.FeedFnHook(feed_fn)] if feed_fn else []


def _placeholder_like(tensor: Any) -> Any:
    if tensor is None:
        return None
    if isinstance(tensor, tf.SparseTensor):
        return tf.sparse_placeholder(tensor.dtype)
    return tf.placeholder(tensor.dtype, tf.TensorShape([None]).concatenate(tensor.shape[1:]))


def _batches(session: Any, predictions: Any, repeats: bool) -> Iterator[Any]:
    with session:  # which takes the end of the input for a normal exit
        yield session.run(predictions)
        while repeats and not session.should_stop():
            yield session.run(predictions)


def _rows(batch: Any) -> Any:
    if not isinstance(batch, dict):
        return batch
    return (dict(zip(batch, row, strict=True)) for row in zip(*batch.values(), strict=True))


def _write_summary(folder: str, results: dict[str, Any]) -> None:
    tf.logging.info("Saving dict for global step %d: %s", results["global_step"], results)
    summary = tf.Summary()
    for name, value in results.items():
        if isinstance(value, np.number) and name != "global_step":
            summary.value.add(tag=name, simple_value=value)
    writer = tf.summary.FileWriterCache.get(folder)
    writer.add_summary(summary, results["global_step"])
    writer.flush()
