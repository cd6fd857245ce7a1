"""What a value, or a set of rows, has to be beyond lying in its range."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cmp_to_key


class Invalid(Exception):
    """The input breaks the description."""

    # Where in the input it was noticed, once that is known.
    position: int | None = None


def require(holds: object, message: str) -> None:
    if not holds:
        raise Invalid(message)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def compare_digits(one: str, other: str) -> int:
    """-1, 0 or 1 for two integers of any length, which Python would take quadratic time to convert."""
    if one.startswith("-") != other.startswith("-"):
        return -1 if one.startswith("-") else 1
    order = sign(len(one) - len(other)) or (one > other) - (one < other)
    return -order if one.startswith("-") else order


def is_prime(number: int) -> bool:
    """The Miller-Rabin test, with bases that leave no composite below 2^64."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if number < 2 or any(number % base == 0 for base in bases):
        return number in bases
    halvings = ((number - 1) & (1 - number)).bit_length() - 1
    for base in bases[:4] if number < 3_215_031_751 else bases:
        power = pow(base, (number - 1) >> halvings, number)
        if power != 1 and all(pow(power, 1 << step, number) != number - 1 for step in range(halvings)):
            return False
    return True


def check_brackets(held: list[int]) -> None:
    """Pair p opens with 2p and closes with 2p + 1."""
    opened = []
    for bracket in held:
        if bracket % 2 == 0:
            opened.append(bracket)
        else:
            require(opened and opened.pop() == bracket - 1, "a bracket closes none of its kind")
    require(not opened, "a bracket is never closed")


def check_parents(parents: list[int], first: int, mark: int | None, is_forest: bool) -> None:
    """With no mark for a root, the first vertex is the root, and is left out."""
    roots = [parent for parent in parents if parent < first]
    require(all(root == mark for root in roots), "a parent is no vertex")
    require(is_forest or len(roots) <= 1, "there is a second root")
    edges = [(child, parent - first) for child, parent in enumerate(parents, mark is None) if parent >= first]
    require(is_acyclic(edges), "a vertex is its own ancestor")


def successors(edges: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    leaving: dict[int, list[int]] = {}
    for start, end in edges:
        leaving.setdefault(start, []).append(end)
    return leaving


def reached(edges: list[tuple[int, int]], start: int, is_directed: bool) -> set[int]:
    leaving = successors(edges if is_directed else edges + [(end, start) for start, end in edges])
    seen, pending = {start}, [start]
    while pending:
        for vertex in leaving.get(pending.pop(), ()):
            if vertex not in seen:
                seen.add(vertex)
                pending.append(vertex)
    return seen


def is_acyclic(edges: list[tuple[int, int]]) -> bool:
    leaving = successors(edges)
    entering = {vertex: len(starts) for vertex, starts in successors((end, start) for start, end in edges).items()}
    free = [vertex for vertex in leaving if vertex not in entering]
    while free:
        for vertex in leaving.get(free.pop(), ()):
            entering[vertex] -= 1
            if entering[vertex] == 0:
                free.append(vertex)
    return not any(entering.values())


def has_no_cycle(edges: list[tuple[int, int]]) -> bool:
    """With directions ignored."""
    above: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in above:
            above[vertex] = above.get(above[vertex], above[vertex])
            vertex = above[vertex]
        return vertex

    for start, end in edges:
        one, other = root(start), root(end)
        if one == other:
            return False
        above[one] = other
    return True


def check_graph(vertices: int, edges: list[tuple[int, int]], flags: Sequence[str], reach: list[int]) -> None:
    first, is_directed = int("base0" not in flags), "directed" in flags
    require(all(first <= vertex < first + vertices for vertex in reach), "`reach` names no vertex")
    if {"simple", "acyclic", "tree"} & set(flags):
        require(all(start != end for start, end in edges), "an edge joins a vertex to itself")
    if "simple" in flags or "distinct" in flags:
        different = {edge if is_directed else (min(edge), max(edge)) for edge in edges}
        require(len(different) == len(edges), "an edge repeats an earlier one")
    if "tree" in flags or "acyclic" in flags:
        is_dag = is_directed and "tree" not in flags
        require(is_acyclic(edges) if is_dag else has_no_cycle(edges), "the edges close a cycle")
    if "tree" in flags and is_directed:
        require(len({end for _, end in edges}) == len(edges), "a vertex has a second parent")
    if "connected" in flags:
        require(len(reached(edges, first, False)) >= vertices, "the graph is not connected")
    if reach:
        seen = reached(edges, reach[0], is_directed)
        require(reach[1] in seen if reach[1:] else len(seen) == vertices, f"no path leads there from {reach[0]}")


def are_joined(cells: list[int], columns: int) -> bool:
    """Whether a way through a grid's odd cells joins all those that are 2 or more."""
    wanted = [place for place, cell in enumerate(cells) if cell >= 2]
    pairs = [(place, place + 1) for place in range(len(cells)) if (place + 1) % columns]
    pairs += [(place, place + columns) for place in range(len(cells) - columns)]
    edges = [(one, other) for one, other in pairs if cells[one] % 2 and cells[other] % 2]
    return not wanted or (cells[wanted[0]] % 2 == 1 and reached(edges, wanted[0], False).issuperset(wanted))


def turn(a: Sequence[int], b: Sequence[int], c: Sequence[int]) -> int:
    return sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))


