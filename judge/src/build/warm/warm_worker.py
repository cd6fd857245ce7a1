"""Runs a Python program on one input after another in the same fork, with new globals each time.

That is ten times as quick as a fork for each, and less faithful: what a run does to a standard module stays.
It serves to sift many mutants, and to attack the few that are kept; on Windows it serves for all.
A failure is confirmed in a new process.
"""

# `signal` takes longer to import than most runs take.
import _signal  # type: ignore[import-not-found]
import atexit
import gc
import io
import os
import sys
from types import CodeType, ModuleType

from warm_streams import memory_file, put, reopened, reply, take

# A worker that ends with any other status has died in a run, and owes its reply.
RETIRED, FINISHED = 97, 98


def supervise(code: CodeType, path: str) -> None:
    """Keeps one worker going until there are no requests left. It never returns."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        worker = Worker(code, path)
        while True:
            child = os.fork() if hasattr(os, "fork") else 0
            if child == 0:
                worker.serve(requests, replies)
            _, status = os.waitpid(child, 0)
            if status == FINISHED << 8:
                os._exit(0)
            if status != RETIRED << 8:
                worker.reply(replies, status == 0)


class Worker:
    """The program, and the state in which each of its runs starts."""

    def __init__(self, code: CodeType, path: str) -> None:
        self.code, self.path = code, path
        self.input, self.output = memory_file(), memory_file()
        self.streams = (sys.stdin, sys.stdout, sys.stderr)
        self.depth = sys.getrecursionlimit()

    def serve(self, requests: "io.BufferedReader", replies: "io.BufferedWriter") -> None:
        """Only one request is ever under way, so none is lost in the buffer of a worker that dies."""
        while header := requests.readline():
            put(self.input, requests.read(int(header)))
            modules = len(sys.modules)
            self.reply(replies, self.succeeds())
            self.forget(list(sys.modules)[modules:] if len(sys.modules) > modules else [])
            if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
                os._exit(RETIRED)
        os._exit(FINISHED)

    def reply(self, replies: "io.BufferedWriter", succeeded: bool) -> None:
        output = take(self.output)
        take(self.input)
        replies.write(reply(succeeded, output))
        replies.flush()

    def forget(self, imported: "list[str]") -> None:
        """The program's own modules may have state, so the next run imports them anew."""
        folder = os.path.dirname(self.path) + os.sep
        for name in imported:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(folder):
                del sys.modules[name]

    def succeeds(self) -> bool:
        os.dup2(self.input, 0)
        os.dup2(self.output, 1)
        stdin, stdout, sys.stderr = self.streams
        sys.stdin = sys.__stdin__ = reopened(0, stdin, "r")  # type: ignore[misc]
        sys.stdout = sys.__stdout__ = reopened(1, stdout, "w")  # type: ignore[misc]
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.path
        try:
            exec(self.code, vars(main))  # noqa: S102 (running it is this file's job)
            succeeded = True
        except SystemExit as ending:
            succeeded = ending.code in (None, 0)
        except BaseException:  # noqa: BLE001 (whatever the program raises is its failure)
            succeeded = False
        self.finish(main)
        return succeeded

    def finish(self, main: ModuleType) -> None:
        """Does what the end of a process would."""
        sys.setrecursionlimit(self.depth)
        for thread in sys.modules["threading"].enumerate()[1:] if "threading" in sys.modules else ():
            if not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        for timer in (_signal.ITIMER_VIRTUAL, _signal.ITIMER_PROF) if hasattr(_signal, "setitimer") else ():
            _signal.setitimer(timer, 0)
        for stream in (sys.stdout, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        # The program's own files are flushed and closed now, and not in the middle of the next run.
        sys.stdin, sys.stdout, _ = self.streams
        vars(main).clear()
        gc.enable()
        gc.collect()
