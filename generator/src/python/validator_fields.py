"""Reading an input, down to its spaces, and the fields that its lines are made of."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from validator_forms import Invalid, check_brackets, check_parents, compare_digits, is_prime, require
from validator_values import Column, Expr, Source, compare_words, spelled

TOKEN = re.compile(r"\S+")
NUMBER = re.compile(r"(-?)(0|[1-9][0-9]{0,18})(?:\.([0-9]{1,18}))?")
BIG_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
MOST_VALUES = 30_000_000


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.last_word_end = len(text.rstrip())
        # Whether a grid has just ended its own line.
        self.has_ended_line = False
        # How to take back each change, since an alternative that fails is forgotten.
        self.journal: list[Callable[[], object]] = []

    def is_at_line_start(self) -> bool:
        return self.position == 0 or self.text[self.position - 1] == "\n"

    def is_at_line_end(self) -> bool:
        return self.text[self.position : self.position + 1] in ("\n", "")

    def is_at_end(self) -> bool:
        return self.position >= self.last_word_end

    def token(self, name: str) -> str:
        gap = "" if self.is_at_line_start() else " "
        found = TOKEN.match(self.text, self.position + len(gap))
        if not found or not self.text.startswith(gap, self.position):
            raise Invalid(f"expected {name}" + (", after one space" if gap else ""))
        self.position = found.end()
        return found.group()

    def rest_of_line(self) -> str:
        end = self.text.find("\n", self.position)
        return self.text[self.position : len(self.text) if end < 0 else end]

    def words_with_spaces(self) -> str:
        rest = self.rest_of_line()
        text = rest if self.is_at_line_start() else rest.removeprefix(" ")
        self.position += len(rest) if text else 0
        return text

    def end_line(self) -> None:
        require(self.text.startswith("\n", self.position), "expected the end of the line")
        self.position += 1


class Step:
    """A part of a description."""

    def read(self, reader: Reader) -> None:
        raise NotImplementedError


def counts(ends: tuple[Expr, Expr], name: str) -> tuple[int, int]:
    least, most = max(ends[0].at(0), 0), ends[1].at(0)
    require(least <= min(most, MOST_VALUES), f"{name} has an impossible count")
    return least, most


@dataclass
class Field(Step):
    name: str
    column: Column
    ends: tuple[Expr, Expr]
    dims: Sequence[tuple[Expr, Expr]] = ()
    # The depth of its innermost rows, down which a single value or a whole word may have to be in order.
    rows_depth: int = 0
    alphabet: str = ""
    words: Sequence[str] = ()
    decimals: tuple[int, int] = (0, 0)
    is_distinct: bool = False
    # 1 for sorted, and -1 for decreasing.
    order: int = 0
    word_order: int = 0
    parts: Sequence[tuple[Expr, Expr]] = ()
    is_prime: bool = False
    source: Source | None = None
    parents: tuple[int, int | None, bool] | None = None
    is_brackets: bool = False
    # For each state of an automaton, the state after each letter; then the states that accept.
    pattern: tuple[list[list[int | None]], list[int]] | None = None
    big_ends: tuple[str, str] | None = None

    def read(self, reader: Reader) -> None:
        dims = [(1, 1)] * (3 - len(self.dims)) + [counts(ends, self.name) for ends in self.dims]
        layers, rows = dims[0][0], dims[1][0]
        ends = self.ends[0].at(0), self.ends[1].at(0)
        held: list[int] = []
        for _ in range(layers * rows):
            held += self.read_text(reader, *dims[2]) if self.alphabet else self.read_numbers(reader, *dims[2], ends)
            if len(self.dims) > 1:
                reader.end_line()
        reader.has_ended_line = len(self.dims) > 1
        values = [ord(self.alphabet[place]) for place in held] if self.alphabet else held
        self.check_form(held, values)
        column = self.column
        if self.dims:
            column.shapes.append((len(column.values), layers, rows, dims[2][0] if len(self.dims) > 1 else len(held)))
        column.values += values
        column.version += 1
        if self.order or self.word_order or self.is_distinct:
            self.check_order(held)

    def read_numbers(self, reader: Reader, least: int, most: int, ends: tuple[int, int]) -> list[int]:
        held: list[int] = []
        while len(held) < least or (len(held) < most and not reader.is_at_line_end()):
            token = reader.token(self.name)
            held.append(self.number(token))
            if not ends[0] <= held[-1] <= ends[1]:
                raise Invalid(f"{self.name} is {token}, which is out of its range")
        return held

    def number(self, token: str) -> int:
        if token in self.words:
            return self.words.index(token)
        found = NUMBER.fullmatch(token)
        minus, whole, fraction = found.groups("") if found else ("", "0", "")
        value = int(minus + whole + fraction.ljust(self.decimals[1], "0"))
        is_tidy = self.decimals[0] <= len(fraction) <= self.decimals[1] and (value != 0 or not minus)
        if self.words or not found or not is_tidy:
            raise Invalid(f"{self.name} cannot be written `{token[:40]}`")
        return value

    def read_text(self, reader: Reader, least: int, most: int) -> list[int]:
        if " " in self.alphabet:
            text = reader.words_with_spaces()
        else:
            text = "" if most == 0 or (least == 0 and reader.is_at_line_end()) else reader.token(self.name)
        require(least <= len(text) <= most, f"the length of {self.name} is {len(text)}, which is out of its range")
        held = [self.alphabet.find(letter) for letter in text]
        require(-1 not in held, f"{self.name} has a character that is not in its alphabet")
        return held

    def check_form(self, held: list[int], values: list[int]) -> None:
        holds = True
        if self.parts:
            parts = [(low.at(0), high.at(0)) for low, high in self.parts]
            holds = all(any(low <= value <= high for low, high in parts) for value in held)
        elif self.is_prime:
            holds = all(map(is_prime, held))
        elif self.source:
            members = [tuple(values)] if self.alphabet and self.dims else [(value,) for value in values]
            holds = all(map(self.source.has, members))
        elif self.parents:
            check_parents(held, *self.parents)
        elif self.is_brackets:
            check_brackets(held)
        elif self.pattern:
            state: int | None = 0
            for letter in held:
                state = None if state is None else self.pattern[0][state][letter]
            holds = state in self.pattern[1]
        elif self.big_ends:
            text, (least, most) = spelled(values), self.big_ends
            holds = bool(BIG_INTEGER.fullmatch(text)) and compare_digits(least, text) <= 0 <= compare_digits(most, text)
        if not holds:
            raise Invalid(f"{self.name} has a value that the description does not allow")

    def check_order(self, held: list[int]) -> None:
        column, message = self.column, f"{self.name} is out of order"
        if self.word_order and len(column.arrays_since(self.rows_depth)) > 1:
            order = compare_words(column.array(-1), column.array(-2), self.big_ends is not None)
            require(order * self.word_order >= 0, message)
        if not self.dims:
            last_two = column.values[max(column.marks[self.rows_depth][0], len(column.values) - 2) :]
            held = [self.alphabet.find(chr(code)) for code in last_two] if self.alphabet else last_two
        require(all((held[at] - held[at - 1]) * self.order >= 0 for at in range(1, len(held))), message)
        require(not (self.dims and self.is_distinct) or len(set(held)) == len(held), f"{self.name} has a value twice")
