"""Records the lines that a Python program runs and the integers that it compares.

search/guided/trace.rs has the format.
"""

from __future__ import annotations

import ast
import builtins
import dis
import operator
import struct
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

OPERATORS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
LESS, EQUAL, GREATER = 1, 2, 4
LARGEST = 2**63 - 1
MOST_RECORDS = 4096
# A traced line takes many times as long, so a long run is traced only at its beginning.
MOST_EVENTS = 20_000
RECORD = struct.Struct("=4q")


class Comparisons(ast.NodeTransformer):
    """Turns `a < b` into `__compare__(SITE, a, b)`."""

    def __init__(self) -> None:
        self.operators: list[Callable[[Any, Any], Any]] = []

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) > 1 or type(node.ops[0]) not in OPERATORS:
            return node
        arguments = [ast.Constant(len(self.operators)), node.left, node.comparators[0]]
        self.operators.append(getattr(operator, OPERATORS[type(node.ops[0])]))
        return ast.copy_location(ast.Call(ast.Name("__compare__", ast.Load()), arguments, []), node)


class Tracer:
    """The program, compiled for tracing, and what one run of it did."""

    def __init__(self, source: bytes, path: str) -> None:
        comparisons = Comparisons()
        self.code: CodeType = compile(ast.fix_missing_locations(comparisons.visit(ast.parse(source))), path, "exec")
        self.operators = comparisons.operators
        self.entered: set[CodeType] = set()
        self.steps: dict[tuple[int, int], int] = {}
        self.compared: dict[int, list[int]] = {}
        self.line = 0
        self.events_left = MOST_EVENTS

    def start(self) -> None:
        vars(builtins)["__compare__"] = self.compare
        sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code.co_filename != self.code.co_filename:
            return None
        self.entered.add(frame.f_code)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            step = (frame.f_lineno, self.line)
            self.steps[step] = self.steps.get(step, 0) + 1
            self.line = step[0]
            self.events_left -= 1
            if not self.events_left:
                sys.settrace(None)
        return self.on_line

    def compare(self, site: int, a: Any, b: Any) -> Any:
        if type(a) is int and type(b) is int and -LARGEST <= a <= LARGEST and -LARGEST <= b <= LARGEST:
            seen = self.compared.setdefault(site, [0, 0, 0])
            seen[0] |= LESS if a < b else GREATER if a > b else EQUAL
            if a != b and (seen[1] == seen[2] or abs(a - b) < abs(seen[1] - seen[2])):
                seen[1:] = a, b
        return self.operators[site](a, b)

    def finish(self) -> bytes:
        sys.settrace(None)
        records = [] if self.events_left > 0 else [(0, 0, 0, 0)]
        records += [(site, -outcomes, a, b) for site, (outcomes, a, b) in self.compared.items()]
        records += [(line or 0, count, before or 0, 0) for (line, before), count in self.steps.items()]
        for code in self.entered:
            records += [(line, 0, 0, 0) for _, line in dis.findlinestarts(code) if line and line != code.co_firstlineno]
        return b"".join(RECORD.pack(*record) for record in records[:MOST_RECORDS])
