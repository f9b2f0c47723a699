"""The callbacks that decide otherwise than they did in 1.15."""

from typing import Any

from tf_keras.src import callbacks

from compat.runner.patching import put

Logs = dict[str, Any] | None


class EarlyStopping(callbacks.EarlyStopping):
    """Has to beat `baseline` from the first epoch, and restores weights only if it stops."""

    def __init__(
        self,
        monitor: str = "val_loss",
        min_delta: float = 0,
        patience: int = 0,
        verbose: int = 0,
        mode: str = "auto",
        baseline: float | None = None,
        restore_best_weights: bool = False,
        **kwargs: Any,
    ) -> None:
        if mode not in ("min", "max"):
            mode = "max" if "acc" in monitor else "min"
        super().__init__(
            monitor, min_delta, patience, verbose, mode, baseline, restore_best_weights, **kwargs
        )

    def on_train_begin(self, logs: Logs = None) -> None:
        super().on_train_begin(logs)
        if self.baseline is not None:
            self.best = self.baseline

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        current = self.get_monitor_value(logs)
        if current is None or epoch < self.start_from_epoch:
            return
        if self._is_improvement(current, self.best):
            self.best, self.wait = current, 0
            self.best_weights = self.model.get_weights() if self.restore_best_weights else None
            return
        self.wait += 1
        if self.wait >= self.patience:
            self.stopped_epoch, self.model.stop_training = epoch, True
            if self.best_weights is not None:
                self._say("Restoring model weights from the end of the best epoch.")
                self.model.set_weights(self.best_weights)

    def on_train_end(self, logs: Logs = None) -> None:
        if self.stopped_epoch:
            self._say(f"Epoch {self.stopped_epoch + 1:05}: early stopping")

    def _say(self, message: str) -> None:
        if self.verbose:
            print(message)


def _count_samples(self: Any, batch: int, logs: Logs = None) -> None:
    """A checkpoint's `save_freq` counted samples. Today it counts batches."""
    if self.save_freq == "epoch":
        return
    self._samples_seen = getattr(self, "_samples_seen", 0) + (logs or {}).get("size", 1)
    if self._samples_seen >= self.save_freq:
        self._samples_seen = 0
        self._save_model(epoch=self._current_epoch, batch=batch, logs=logs)


put(callbacks, EarlyStopping=EarlyStopping)
put(callbacks.ModelCheckpoint, on_train_batch_end=_count_samples)
