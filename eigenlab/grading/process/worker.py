"""The child process that calls a Python solver."""

import _thread
import builtins
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import IO, Any

from eigenlab.grading.process.protocol import NotRun
from eigenlab.grading.process.session import Session, TimeUp

GRACE = 2.0  # seconds that a call may wait for the processor, on top of its limit

_TICK = 0.01


def serve() -> None:
    """Load the solver, and answer calls until the grader goes away."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in 0, 1, 2:  # whatever the solver prints or reads must not touch the pipes
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    _skip_printing(sys.stdout)
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests, inbox], daemon=True).start()
    reply: object
    try:
        session = Session(inbox.get(), _Alarm().set)
        reply = session.profile()
    except NotRun as reason:
        reply = reason
    except Exception as error:
        reply = NotRun(
            f'Loading it stops with {error!r}. Put it in a file, and pass "FILE.py:FUNCTION".'
        )
    while True:
        pickle.dump(reply, replies)
        replies.flush()
        reply = session.call(*inbox.get())


def _skip_printing(discarded: IO[str]) -> None:
    """To format an array at every step can take a hundred times as long as the step."""
    write = builtins.print

    def quiet(*items: object, file: IO[str] | None = None, **options: Any) -> None:
        if (file or sys.stdout) is not discarded:
            write(*items, file=file, **options)

    vars(builtins)["print"] = quiet


def _listen(requests: IO[bytes], inbox: "SimpleQueue[Any]") -> None:
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:  # the grader has died, so a solver that hangs must not outlive it
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


class _Alarm:
    """Interrupts a call that is over its time, which is far quicker than starting a new process."""

    def __init__(self) -> None:
        self._limits: tuple[float, float] | None = None
        signal.signal(signal.SIGINT, self._ring)
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def set(self, seconds: float) -> Iterator[None]:
        # Processor time counts first, so that a busy machine does not fail a solver.
        self._limits = (
            time.process_time() + seconds,
            time.monotonic() + seconds + min(4 * seconds, GRACE),
        )
        try:
            yield
        finally:
            self._limits = None

    def _is_due(self) -> bool:
        limits = self._limits
        return limits is not None and (
            time.process_time() > limits[0] or time.monotonic() > limits[1]
        )

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK)
            if self._is_due():
                _thread.interrupt_main()

    def _ring(self, *_: object) -> None:
        if self._is_due():
            if self._limits:  # again a little later, if the solver catches it
                self._limits = time.process_time() + 10 * _TICK, time.monotonic() + 10 * _TICK
            raise TimeUp
