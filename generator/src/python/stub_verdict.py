"""How a checker and an interactor end, in testlib's convention."""

import sys
from typing import NoReturn

WRONG_ANSWER, JUDGE_ERROR = 1, 3


def end(code: int, words: str, test: "int | None") -> NoReturn:
    print(words if test is None else f"test {test}: {words}", file=sys.stderr)
    sys.exit(code)


def reason(error: AssertionError) -> str:
    """Its message, or else the assertion itself."""
    from traceback import extract_tb

    return str(error) or f"`{extract_tb(error.__traceback__)[-1].line}` fails"
