"""Starts a Python counting build, which tells of a line whenever its count doubles."""


def gavel_program(source: str) -> object:
    """Compiles the source, which is UTF-8 in hex, and sets a tracer on its lines."""
    import os
    import sys
    import threading
    from types import FrameType
    from typing import Any

    counts: dict[int, int] = {}

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != "<program>":
            return None
        if event == "line":
            now = counts[frame.f_lineno] = counts.get(frame.f_lineno, 0) + 1
            if now & (now - 1) == 0:
                os.write(2, b"@gavel %d %d\n" % (frame.f_lineno, now))
        return trace

    code = compile(bytes.fromhex(source).decode(), "<program>", "exec")
    threading.settrace(trace)
    sys.settrace(trace)
    return code
