"""Inside a traced program: how often each site is reached, and what is compared there.

A *site* is a statement, a block of machine code or a comparison. Both blobs are 64-bit integers:

    in     the most steps allowed; then, for a native program, the address of each site
    out    1 if the run was cut short after those steps, or 0
           for each site: its count, and the two operands that came nearest to each other

Steps are counted, and not timed, so that a trace is the same on any machine.
"""

#: Set for a Python program that is to be traced.
TRACE = "STRESS_TRACE"
NUMBERS_PER_SITE = 3
