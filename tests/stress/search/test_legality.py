import json
import shutil
from pathlib import Path

import pytest

SUMS = Path(__file__).parents[2] / "pins/programs/sums"
GENERATED = "--gen gen.py --ref brute.py --seed 5 --count 50"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "legality"),
    [
        ("fuzz total.py --seed 5 --count 50", "described"),
        (f"fuzz {GENERATED}", "generated"),
        (f"fuzz {GENERATED} --validator accepts.py", "validated"),
        ("replay total.py --cases 1.in", "given"),
    ],
)
def test_a_pass_and_a_failure_say_what_makes_their_inputs_legal(tmp_path, cli, command, legality):
    folder = shutil.copytree(SUMS, tmp_path / "sums")
    (folder / "accepts.py").write_text("n = int(input())\nassert len(input().split()) == n > 0\n")
    (folder / "1.in").write_text("2\n1 1\n")
    report = json.loads(cli(*command.split(), "right.py", "wrong.py", "--json", cwd=folder).stdout)
    found = [(each["verdict"], each["legality"]) for each in report["results"]]
    assert found == [("AC", legality), ("WA", legality)]
