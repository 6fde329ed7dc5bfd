"""Has Python's signal handlers run while the main thread waits in the library."""

from __future__ import annotations

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_any_signal(wake: Callable[[], object]) -> Iterator[None]:
    """Calls `wake` on another thread after each signal. Nothing polls, so a still screen costs nothing."""
    reader, writer = socket.socketpair()

    def listen() -> None:
        while reader.recv(64):
            wake()

    with reader, writer:
        writer.setblocking(False)
        listener = threading.Thread(target=listen, name="rimlight-signals", daemon=True)
        listener.start()
        before = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
            # A process that has forked meanwhile holds this end open too.
            writer.shutdown(socket.SHUT_WR)
            listener.join()
