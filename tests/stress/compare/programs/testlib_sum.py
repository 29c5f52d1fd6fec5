"""Accepts two numbers that add up to the input, by testlib's convention."""

import sys
from pathlib import Path

total, output, answer = (Path(name).read_text() for name in sys.argv[1:4])
if sum(map(int, answer.split())) != int(total):
    print("FAIL the answer is wrong", file=sys.stderr)
    sys.exit(3)
if len(output.split()) != 2:
    sys.exit(2)
if sum(map(int, output.split())) != int(total):
    print("wrong answer another sum", file=sys.stderr)
    sys.exit(1)
