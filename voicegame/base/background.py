"""Slow jobs, kept off the loop."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """Run a job on a thread that, unlike an executor's, never holds up the program's exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
