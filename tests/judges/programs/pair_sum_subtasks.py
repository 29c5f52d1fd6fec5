"""The same problem in two subtasks, of which one wrong solution earns the first."""

from dataclasses import replace

from pair_sum import PROBLEM as WHOLE

from stress import Subtask

PROBLEM = replace(
    WHOLE,
    name="pair-sum-subtasks",
    solvers=["first_pair.py"],
    wrong={"same_twice.py": "WA", "first_hundred.py": "WA"},
    subtasks=[Subtask("short", 30, {"N": 10}), Subtask("any length", 70)],
)
