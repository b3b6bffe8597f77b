"""Waiting for a long call into a library without holding up the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from gmscreen.long_work import checkpoint

T = TypeVar("T")


def aside(call: Callable[[], T]) -> T:
    """Make a call that lets go of the interpreter in a thread of its own, and give way until it returns."""
    pool = ThreadPoolExecutor(1)
    try:
        result = pool.submit(call)
        while not wait([result], 0.002).done:
            checkpoint()
        return result.result()
    finally:
        pool.shutdown(wait=False)
