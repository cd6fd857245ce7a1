"""Serves a Python program: each input goes to a fork of this interpreter, which is already up.

The fork runs the program as `__main__` on real descriptors 0 and 1, then shuts down in the usual
way, so late threads, `atexit`, `open(0)` and `sys.exit` behave as they do in a cold run.
"""

import gc
import io
import os
import sys
from types import CodeType, ModuleType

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


def memory_file() -> int:
    """A new, empty file. PyPy and conda's CPython are built without `os.memfd_create`."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream")
    import ctypes

    return int(ctypes.CDLL(None).memfd_create(b"stream", 0))


def serve() -> None:
    """Answers requests until there are none left. Returns only in a fork that is to run one."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        while header := requests.readline():
            stdin, stdout = memory_file(), memory_file()
            os.pwrite(stdin, requests.read(int(header)), 0)
            child = os.fork()
            if child == 0:
                for target, source in enumerate((stdin, stdout)):
                    os.dup2(source, target)
                    os.close(source)
                return
            _, status = os.waitpid(child, 0)
            output = os.pread(stdout, os.fstat(stdout).st_size, 0)
            replies.write(b"%s %d\n%s" % (b"error" if status else b"ok", len(output), output))
            replies.flush()
            os.close(stdin)
            os.close(stdout)
    os._exit(0)


def reopened(stream: "io.TextIOBase", mode: str) -> "io.TextIOWrapper":
    """A standard stream as it would have been, had its descriptor been a file from the start."""
    raw = io.FileIO(stream.fileno(), mode, closefd=False)
    buffered = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    return io.TextIOWrapper(buffered, stream.encoding, stream.errors, newline="\n")


def prepare() -> "tuple[CodeType, ModuleType]":
    """Compiles the program, and makes this process look as if it had been started for it."""
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    preload(code, sys.path[0])
    module = ModuleType("__main__")
    module.__file__ = path
    return code, module


if __name__ == "__main__":
    program, main = prepare()
    # The fork's last collection would otherwise touch, and so copy, every page that it shares.
    if hasattr(gc, "freeze"):
        gc.freeze()
    serve()
    sys.stdin = sys.__stdin__ = reopened(sys.stdin, "r")  # type: ignore[arg-type,misc]
    sys.stdout = sys.__stdout__ = reopened(sys.stdout, "w")  # type: ignore[arg-type,misc]
    # Python would clear this module's names if nothing held on to it.
    runner, sys.modules["__main__"] = sys.modules["__main__"], main
    exec(program, vars(main))  # noqa: S102 (running it is this file's job)
