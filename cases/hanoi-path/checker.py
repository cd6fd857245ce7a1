"""Accepts every shortest route, as `solver hanoi-path --check` does. An exported package has this one.

Arguments: INPUT OUTPUT ANSWER. The exit code is 0 for a right output, and 1 for a wrong one.
"""

import re
import sys
from pathlib import Path

MOVE = re.compile(rb"([1-9][0-9]?):([ABC])->([ABC])")


def fault(start: bytes, goal: bytes, output: list[bytes], shortest: bytes) -> str | None:
    if output[:1] != [shortest] or len(output) - 1 != int(shortest):
        return f"a shortest route has {int(shortest)} moves"
    position = bytearray(start)
    for number, word in enumerate(output[1:], 1):
        move = MOVE.fullmatch(word)
        if not move:
            return f"move {number} is not written like 1:A->C"
        disk, source, target = int(move[1]) - 1, move[2][0], move[3][0]
        if position.find(source) != disk or target in position[: disk + 1]:
            return f"move {number} is illegal in {position.decode()}"
        position[disk] = target
    return None if position == goal else "the goal is missed"


def main() -> None:
    (_, start, goal), output, answer = (Path(path).read_bytes().split() for path in sys.argv[1:4])
    sys.exit(fault(start, goal, output, answer[0]))


if __name__ == "__main__":
    main()
