"""The keywords that scikit-learn has renamed since 0.19. hooks.py lists its moved modules."""

from typing import Any

from compat.runner.libraries.patching import renamed, with_fallback


def restore_manifold(manifold: Any) -> None:
    manifold.TSNE.__init__ = with_fallback(manifold.TSNE.__init__, renamed(n_iter="max_iter"))


def restore_preprocessing(preprocessing: Any) -> None:
    encoder = preprocessing.OneHotEncoder
    encoder.__init__ = with_fallback(encoder.__init__, renamed(sparse="sparse_output"))
