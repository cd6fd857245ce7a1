"""Compares an output with the answer, in the ways that the format's default validator lacks. Written by Gavel."""

import argparse
import math
import re
import sys
from pathlib import Path

NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
INTEGER = re.compile(rb"[+-]?\d+")


def pieces(text: bytes, mode: str) -> list[bytes]:
    """The words, and whatever else has to match."""
    if mode == "tokens":
        return text.split()
    if mode == "unordered":
        return sorted(b" ".join(line.split()) for line in text.split(b"\n") if line.strip())
    if mode == "linewords":
        text = b"\n".join(b" ".join(line.split()) for line in text.rstrip().split(b"\n"))
    if mode == "wholelines":
        text = b"\n".join(text.replace(b"\r", b"").split(b"\n")[: text.rstrip().count(b"\n") + 1])
    if mode == "lines":
        text = b"\n".join(line.rstrip() for line in text.rstrip().split(b"\n"))
    return re.split(rb"(\s+)", text)


def match(expected: bytes, actual: bytes, options: argparse.Namespace) -> bool:
    if expected == actual or not (options.tolerance and NUMBER.fullmatch(expected) and NUMBER.fullmatch(actual)):
        return expected == actual
    if options.exact_integers and INTEGER.fullmatch(expected) and INTEGER.fullmatch(actual):
        return len(actual) < 4000 and int(expected) == int(actual)
    (absolute, relative), error = options.tolerance, abs(float(expected) - float(actual))
    return math.isfinite(error) and bool(error <= max(absolute, relative * abs(float(expected))) + 1e-15)


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("mode", "input", "output", "answer"):
        parser.add_argument(name)
    parser.add_argument("--ignore-case", action="store_true")
    parser.add_argument("--exact-integers", action="store_true")
    parser.add_argument("--tolerance", type=float, nargs=2)
    options = parser.parse_args()
    texts = [Path(path).read_bytes() for path in (options.answer, options.output)]
    expected, actual = (pieces(text.lower() if options.ignore_case else text, options.mode) for text in texts)
    for own, other in zip(expected + [b"(the end)"], actual + [b"(the end)"]):
        if not match(own, other, options):
            sys.exit(f"expected {own[:60]!r}, got {other[:60]!r}")
    sys.exit(len(expected) != len(actual))


if __name__ == "__main__":
    main()
