"""Starts a Python schema, which holds the program and its edits as data, and runs the one that is asked for."""


def gavel_program(source: str, edits: "tuple[tuple[tuple[int, int, str], ...], ...]") -> object:
    """Takes the switch off the input, and compiles the source with that edit. All text is UTF-8 in hex."""
    import os

    # `signal` takes longer to import than most mutants take to run.
    import _signal  # type: ignore[import-not-found]

    edit, millis = map(int, os.read(0, 16).split())
    text = bytes.fromhex(source)
    for start, end, new in reversed(edits[edit]):
        text = text[:start] + bytes.fromhex(new) + text[end:]
    code = compile(text.decode(), __file__, "exec")
    _signal.setitimer(_signal.ITIMER_PROF, millis / 1000)
    return code
