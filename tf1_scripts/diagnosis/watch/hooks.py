"""Tells the watcher of each gradient, session run and loaded data set, and changes none."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from compat import input_data
from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.watch import runs
from tf1_scripts.diagnosis.watch.watcher import Watcher


class Hooks:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.failure: Exception | None = None  # after which nothing more is watched
        self._lock = threading.RLock()
        self._thread = threading.local()

    def install(self) -> None:
        session = tensorflow.internal("client.session").BaseSession
        self._wrap(session, "run", before=self._run)
        self._wrap(session, "close", before=self._close)
        self._watch_callables(session)
        self._wrap(tensorflow.internal("ops.gradients_util"), "_GradientsHelper", after=self._grads)
        self._wrap(input_data, "read_data_sets", after=self._loaded)

    def finish(self) -> None:
        """Whatever was seen before a failure is still judged."""
        self._thread.is_inside = True
        earlier, self.failure = self.failure, None
        self._tell(self.watcher.finish)
        self.failure = earlier or self.failure
        self._thread.is_inside = False

    def _wrap(self, owner: Any, name: str, **listeners: Callable[..., None]) -> None:
        setattr(owner, name, self._watched(getattr(owner, name), **listeners))

    def _watched(
        self,
        real: Callable[..., Any],
        before: Callable[..., None] | None = None,
        after: Callable[..., None] | None = None,
    ) -> Callable[..., Any]:
        @functools.wraps(real)
        def watched(*args: Any, **kwargs: Any) -> Any:
            if getattr(self._thread, "is_inside", False):  # a call of ours, or of TensorFlow's
                return real(*args, **kwargs)
            self._thread.is_inside = True
            try:
                if before:
                    self._tell(before, *args, **kwargs)
                result = real(*args, **kwargs)
                if after:
                    self._tell(after, result, *args, **kwargs)
                return result
            finally:
                self._thread.is_inside = False

        return watched

    def _tell(self, listener: Callable[..., None], /, *args: Any, **kwargs: Any) -> None:
        with self._lock:
            try:
                if not self.failure:
                    listener(*args, **kwargs)
            except Exception as error:  # the script must go on, whatever becomes of the watching
                self.failure = error

    def _run(self, session: Any, fetches: Any, feed_dict: Any = None, *_: Any, **__: Any) -> None:
        try:
            fetched = runs.fetched_ops(session.graph, fetches)
            feeds = runs.fed_values(session.graph, feed_dict)
        except AttributeError, TypeError, ValueError, KeyError:
            return  # the session is about to refuse these arguments itself
        if not session._closed:
            self.watcher.run(session, fetched, feeds)

    def _close(self, session: Any) -> None:
        self.watcher.closing(session)

    def _watch_callables(self, session_class: Any) -> None:
        """Keras runs its graphs through these."""
        make = session_class._make_callable_from_options

        def make_watched(session: Any, options: Any) -> Callable[..., Any]:
            made = make(session, options)
            fetched = runs.fetched_ops(session.graph, [*options.fetch, *options.target])
            fed = runs.fetched_ops(session.graph, list(options.feed))

            def tell(*values: Any, **_: Any) -> None:
                self.watcher.run(session, fetched, dict(zip(fed, values, strict=True)))

            return self._watched(made, before=tell)

        session_class._make_callable_from_options = make_watched

    def _grads(self, gradients: list[Any], ys: Any, xs: Any, *_: Any, **__: Any) -> None:
        flatten = tensorflow.v1().nest.flatten
        if not tensorflow.internal("framework.ops").inside_function():
            pairs = zip(flatten(xs), gradients, strict=True)
            self.watcher.gradients(
                [y.op for y in flatten(ys)],
                [(x.op, gradient.op) for x, gradient in pairs if gradient is not None],
            )

    def _loaded(self, data_sets: Any, *_: Any, **__: Any) -> None:
        self.watcher.loaded = data_sets
