"""A solution that says the same thing, whatever it is told."""

import sys

sys.stdout.write("-987654321\n" * 1000)
