"""A property test as its users write it. Usage: EXAMPLES SOLUTION. Prints cases per second."""

import subprocess
import sys
import time

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stress.built_in.reference.fire.reference import fewest_minutes

cases = 0


@st.composite
def mazes(draw):
    R, C = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    cells = draw(st.lists(st.sampled_from(".#F"), min_size=R * C, max_size=R * C))
    cells[draw(st.integers(0, R * C - 1))] = "J"
    return ["".join(cells[r * C : (r + 1) * C]) for r in range(R)]


@settings(
    max_examples=int(sys.argv[1]),
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(mazes())
def agrees(maze):
    global cases
    cases += 1
    text = "\n".join([f"{len(maze)} {len(maze[0])}", *maze, ""])
    output = subprocess.check_output([sys.argv[2]], input=text, text=True)
    assert output.strip() == str(fewest_minutes(maze))


started = time.perf_counter()
agrees()
print(cases / (time.perf_counter() - started))
