"""Starts a Python schema, which holds the program and its edits as data, and runs the one that is asked for."""


def gavel_program(
    source: str, cuts: "tuple[int, ...]", edits: "tuple[tuple[tuple[int, int, str], ...], ...]"
) -> "list[object]":
    """Cuts the switch off the input's end, and compiles the source with that edit. All text is UTF-8 in hex.

    The source is cut between its statements, so that a worker compiles again only the part that is edited.
    """
    # `signal` takes longer to import than most mutants take to run.
    import _signal  # type: ignore[import-not-found]
    import os
    import sys

    size = os.lseek(0, -16, os.SEEK_END)
    edit, millis = map(int, os.read(0, 16).split())
    os.ftruncate(0, size)
    os.lseek(0, 0, os.SEEK_SET)
    text, changes = bytes.fromhex(source), edits[edit]
    for start, end, new in reversed(changes):
        text = text[:start] + bytes.fromhex(new) + text[end:]
    first, last = (changes[0][0], changes[-1][1]) if changes else (0, 0)
    growth = len(text) - len(source) // 2
    bounds = [0, *(cut for cut in cuts if cut < first), *(cut + growth for cut in cuts if cut > last), len(text)]
    parts = [text[bounds[at] : bounds[at + 1]] for at in range(len(bounds) - 1)]

    earlier = vars(sys).setdefault("gavel_compiled", {})
    if len(earlier) > 1000:
        earlier.clear()
    earlier.update({part: compile(part.decode(), __file__, "exec") for part in parts if part not in earlier})

    def stop(_number: int, _frame: object) -> None:
        raise KeyboardInterrupt

    if sys.platform == "win32":
        import _thread
        import atexit

        # There are no timers. A run that does not heed this is ended by the judge.
        running = _thread.allocate_lock()
        running.acquire()
        atexit.register(running.release)
        _signal.signal(_signal.SIGINT, stop)
        _thread.start_new_thread(lambda: running.acquire(timeout=millis / 1000 + 0.02) or _thread.interrupt_main(), ())
    else:
        # The first timer spares the process. The second ends it, for a run that does not heed the first.
        _signal.signal(_signal.SIGVTALRM, stop)
        _signal.setitimer(_signal.ITIMER_VIRTUAL, millis / 1000)
        _signal.setitimer(_signal.ITIMER_PROF, millis / 1000 * 1.2 + 0.01)
    return [earlier[part] for part in parts]
