"""A part of a graph, made ready once in TensorFlow's runtime, and run where it proves quickest.

TensorFlow hands ops to a pool of threads. For a small step, waking them costs more than the ops.
So a step that is run often is timed in the pool and on the calling thread, and the winner stays.
"""

import re
import statistics
import threading
import time
from functools import partial
from typing import Any

import numpy as np
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session

from compat.quiet import has_gpu
from compat.runner.speed import denormals

_TIMED_RUNS = 15  # of each way
_RUNS_BEFORE_TIMING = 30
_LONGEST_SMALL_STEP = 0.005  # seconds: beyond it the waking is lost in the work
_CALLING_THREAD = -1

# Ops with a state that two callables share, and that never wait for another thread.
_SAFE_STATE = re.compile(
    r"Var|Assign|ReadVariable|Resource|Random|TruncatedNormal|Multinomial|TensorArray|Stack|Assert"
    r"|.*CandidateSampler"
)
_run_flushed = partial(denormals.flushed, pywrap_tf_session.TF_SessionRunCallable)


class RuntimeCallable:
    def __init__(self, session: Any, options: config_pb2.CallableOptions) -> None:
        self._options = options
        self._handles = [self._make(session)]
        self._seconds: list[float] | None = []  # None once the choice is made
        self._on_caller: int | None = None  # the handle that runs on the calling thread
        self._choosing = threading.Lock()

    def run(self, session: Any, arrays: list[Any]) -> list[Any]:
        if self._seconds is None or not self._choosing.acquire(blocking=False):
            return self._call(session, self._handles[0], arrays)
        try:
            return self._timed_run(session, arrays)
        finally:
            self._choosing.release()

    def _timed_run(self, session: Any, arrays: list[Any]) -> list[Any]:
        seconds, handles = self._seconds, self._handles
        if seconds is None:  # another thread has just made the choice
            return self._call(session, handles[0], arrays)
        start = time.perf_counter()
        results = self._call(session, handles[len(seconds) % len(handles)], arrays)
        self._seconds = seconds = [*seconds, time.perf_counter() - start]

        if len(handles) == 1 and len(seconds) == _RUNS_BEFORE_TIMING:
            self._seconds = None
            if min(seconds) < _LONGEST_SMALL_STEP and self._may_leave_the_pool(session):
                self._options.run_options.inter_op_thread_pool = _CALLING_THREAD
                self._on_caller = self._make(session)
                self._handles, self._seconds = [*handles, self._on_caller], []
        elif len(handles) == 2 and len(seconds) == 2 * _TIMED_RUNS:
            pool, caller = statistics.median(seconds[::2]), statistics.median(seconds[1::2])
            self._handles, self._seconds = [handles[caller < pool]], None
        return results

    def _make(self, session: Any) -> int:
        """A bare handle, which ends with the session. TensorFlow's wrapper would keep it alive."""
        session._extend_graph()
        made = session._Callable(session, self._options)
        handle, made._handle = made._handle, None
        return handle

    def _call(self, session: Any, handle: int, arrays: list[Any]) -> list[Any]:
        call = (
            _run_flushed if handle == self._on_caller else pywrap_tf_session.TF_SessionRunCallable
        )
        results = session._do_call(call, session._session, handle, arrays, None)
        # A callable's array may be a variable's own memory.
        return [result.copy() if type(result) is np.ndarray else result for result in results]

    def _may_leave_the_pool(self, session: Any) -> bool:
        if has_gpu() or session._config.operation_timeout_in_ms or not denormals.CAN_FLUSH:
            return False
        names = [*self._options.fetch, *self._options.target]
        waiting = [session.graph.get_operation_by_name(name.partition(":")[0]) for name in names]
        seen = set(waiting)
        while waiting:
            op = waiting.pop()
            if "PyFunc" in op.type or (op.op_def.is_stateful and not _SAFE_STATE.match(op.type)):
                return False
            before = {tensor.op for tensor in op.inputs}.union(op.control_inputs) - seen
            seen |= before
            waiting += before
        return True
