"""The statements of a description, and the command that holds an input to one."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from validator_fields import Reader, Step, counts
from validator_forms import Invalid, check_graph, check_polygon, require
from validator_values import Column, Expr, Members

VALID, INVALID = 42, 43


@dataclass
class Word(Step):
    word: str

    def read(self, reader: Reader) -> None:
        require(reader.token(f"`{self.word}`") == self.word, f"expected `{self.word}`")


class EndLine(Step):
    def read(self, reader: Reader) -> None:
        if not reader.has_ended_line:
            reader.end_line()
        reader.has_ended_line = False


@dataclass
class Require(Step):
    clause: str
    condition: Expr

    def read(self, reader: Reader) -> None:
        if not all(self.condition.elements()):
            raise Invalid(f"`{self.clause}` does not hold")


@dataclass
class Assign(Step):
    column: Column
    value: Expr

    def read(self, reader: Reader) -> None:
        old = self.column.values
        self.put([self.value.at(0)])
        reader.journal.append(lambda: self.put(old))

    def put(self, values: list[int]) -> None:
        self.column.values = values
        self.column.version += 1


@dataclass
class ChangeSet(Step):
    column: Column
    sign: str
    members: Members

    def read(self, reader: Reader) -> None:
        bag, change = self.column.bag, Counter(self.members.all())
        if self.sign == "=":
            change.subtract(bag)
        elif self.sign == "-=":
            require(all(bag[member] >= copies for member, copies in change.items()), "it takes out what is not there")
        times = -1 if self.sign == "-=" else 1
        self.add(change, times)
        reader.journal.append(lambda: self.add(change, -times))

    def add(self, change: Counter[tuple[int, ...]], times: int) -> None:
        for member, copies in change.items():
            self.column.bag[member] += copies * times
            self.column.bag_size += copies * times
            if self.column.bag[member] == 0:
                del self.column.bag[member]
        self.column.version += 1


@dataclass
class Key:
    """Columns that no two rows agree on. `scope` gets a value each time that the rows around them end."""

    scope: Column
    columns: list[Column]
    seen: set[tuple[int, ...]] = field(default_factory=set)

    def note(self, reader: Reader, depth: int) -> None:
        row = [len(self.scope.values)]
        for column in self.columns:
            row += [len(column.array(place)) for place in column.arrays_since(depth)]
            row += column.values[column.marks[depth][0] :]
        if len(row) > 1:
            require(tuple(row) not in self.seen, "this row repeats an earlier one")
            self.seen.add(tuple(row))
            reader.journal.append(lambda: self.seen.remove(tuple(row)))


@dataclass
class Block:
    depth: int
    columns: list[Column]
    keys: list[Key]
    steps: list[Step]

    def read(self, reader: Reader) -> None:
        for column in self.columns:
            column.marks[self.depth] = (len(column.values), len(column.shapes))
            column.version += 1
        for step in self.steps:
            step.read(reader)
        for key in self.keys:
            key.note(reader, self.depth)

    def forget(self) -> None:
        for column in self.columns:
            values, shapes = column.marks[self.depth]
            del column.values[values:], column.shapes[shapes:]
            column.version += 1


@dataclass
class Repeat(Step):
    row_count: Column
    ends: tuple[Expr, Expr]
    body: Block
    until: Sequence[str] = ()
    is_inline: bool = False
    # The two ends of each edge, or the two coordinates of each vertex.
    pairs: Sequence[Column] = ()
    flags: Sequence[str] = ()
    vertices: Expr | None = None
    reach: Sequence[Expr] = ()

    def read(self, reader: Reader) -> None:
        (least, most), done = counts(self.ends, "a repeat"), 0
        while done < least or (done < most and not self.is_over(reader)):
            require(not self.is_at_terminator(reader), "the rows end too soon")
            done += 1
            if isinstance(self.body.steps[0], Count):
                self.body.steps[0].row = done
            self.body.read(reader)
        self.row_count.values.append(done)
        if self.pairs:
            first, second = (column.values[len(column.values) - done :] for column in self.pairs)
            if self.vertices:
                check_graph(self.vertices.at(0), list(zip(first, second)), self.flags, [v.at(0) for v in self.reach])
            else:
                check_polygon(list(zip(first, second)), self.flags)

    def is_over(self, reader: Reader) -> bool:
        if self.until:
            return self.is_at_terminator(reader) or reader.is_at_end()
        return reader.is_at_line_end() if self.is_inline else reader.is_at_end()

    def is_at_terminator(self, reader: Reader) -> bool:
        if not self.until:
            return False
        ahead = reader.text[reader.position : reader.position + len(" ".join(self.until)) + 3].split("\n")[0].split()
        return (ahead[: len(self.until)] if self.is_inline else ahead) == list(self.until)


@dataclass
class Count(Step):
    """The `i` of `repeat N as i`."""

    column: Column
    row: int = 0

    def read(self, reader: Reader) -> None:
        self.column.values.append(self.row)
        self.column.version += 1


@dataclass
class OneOf(Step):
    choice: Column
    alternatives: list[Block]

    def read(self, reader: Reader) -> None:
        start, changes, failures = reader.position, len(reader.journal), []
        for place, block in enumerate(self.alternatives):
            try:
                block.read(reader)
                self.choice.values.append(place)
                return
            except Invalid as failure:
                failure.position = reader.position if failure.position is None else failure.position
                failures.append(failure)
            while len(reader.journal) > changes:
                reader.journal.pop()()
            block.forget()
            reader.position, reader.has_ended_line = start, False
        raise max(failures, key=lambda failure: failure.position or 0)


def objection(text: str, description: Block) -> str | None:
    """Why an input is not valid, if it is not."""
    reader = Reader(text)
    try:
        description.read(reader)
        require(reader.position == len(text), "expected the end of the input")
    except Invalid as failure:
        line = 1 + text.count("\n", 0, max(0, reader.position if failure.position is None else failure.position))
        return f"line {line}: {failure}"
    return None


def main(descriptions: dict[str, Callable[[], Block]]) -> None:
    """`--bounds NAME` picks a description. The one with no name is for all inputs."""
    name = sys.argv[sys.argv.index("--bounds") + 1] if "--bounds" in sys.argv[:-1] else ""
    found = objection(sys.stdin.buffer.read().decode(errors="replace"), descriptions[name]())
    if found:
        print(found, file=sys.stderr)
    sys.exit(INVALID if found else VALID)
