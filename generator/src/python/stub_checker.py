"""Runs a checker on each test."""

import sys
from itertools import tee
from typing import Any

from stub_text import Reader
from stub_verdict import JUDGE_ERROR, WRONG_ANSWER, end, reason


def lines_of(path: str) -> list[str]:
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.readlines()


def fork(reader: Reader) -> Reader:
    """Another reader at the same place."""
    reader.lines, lines = tee(reader.lines)
    other = Reader(lines)
    other.left = reader.left.copy()
    return other


def main(function: Any, tests: Any) -> None:
    """The answer is checked first, which also shows where each test's part of it ends."""
    given, output, answer = map(lines_of, sys.argv[1:4])
    out, own = Reader(output), Reader(answer)
    has_answer = bool(own.peek())
    for (number, test), (_, same_test) in zip(tests(Reader(given)), tests(Reader(given))):
        ans = fork(own if has_answer else out)
        own.is_begun = out.is_begun = False
        try:
            if has_answer:
                function(*same_test, own, fork(own))
        except AssertionError as error:
            end(JUDGE_ERROR, f"it rejects the {'answer itself' if own.is_begun else 'input'}: {reason(error)}", number)
        try:
            function(*test, out, ans)
        except AssertionError as error:
            if not out.is_begun:
                end(JUDGE_ERROR, f"it rejects the input: {reason(error)}", number)
            end(WRONG_ANSWER, reason(error), number)
    if own.peek():
        end(JUDGE_ERROR, "it has to read all of `out`, and leaves some of the answer itself unread", None)
    if out.peek():
        end(WRONG_ANSWER, f"the output goes on, with `{out.peek()[:20]}`", None)
