"""Runs long native work so that Ctrl-C stops it, and its callbacks run on the caller's thread."""

import atexit
import logging
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from shoebox._native import Stop

News = TypeVar("News")
Result = TypeVar("Result")
Post = Callable[[Callable[[], object]], None]

_POLL_SECONDS = 0.05
_running: dict[Future[Any], Stop] = {}


def posted(callback: Callable[[News], object] | None, post: Post) -> Callable[[News], None]:
    """Hands each call over to the thread that waits for the work."""
    if callback is None:
        return lambda news: None
    return lambda news: post(partial(callback, news))


def posted_warnings(callback: Callable[[str], object] | None, post: Post) -> Callable[[str], None]:
    return posted(callback or logging.getLogger("shoebox").warning, post)


def run_stoppably(
    work: Callable[[Stop, Post], Result], stop: threading.Event | None = None
) -> Result:
    """Run `work` on a thread of its own, and meanwhile make the calls that it posts.

    An exception on this thread, such as KeyboardInterrupt, stops the work and is raised once the
    work has ended. Setting `stop` stops it too, and then its result is returned.
    """
    native_stop = Stop()
    calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
    outcome: Future[Result] = Future()

    def run() -> None:
        if not outcome.set_running_or_notify_cancel():
            return
        _running[outcome] = native_stop
        try:
            outcome.set_result(work(native_stop, calls.put))
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            _running.pop(outcome, None)
            calls.put(lambda: None)  # Wakes the caller.

    try:
        threading.Thread(target=run, name="shoebox", daemon=True).start()
        while not (outcome.done() and calls.empty()):
            if stop is not None and stop.is_set():
                native_stop.request()
            call = None
            with suppress(queue.Empty):
                call = calls.get(timeout=_POLL_SECONDS)
            if call is not None:
                call()
    finally:
        native_stop.request()
        if not outcome.cancel():
            wait([outcome])
    return outcome.result()


@atexit.register
def _stop_everything() -> None:
    """Work that a daemon thread began must not call into an interpreter that has gone."""
    running = _running.copy()
    for stop in running.values():
        stop.request()
    wait(running)


# A forked child has none of its parent's threads to wait for.
os.register_at_fork(after_in_child=_running.clear)
