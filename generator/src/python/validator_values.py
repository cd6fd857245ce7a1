"""The values of an input so far, and the expressions over them."""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from validator_forms import Invalid, are_joined, compare_digits, require


class Column:
    """All that one name has held. A character is held as its code, a word as its place, and a real in its last digits."""

    def __init__(self) -> None:
        self.values: list[int] = []
        # For each array, where it starts and the lengths of its three dimensions.
        self.shapes: list[tuple[int, int, int, int]] = []
        # How many values and arrays it held when the open block at each depth began.
        self.marks = [(0, 0)] * 16
        # It goes up with each change, so that what was worked out from the column can be kept until then.
        self.version = 0
        self.bag: Counter[tuple[int, ...]] = Counter()
        self.bag_size = 0

    def latest(self) -> list[int]:
        return self.values[self.shapes[-1][0] if self.shapes else -1 :]

    def array(self, place: int) -> list[int]:
        start, layers, rows, length = self.shapes[place]
        return self.values[start : start + layers * rows * length]

    def arrays_since(self, depth: int) -> range:
        return range(self.marks[depth][1], len(self.shapes))


class Expr:
    """One number, or a collection. Operators work on each element."""

    def length(self) -> int | None:
        return None

    def at(self, index: int) -> int:
        raise NotImplementedError

    def elements(self) -> list[int]:
        length = self.length()
        return [self.at(index) for index in range(1 if length is None else length)]


@dataclass
class Int(Expr):
    value: int

    def at(self, index: int) -> int:
        return self.value


@dataclass
class Scalar(Expr):
    column: Column

    def at(self, index: int) -> int:
        require(self.column.values, "a name has no value here")
        return self.column.values[-1]


@dataclass
class Size(Expr):
    column: Column

    def at(self, index: int) -> int:
        return self.column.bag_size


@dataclass
class Array(Expr):
    column: Column

    def length(self) -> int:
        return len(self.column.values) - self.column.shapes[-1][0] if self.column.shapes else 0

    def at(self, index: int) -> int:
        return self.column.values[self.column.shapes[-1][0] + index]


@dataclass
class Values(Expr):
    """A name from outside its rows. It has several columns where alternatives share it."""

    columns: list[Column]
    depth: int

    def length(self) -> int:
        return sum(len(column.values) - column.marks[self.depth][0] for column in self.columns)

    def at(self, index: int) -> int:
        for column in self.columns:
            index += column.marks[self.depth][0]
            if index < len(column.values):
                return column.values[index]
            index -= len(column.values)
        raise Invalid("an index is out of range")


@dataclass
class Lengths(Expr):
    """The length of each array of a name."""

    columns: list[Column]
    depth: int

    def length(self) -> int:
        return sum(len(column.arrays_since(self.depth)) for column in self.columns)

    def find(self, index: int) -> tuple[Column, int]:
        for column in self.columns:
            places = column.arrays_since(self.depth)
            if 0 <= index < len(places):
                return column, places[index]
            index -= len(places)
        raise Invalid("an index is out of range")

    def at(self, index: int) -> int:
        column, place = self.find(index)
        return math.prod(column.shapes[place][1:])


@dataclass
class Row(Expr):
    arrays: Lengths
    index: Expr

    def length(self) -> int:
        return self.arrays.at(self.index.at(0) - 1)

    def at(self, index: int) -> int:
        column, place = self.arrays.find(self.index.at(0) - 1)
        return column.values[column.shapes[place][0] + index]


@dataclass
class Text(Expr):
    text: str

    def length(self) -> int:
        return len(self.text)

    def at(self, index: int) -> int:
        return ord(self.text[index])


@dataclass
class Element(Expr):
    of: Expr
    indices: list[Expr]

    def at(self, index: int) -> int:
        shapes = self.of.column.shapes if isinstance(self.of, Array) else [(0, 1, 1, self.of.length() or 0)]
        require(shapes, "a name has no value here")
        place = 0
        for own, length in zip(self.indices, shapes[-1][-len(self.indices) :]):
            number = own.at(0)
            require(1 <= number <= length, "an index is out of range")
            place = place * length + number - 1
        return self.of.at(place)


