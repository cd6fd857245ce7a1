"""Runs an interactor on each test."""

import sys
from typing import Any

from stub_text import Reader, text_of
from stub_verdict import WRONG_ANSWER, end, reason


class Program(Reader):
    """Reads what the program says, and talks to it."""

    queries = 0

    def tell(self, *values: Any) -> None:
        print(*map(text_of, values), flush=True)

    def reply(self, *values: Any) -> None:
        self.queries += 1
        self.tell(*values)


def main(function: Any, tests: Any) -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        hidden = list(tests(Reader(file)))
    out, most = Program(sys.stdin), 0
    if not hidden or hidden[0][0] is not None:
        out.tell(len(hidden))
    for number, test in hidden:
        out.queries = 0
        try:
            function(*test, out)
        except AssertionError as error:
            end(WRONG_ANSWER, f"{reason(error)} (queries: {out.queries})", number)
        most = max(most, out.queries)
    end(0, f"most queries in a test: {most}", None)
