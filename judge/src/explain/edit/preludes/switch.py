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

    size = os.fstat(0).st_size - 16
    edit, millis = map(int, os.pread(0, 16, size).split())
    os.ftruncate(0, size)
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

    # The first timer spares the process. The second ends it, for a run that does not heed the first.
    _signal.signal(_signal.SIGVTALRM, stop)
    _signal.setitimer(_signal.ITIMER_VIRTUAL, millis / 1000)
    _signal.setitimer(_signal.ITIMER_PROF, millis / 1000 * 1.2 + 0.01)
    return [earlier[part] for part in parts]
