"""Serves a Python program: each input goes to a fork of this interpreter, which is already up.

The fork runs the program as `__main__` on real descriptors 0 and 1, so late threads, `atexit`,
`open(0)` and `sys.exit` behave as they do in a cold run. With GAVEL_TRACE set, each reply has a trace.
With GAVEL_REUSE set, a fork answers many inputs. Where there is no fork, this process does.
"""

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType

from warm_streams import memory_file, put, reopened, reply, take

# Loading these has no effect that a program could notice, other than on its time.
PRELOADED = (
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions", "functools", "heapq",
    "itertools", "math", "operator", "queue", "random", "re", "statistics", "string", "threading", "typing",
)  # fmt: skip


def preload(code: CodeType, folder: str) -> None:
    """Imports those standard modules that the program names, and does not bring itself."""
    for name in PRELOADED:
        if name in code.co_names and not os.path.exists(os.path.join(folder, name + ".py")):
            __import__(name)


def serve(trace_file: int) -> None:
    """Answers requests until there are none left. Returns only in a fork that is to run one."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        stdin, stdout = memory_file(), memory_file()
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        sys.stdin = sys.__stdin__ = reopened(0, sys.stdin, "r")  # type: ignore[misc]
        sys.stdout = sys.__stdout__ = reopened(1, sys.stdout, "w")  # type: ignore[misc]
        while header := requests.readline():
            put(stdin, requests.read(int(header)))
            child = os.fork()
            if child == 0:
                return
            _, status = os.waitpid(child, 0)
            replies.write(reply(status == 0, take(stdout), take(trace_file)))
            replies.flush()
            take(stdin)
    os._exit(0)


def end_quickly(main: ModuleType) -> None:
    """Does the part of CPython's shutdown that a program can notice, which is a small part of its time."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    streams = (sys.stdout, sys.__stdout__)
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    # Files that the program opened are flushed when nothing refers to them any more.
    vars(main).clear()
    gc.collect()
    os._exit(0)


def run() -> None:
    """Compiles the program, makes this process look as if it had been started for it, and serves."""
    del sys.argv[0]
    path = sys.argv[0]
    with open(path, "rb") as file:
        source = file.read()
    tracer, is_reused = None, os.environ.pop("GAVEL_REUSE", None) or not hasattr(os, "fork")
    if os.environ.pop("GAVEL_TRACE", None):
        from warm_tracer import Tracer

        tracer = Tracer(source, path)
    elif is_reused:
        from warm_worker import supervise
    code = tracer.code if tracer else compile(source, path, "exec")
    sys.path[0] = os.path.dirname(path)
    preload(code, sys.path[0])
    main = ModuleType("__main__")
    main.__file__ = path
    # Python would clear this module's names if nothing held on to it.
    sys.modules["warm_runner"], sys.modules["__main__"] = sys.modules["__main__"], main
    trace_file = memory_file()
    # The fork's last collection would otherwise touch, and so copy, every page that it shares.
    if hasattr(gc, "freeze"):
        gc.freeze()
    if is_reused and not tracer:
        supervise(code, path)
    serve(trace_file)
    if tracer:
        atexit.register(lambda: os.write(trace_file, tracer.finish()))
        tracer.start()
    try:
        exec(code, vars(main))  # noqa: S102 (running it is this file's job)
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    if sys.implementation.name == "cpython":
        end_quickly(main)


if __name__ == "__main__":
    run()