def check_polygon(points: list[tuple[int, int]], flags: Sequence[str]) -> None:
    require(len(points) >= 3, "a polygon has at least 3 vertices")
    require(len(set(points)) == len(points), "the polygon has a vertex twice")
    corners = list(zip(points[-1:] + points[:-1], points, points[1:] + points[:1]))
    winding = turn(*min(corners, key=lambda corner: corner[1]))
    for a, b, c in corners:
        require("rectilinear" not in flags or a[0] == b[0] or a[1] == b[1], "a side is parallel to neither axis")
        require(turn(a, b, c) or ("collinear" in flags and (a < b) == (b < c)), "a vertex is in line with others")
        require("convex" not in flags or turn(a, b, c) * winding >= 0, "the polygon is not convex")
    require(("clockwise" if winding > 0 else "counterclockwise") not in flags, "the polygon runs the other way")
    check_sides_apart(points)


def check_sides_apart(points: list[tuple[int, int]]) -> None:
    """The sweep of Shamos and Hoey. Side i leads from vertex i to the next."""
    count, message = len(points), "two sides of the polygon meet"
    ends = [sorted(side) for side in zip(points, points[1:] + points[:1])]

    def height(one: int, other: int) -> int:
        (a, b), (c, d) = ends[one], ends[other]
        return -height(other, one) if a < c else turn(c, d, a) or turn(c, d, b)

    def check_pair(place: int) -> None:
        if 0 < place < len(crossed) and abs(crossed[place - 1] - crossed[place]) not in (1, count - 1):
            (a, b), (c, d) = ends[crossed[place - 1]], ends[crossed[place]]
            straddle = turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0
            require(not straddle or max(a, c) > min(b, d), message)

    key = cmp_to_key(height)
    crossed: list[int] = []
    keys = [key(side) for side in crossed]
    for point, vertex in sorted((point, vertex) for vertex, point in enumerate(points)):
        sides = sorted((vertex, (vertex - 1) % count), key=lambda side: ends[side][0])
        for side in sides:
            place = bisect_left(keys, key(side))
            if ends[side][0] == point:
                require(place == len(keys) or keys[place] != key(side), message)
                crossed.insert(place, side)
                keys.insert(place, key(side))
                check_pair(place + 1)
            else:
                require(crossed[place : place + 1] == [side], message)
                del crossed[place], keys[place]
            if ends[side][0] == point or ends[sides[1]][0] != point:
                check_pair(place)