def spelled(codes: Sequence[int]) -> str:
    return "".join(map(chr, codes))


def compare_words(one: list[int], other: list[int], are_numbers: bool) -> int:
    return compare_digits(spelled(one), spelled(other)) if are_numbers else (one > other) - (one < other)


@dataclass
class Order(Expr):
    left: Expr
    right: Expr
    are_numbers: bool

    def at(self, index: int) -> int:
        return compare_words(self.left.elements(), self.right.elements(), self.are_numbers)


@dataclass
class Abs(Expr):
    of: Expr

    def length(self) -> int | None:
        return self.of.length()

    def at(self, index: int) -> int:
        return abs(self.of.at(index))


def power(base: int, exponent: int) -> int:
    """Past 128 bits, only the sign counts."""
    require(exponent >= 0, "a power is negative")
    return int(base ** min(exponent, 128 + exponent % 2))


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "^": power,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Binary(Expr):
    left: Expr
    sign: str
    right: Expr

    def length(self) -> int | None:
        left, right = self.left.length(), self.right.length()
        require(left is None or right is None or left == right, "two collections differ in length")
        return right if left is None else left

    def at(self, index: int) -> int:
        left = self.left.at(index)
        if self.sign == "and":
            return left != 0 and self.right.at(index) != 0
        if self.sign == "or":
            return left != 0 or self.right.at(index) != 0
        try:
            return OPERATORS[self.sign](left, self.right.at(index))
        except ZeroDivisionError:
            raise Invalid("it leads to a division by zero") from None


@dataclass
class Kept:
    """A result that holds until one of the columns changes."""

    columns: list[Column]
    versions: list[int] | None = None
    result: Any = None

    def get(self, work_out: Callable[[], Any]) -> Any:
        versions = [column.version for column in self.columns]
        if versions != self.versions:
            self.result, self.versions = work_out(), versions
        return self.result


@dataclass
class Fold(Expr):
    name: str
    of: Expr
    kept: Kept
    grid: Column | None = None

    def at(self, index: int) -> int:
        return int(self.kept.get(self.work_out))

    def work_out(self) -> int:
        if self.name == "len":
            length = self.of.length()
            return 1 if length is None else length
        values = self.of.elements()
        if self.grid:
            return not values or are_joined(values, self.grid.shapes[-1][3])
        if self.name in ("distinct", "sorted"):
            return values == sorted(values) if self.name == "sorted" else len(set(values)) == len(values)
        if self.name in ("sum", "gcd"):
            return sum(values) if self.name == "sum" else math.gcd(*values)
        require(values, "it takes the least or greatest of no values")
        return min(values) if self.name == "min" else max(values)


@dataclass
class Members:
    """Some numbers or words. Each is a tuple, so that a set can hold either."""

    numbers: Expr | None = None
    ranges: Sequence[tuple[Expr, Expr]] = ()
    word: Expr | None = None
    words: Lengths | None = None

    def all(self) -> list[tuple[int, ...]]:
        if self.word:
            return [tuple(self.word.elements())]
        if self.words:
            places = map(self.words.find, range(self.words.length()))
            return [tuple(column.array(place)) for column, place in places]
        numbers = self.numbers.elements() if self.numbers else []
        numbers += [number for low, high in self.ranges for number in range(low.at(0), high.at(0) + 1)]
        return [(number,) for number in numbers]


@dataclass
class Source:
    """What `from` picks from and `in` looks in: earlier values, or else the set that its one column holds."""

    kept: Kept
    members: Members | None = None

    def has(self, member: tuple[int, ...]) -> bool:
        members = self.members
        if members is None:
            return self.kept.columns[0].bag[member] > 0
        return member in self.kept.get(lambda: set(members.all()))


@dataclass
class In(Expr):
    item: Expr
    source: Source

    def length(self) -> int | None:
        return self.item.length()

    def at(self, index: int) -> int:
        return self.source.has((self.item.at(index),))


@dataclass
class WordIn(Expr):
    word: Expr
    source: Source

    def at(self, index: int) -> int:
        return self.source.has(tuple(self.word.elements()))
