"""The standard streams of a served run, which are files in memory, and the reply that is made of them."""

import io
import os
import sys

# `typing` is slow to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO


if sys.platform == "win32":

    def peak_kib() -> int:
        """The judge watches this very process, and ends it at the limit."""
        return 0

else:
    import resource

    # A fork does not count those pages of the interpreter that it leaves untouched, and a cold run does.
    INTERPRETER = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def peak_kib() -> int:
        """The most memory that a run so far can have had resident."""
        peak = max(resource.getrusage(whose).ru_maxrss for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return (INTERPRETER + peak) // (1024 if sys.platform == "darwin" else 1)


def reply(succeeded: bool, output: bytes, trace: bytes = b"") -> bytes:
    """What the judge is sent after a run."""
    status = b"ok" if succeeded else b"error"
    return b"%s %d %d %d\n%s%s" % (status, len(output), len(trace), peak_kib(), output, trace)


def memory_file() -> int:
    """A new, empty file. PyPy and conda's CPython are built without `os.memfd_create`."""
    if sys.platform != "linux":
        import tempfile

        with tempfile.TemporaryFile() as file:
            return os.dup(file.fileno())
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream")
    import ctypes

    return int(ctypes.CDLL(None).memfd_create(b"stream", 0))


def put(file: int, contents: bytes) -> None:
    """Fills an empty file, to be read from its start."""
    os.write(file, contents)
    os.lseek(file, 0, os.SEEK_SET)


def take(file: int) -> bytes:
    """The contents of a file, which is left empty."""
    os.lseek(file, 0, os.SEEK_SET)
    contents = os.read(file, os.fstat(file).st_size)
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
