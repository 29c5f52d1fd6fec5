"""A solution that says the same thing, whatever it is told."""

import sys

sys.stdout.write("garbage\n" * 1000)
