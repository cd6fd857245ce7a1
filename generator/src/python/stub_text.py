"""What every stub needs: reading words, and writing values."""

import sys
from collections import deque
from collections.abc import Iterable
from typing import Any

Integer = int


class Reader:
    """Reads words, wherever the lines break."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = iter(lines)
        self.left: deque[str] = deque()
        self.is_begun = False

    def peek(self) -> str:
        """The next word, which is not taken. At the end it is empty."""
        self.is_begun = True
        while not self.left and (line := next(self.lines, None)) is not None:
            self.left.extend(line.split())
        return self.left[0] if self.left else ""

    def word(self) -> str:
        assert self.peek(), "it ends too early"
        return self.left.popleft()

    def int(self) -> Integer:
        word = self.word()
        assert word.isascii() and word[word[0] in "+-" :].isdigit(), f"`{word[:20]}` is no integer"
        return Integer(word)

    def ints(self, count: Integer) -> list[Integer]:
        return [self.int() for _ in range(count)]

    def real(self) -> Any:
        """An exact fraction."""
        from fractions import Fraction

        word = self.word()
        try:
            return Fraction(word)
        except (ValueError, ZeroDivisionError):
            raise AssertionError(f"`{word[:20]}` is no number") from None

    def rest(self) -> list[str]:
        """The words that are left on this line."""
        return [self.left.popleft() for _ in range(len(self.left))]

    def line(self) -> list[str]:
        """The same, or else those of the next line that has any."""
        self.peek()
        return self.rest()


def text_of(value: Any) -> str:
    """A list of numbers is one line, and any other list has a line for each part."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Iterable):
        parts = list(value)
        return ("\n" if any(isinstance(part, Iterable) for part in parts) else " ").join(map(text_of, parts))
    return str(int(value)) if value == int(value) else f"{float(value):.15f}"


sys.setrecursionlimit(1_000_000)
if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
