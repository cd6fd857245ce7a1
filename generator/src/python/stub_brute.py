"""Runs a brute force on each test."""

import sys
from typing import Any

from stub_text import Reader, text_of


def main(function: Any, tests: Any) -> None:
    for _, test in tests(Reader(sys.stdin)):
        answer = function(*test)
        if answer is not None:
            print(text_of(answer))
