"""Runs a program on a file of input, for a debugger that cannot redirect stdin: with_input.py INPUT SOURCE."""

import os
import runpy
import sys

input_file, source = sys.argv[1:]
os.dup2(os.open(input_file, os.O_RDONLY), 0)
sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115 (it is the program's to read)
sys.argv, sys.path[0] = [source], os.path.dirname(source)
runpy.run_path(source, run_name="__main__")
