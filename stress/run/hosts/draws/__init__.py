"""Inside a generator: randomness that follows our seed, and draws that are noted or planned.

A *draw* is a number in a range, made at a *site*: a place in the program with the calls that led
there. A plan gives each site a queue of numbers of its own, so that a shorter loop does not shift
the draws of the loops after it. A number that no longer fits is moved to the nearest that does,
and an empty queue is filled at random. So whatever the plan, each call returns something that it
could have returned by itself.

A source of numbers that the program seeds makes draws only if that seed varies from run to run. The
toolkit finds out which do, from the seeds that are noted. Any other source is left to itself.

The clock starts at a time that follows the seed. It must be slower than the real one, or it would
trip a guard such as `while len(seen) < n and time() - start < 0.5`. So each of the first 4,096
looks moves it by a microsecond, which makes seeds differ, and each later one by a nanosecond. A
timed loop must still end, so after 0.2 s of work the clock follows the real one at half its speed.

Both blobs are hexadecimal integers with spaces between them, in every language:

    in     the seed; and to record, also:
           the most draws allowed
           the seed that fills empty queues, or -1 for no plan
           how many sites have seeds that vary, or -1 to suppose that all do; then those sites
           for each queue: its site, its length and its numbers
    out    1 if the same numbers were drawn twice, so that the draws are not independent, or 0
           how many seeds were noted; then the site and the value of each
           for each draw: its site, its low and high bounds, and its value
"""

#: Set for a generator, to SEEDED or RECORDED.
DRAWS = "STRESS_DRAWS"
SEEDED, RECORDED = "seeded", "recorded"


def write_numbers(numbers: list[int]) -> bytes:
    return b"%x " * len(numbers) % tuple(numbers)


def read_numbers(blob: bytes) -> list[int]:
    return [int(word, 16) for word in blob.split()]
