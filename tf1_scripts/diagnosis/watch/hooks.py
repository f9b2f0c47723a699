"""Tells the watcher of each gradient, session run and loaded data set, and changes none.

Rows that a pipeline makes are fetched along with what the script asks for, in the same run.
"""

import copy
import functools
import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import wrapt

from compat import input_data
from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch import runs
from tf1_scripts.diagnosis.watch.runs import Feeds
from tf1_scripts.diagnosis.watch.watcher import Watcher

# Makes the script's run with some more tensors. Gives its result, that flattened, and their values.
Runner = Callable[[list[Tensor]], tuple[Any, Iterable[Any], list[Any]]]
_ROWS_TO_COME = np.empty(0)


class Hooks:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.failure: Exception | None = None  # after which nothing more is watched
        self._lock = threading.RLock()
        self._thread = threading.local()

    def install(self) -> None:
        session = tensorflow.internal("client.session").BaseSession
        self._watch_runs(session)
        self._watch_callables(session)
        self._wrap(session, "close", before=lambda closed: self.watcher.closing(closed))
        self._wrap(tensorflow.internal("ops.gradients_util"), "_GradientsHelper", after=self._grads)
        self._wrap(input_data, "read_data_sets", after=self._loaded)
        wrapt.register_post_import_hook(
            lambda module: self._wrap(module.Dropout, "call", after=self._dropout_layer),
            "tf_keras.src.layers.regularization.dropout",
        )

    def finish(self) -> None:
        """Whatever was seen before a failure is still judged."""
        earlier, self.failure = self.failure, None
        self._tell(self.watcher.finish)
        self.failure = earlier or self.failure

    def _wrap(
        self,
        owner: Any,
        name: str,
        before: Callable[..., None] | None = None,
        after: Callable[..., None] | None = None,
    ) -> None:
        real = getattr(owner, name)

        @functools.wraps(real)
        def watched(*args: Any, **kwargs: Any) -> Any:
            if self._is_inside:
                return real(*args, **kwargs)
            if before:
                self._tell(before, *args, **kwargs)
            with self._inside():
                result = real(*args, **kwargs)
            if after:
                self._tell(after, result, *args, **kwargs)
            return result

        watched.__signature__ = inspect.signature(real)  # type: ignore[attr-defined]
        watched.autograph_info__ = None  # type: ignore[attr-defined]
        setattr(owner, name, watched)

    @property
    def _is_inside(self) -> bool:
        """Whether this is a call of ours, or one that TensorFlow makes within a watched one."""
        return getattr(self._thread, "is_inside", False)

    @contextmanager
    def _inside(self) -> Iterator[None]:
        was_inside, self._thread.is_inside = self._is_inside, True
        try:
            yield
        finally:
            self._thread.is_inside = was_inside

    def _tell(self, listener: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        with self._lock, self._inside():
            try:
                return None if self.failure else listener(*args, **kwargs)
            except Exception as error:  # the script must go on, whatever becomes of the watching
                self.failure = error
                return None

    def _run(
        self,
        session: Any,
        asked: list[Op | Tensor],
        feeds: Feeds,
        run: Runner,
        piped: dict[Tensor, Tensor] | None = None,
    ) -> Any:
        """`piped` has the placeholders that Keras fills from a pipeline, and their sources."""
        piped = piped or {}
        interests = self._tell(
            self.watcher.run, session, asked, feeds | dict.fromkeys(piped, _ROWS_TO_COME)
        )
        at_hand = {*feeds, *asked}
        wanted = {t: t for each in interests or () for t in each.tensors if t not in at_hand}
        wanted |= piped if interests else {}
        try:
            result, flat, values = run(list(wanted.values()))
        except tensorflow.v1().errors.OutOfRangeError:
            if interests:
                self._tell(self.watcher.pipeline_ended)
            raise
        if interests:
            known = dict(zip(asked, flat, strict=False)) | feeds
            known.update(zip(wanted, values, strict=True))
            for interest in interests:
                self._tell(interest.tell, known)
        return result

    def _watch_runs(self, session_class: Any) -> None:
        real = session_class.run

        @functools.wraps(real)
        def watched(
            session: Any, fetches: Any, feed_dict: Any = None, *args: Any, **kwargs: Any
        ) -> Any:
            def run(more: list[Tensor]) -> tuple[Any, Iterable[Any], list[Any]]:
                result = real(
                    session, [fetches, more] if more else fetches, feed_dict, *args, **kwargs
                )
                result, values = result if more else (result, [])
                return result, runs.leaves(fetches, result), values

            if self._is_inside or self.failure or session._closed:
                return run([])[0]
            try:
                asked = runs.elements(session.graph, fetches)
                feeds = runs.fed_values(session.graph, feed_dict)
            except AttributeError, TypeError, ValueError, KeyError:
                asked, feeds = [], {}  # the session is about to refuse these arguments itself
            return self._run(session, asked, feeds, run)

        session_class.run = watched

    def _watch_callables(self, session_class: Any) -> None:
        """Keras runs its graphs through these."""
        make = session_class._make_callable_from_options

        def make_watched(session: Any, options: Any) -> Callable[..., Any]:
            options, element = copy.deepcopy(options), session.graph.as_graph_element
            asked = list(map(element, [*options.fetch, *options.target]))
            fed, count = list(map(element, options.feed)), len(options.fetch)
            piped = {
                element(c.to_tensor): element(c.from_tensor) for c in options.tensor_connection
            }

            @functools.cache
            def made(*more: Tensor) -> Callable[..., Any]:
                wider = copy.deepcopy(options)
                wider.fetch.extend(tensor.name for tensor in more)
                return make(session, wider)  # type: ignore[no-any-return]

            def watched(*arrays: Any, **kwargs: Any) -> Any:
                def run(more: list[Tensor]) -> tuple[Any, Iterable[Any], list[Any]]:
                    values = made(*more)(*arrays, **kwargs)
                    return values[:count], values[:count], values[count:]

                return self._run(session, asked, dict(zip(fed, arrays, strict=True)), run, piped)

            made()  # so that its errors come when they would
            return watched

        session_class._make_callable_from_options = make_watched

    def _grads(self, gradients: list[Any], ys: Any, xs: Any, *_: Any, **__: Any) -> None:
        flatten = tensorflow.v1().nest.flatten
        if not tensorflow.internal("framework.ops").inside_function():
            pairs = zip(flatten(xs), gradients, strict=True)
            self.watcher.gradients(
                [y.op for y in flatten(ys)],
                [(x.op, gradient) for x, gradient in pairs if gradient is not None],
            )

    def _dropout_layer(self, output: Any, layer: Any, *_: Any, **__: Any) -> None:
        """One that is off for good leaves no trace in the graph."""
        if tensorflow.v1().is_symbolic_tensor(output) and isinstance(layer.rate, float):
            self.watcher.record(output.graph).dropout_layers[output.op.name] = layer.rate

    def _loaded(self, data_sets: Any, *_: Any, **__: Any) -> None:
        self.watcher.loaded = data_sets
