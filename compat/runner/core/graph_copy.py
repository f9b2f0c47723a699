"""A session runs a copy of the script's graph, in which kernels have their guards.

The script's own graph stays as it was built, so its names, seeds, gradients and saved files do too.
The runtime knows tensors only by name, and so takes the script's for those of the copy.
"""

import threading
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session as runtime
from tensorflow.python.client import session as sessions
from tensorflow.python.framework import c_api_util

from compat.runner.core.guarding import guard_function, guarded
from compat.runner.patching import Function, patch


@patch(sessions.BaseSession, "__init__")
def _open_on_copy(
    today: Function, session: Any, target: Any = "", graph: Any = None, config: Any = None
) -> None:
    graph = tf.get_default_graph() if graph is None else graph
    if not isinstance(graph, tf.Graph):
        return today(session, target, graph, config)  # for its error
    session._copy = _Copy()
    today(session, target, session._copy.graph, config)
    session._graph = graph


@patch(sessions.BaseSession, "_extend_graph")
def _catch_up_first(today: Function, session: Any) -> None:
    with session._graph._session_run_lock():
        session._copy.catch_up(session._graph)
    today(session)


class _Copy:
    def __init__(self) -> None:
        self.graph = tf.Graph()
        self._ops: dict[str, Any] = {}  # the copy's, by name
        self._functions: set[str] = set()
        self._lock = threading.Lock()

    def catch_up(self, original: tf.Graph) -> None:
        with self._lock:
            if original.num_operations() == len(self._ops):
                return
            ops = original.get_operations()[len(self._ops) :]
            news = tf.GraphDef(versions=original.graph_def_versions)
            news.node.extend(node for op in ops for node in guarded(op.node_def))
            self._add_functions(original, news.library)
            self._import(news, [op.name for op in ops])
            self._functions.update(function.signature.name for function in news.library.function)

    def _add_functions(self, original: tf.Graph, library: Any) -> None:
        for name, function in original._functions.items():
            if name not in self._functions:
                library.function.append(function.cached_definition)
                guard_function(library.function[-1])
                if gradient := getattr(function, "grad_func_name", None):
                    library.gradient.add(function_name=name, gradient_func=gradient)

    def _import(self, news: tf.GraphDef, names: list[str]) -> None:
        scoped = c_api_util.ScopedTFImportGraphDefOptions()
        options = scoped.options
        runtime.TF_ImportGraphDefOptionsSetValidateColocationConstraints(options, False)
        for name in names:
            runtime.TF_ImportGraphDefOptionsAddReturnOperation(options, name)
        for source in {source for node in news.node for source in node.input}:
            name, _, place = source.removeprefix("^").partition(":")
            if name in self._ops and source.startswith("^"):
                runtime.TF_ImportGraphDefOptionsRemapControlDependency(
                    options, name, self._ops[name]
                )
            elif name in self._ops:
                output = c_api_util.tf_output(self._ops[name], int(place or 0))
                runtime.TF_ImportGraphDefOptionsAddInputMapping(options, name, output.index, output)
        with (
            self.graph._c_graph.get() as graph,
            c_api_util.tf_buffer(news.SerializeToString()) as text,
        ):
            imported = runtime.TF_GraphImportGraphDefWithResults(graph, text, options)
        results = c_api_util.ScopedTFImportGraphDefResults(imported)
        ops = runtime.TF_ImportGraphDefResultsReturnOperations(results.results)
        self._ops.update(zip(names, ops, strict=True))
