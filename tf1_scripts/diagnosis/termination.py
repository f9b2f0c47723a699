"""Has the last word on SIGTERM, even if the script is stuck, as on a queue that nothing fills."""

import _thread
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable

_PATIENCE = 1.0  # seconds for the main thread, which runs no handler while it is in a session


class Termination:
    """Calls `last_word`, and then dies as the script would have."""

    def __init__(self, last_word: Callable[[], None]) -> None:
        self._last_word, self._ending = last_word, threading.Lock()
        self._heard, self._told = socket.socketpair()
        self._told.setblocking(False)
        signal.signal(signal.SIGTERM, self._handle)
        signal.set_wakeup_fd(self._told.fileno(), warn_on_full_buffer=False)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self.withdraw)
        # Not one of `threading`'s, which a script may list and wait for.
        _thread.start_new_thread(self._listen, ())

    def withdraw(self, instead: signal.Handlers = signal.SIG_DFL) -> None:
        signal.set_wakeup_fd(-1)
        if self._is_in_charge:
            signal.signal(signal.SIGTERM, instead)

    @property
    def _is_in_charge(self) -> bool:
        """The script may have a handler of its own."""
        return signal.getsignal(signal.SIGTERM) == self._handle

    def _handle(self, *_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        self._end(lambda: signal.raise_signal(signal.SIGTERM))

    def _listen(self) -> None:
        while numbers := self._heard.recv(64):
            if signal.SIGTERM in numbers:
                time.sleep(_PATIENCE)
                if self._is_in_charge:  # only the main thread can take the handler away
                    self._end(lambda: os._exit(128 + signal.SIGTERM))

    def _end(self, die: Callable[[], None]) -> None:
        with self._ending:
            try:
                self._last_word()
            finally:
                die()
