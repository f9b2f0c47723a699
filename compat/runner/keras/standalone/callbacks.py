"""What callbacks are handed, and the ones that Keras had in another form than tf.keras."""

from typing import Any

from tf_keras.src import callbacks, callbacks_v1


class Logs(dict[str, Any]):
    """Keyed "acc" as in Keras 2.2, and also found under "accuracy", as from Keras 2.3 on."""

    def __missing__(self, key: str) -> Any:
        if key.endswith("accuracy") and key.removesuffix("uracy") in self:
            return self[key.removesuffix("uracy")]
        raise KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:  # type: ignore[override]
        try:
            return self[key]
        except KeyError:
            return default


class ModelCheckpoint(callbacks.ModelCheckpoint):
    def __init__(
        self,
        filepath: Any,
        monitor: str = "val_loss",
        verbose: int = 0,
        save_best_only: bool = False,
        save_weights_only: bool = False,
        mode: str = "auto",
        period: int = 1,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            filepath, monitor, verbose, save_best_only, save_weights_only, mode, **kwargs
        )
        self.period = period

    def _get_file_path(self, epoch: int, batch: int | None, logs: dict[str, Any]) -> str:
        in_full = {f"{key}uracy": value for key, value in logs.items() if key.endswith("acc")}
        return super()._get_file_path(epoch, batch, in_full | logs)


class TensorBoard(callbacks_v1.TensorBoard):
    """Its tags are "loss" and "val_loss", where tf.keras writes "epoch_loss"."""

    def _write_custom_summaries(self, step: int, logs: dict[str, Any]) -> None:
        plain = {tag.partition("_")[2]: value for tag, value in logs.items()}
        super()._write_custom_summaries(step, plain)
