"""Inside a program: print its stack on standard error when it crashes, and at regular times.

Each stack starts with a line that ends in HEADING, as Python's faulthandler writes it. A line for
each frame follows, with a file and a line number, or for a native program with an address.
"""

#: The microseconds of processor time between two stacks. With 0, only a crash prints one.
INTERVAL = "STRESS_STACKS"
HEADING = "(most recent call first):"
