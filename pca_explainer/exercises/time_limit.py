"""Call a reader's function, and get control back even if its loop never ends."""

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any


class OutOfTime(BaseException):
    """Not an Exception, so that a reader's own `except Exception` does not swallow it."""


def call_within(seconds: float, function: Callable[..., Any], *arguments: Any) -> Any:
    """Return `function(*arguments)`, or raise OutOfTime from inside it after so many seconds.

    Python calls a trace function before each line. That works everywhere, whereas Windows has no
    alarm signal, and a browser's Python has no threads.
    """
    deadline = time.monotonic() + seconds

    def before_each_line(frame: FrameType, _event: str, _detail: object) -> Any:
        if frame.f_globals.get("__name__", "__main__") == "__main__":  # and not a library
            frame.f_trace_opcodes = True  # `while True: pass` never reaches a new line
        if time.monotonic() > deadline:
            raise OutOfTime
        return before_each_line

    earlier = sys.gettrace()  # such as a debugger's
    sys.settrace(before_each_line)
    try:
        return function(*arguments)
    finally:
        sys.settrace(earlier)
