"""The standard streams of a served run, which are files in memory, and the reply that is made of them."""

import io
import os
import resource
import sys

# `typing` is slow to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO


def peak_kib(whose: int) -> int:
    """The most memory that this process, or any one of its children, has had resident."""
    return resource.getrusage(whose).ru_maxrss // (1024 if sys.platform == "darwin" else 1)


# A fork does not count those pages of the interpreter that it leaves untouched, and a cold run does.
INTERPRETER_KIB = peak_kib(resource.RUSAGE_SELF)


def reply(succeeded: bool, output: bytes, trace: bytes = b"") -> bytes:
    """What the judge is sent after a run."""
    peak = INTERPRETER_KIB + max(peak_kib(resource.RUSAGE_SELF), peak_kib(resource.RUSAGE_CHILDREN))
    return b"%s %d %d %d\n%s%s" % (b"ok" if succeeded else b"error", len(output), len(trace), peak, output, trace)


def memory_file() -> int:
    """A new, empty file. PyPy and conda's CPython are built without `os.memfd_create`."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream")
    import ctypes

    return int(ctypes.CDLL(None).memfd_create(b"stream", 0))


def take(file: int) -> bytes:
    """The contents of a file, which is left empty."""
    contents = os.pread(file, os.fstat(file).st_size, 0)
    os.ftruncate(file, 0)
    os.lseek(file, 0, os.SEEK_SET)
    return contents


def reopened(descriptor: int, stream: "TextIO", mode: str) -> "io.TextIOWrapper":
    """A standard stream as it would have been, had its descriptor been a file from the start."""
    raw = io.FileIO(descriptor, mode, closefd=False)
    buffered = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    text = io.TextIOWrapper(buffered, stream.encoding, stream.errors, newline="\n")
    # `open` adds this, and a common template for fast input reads it.
    vars(text)["mode"] = mode
    return text
