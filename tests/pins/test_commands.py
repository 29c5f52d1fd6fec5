"""What counted commands give.

After a deliberate change to the search, run this with STRESS_REPIN=1.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
GENERATED = "--gen gen.py --ref brute.py"
MEASURED = {"seconds", "worst_seconds", "worst_megabytes"}
SEARCHES = {
    "described": "fuzz total.py brute.py wrong.py --seed 5 --count 600",
    "generated": f"fuzz {GENERATED} right.py wrong.py --seed 5 --count 200",
}


@pytest.fixture
def sums(tmp_path):
    return shutil.copytree(HERE / "programs/sums", tmp_path / "sums")


def check_pin(name, value):
    """A later release may add keys."""
    path = HERE / f"{name}.json"
    if os.environ.get("STRESS_REPIN"):
        path.write_text(json.dumps(value, indent=1) + "\n")
    pinned = json.loads(path.read_text())
    assert only_keys_of(pinned, value) == only_keys_of(pinned, pinned)


def only_keys_of(pinned, value):
    if isinstance(pinned, dict):
        return {key: only_keys_of(pinned[key], value[key]) for key in pinned.keys() - MEASURED}
    if isinstance(pinned, list):
        return [only_keys_of(*pair) for pair in zip(pinned, value, strict=True)]
    return value


@pytest.mark.parametrize("name", SEARCHES)
def test_a_counted_search_gives_the_same_report(sums, cli, name):
    check_pin(name, json.loads(cli(*SEARCHES[name].split(), "--json", cwd=sums).stdout))


@pytest.mark.slow
def test_an_export_has_the_same_manifest(sums, cli):
    cli("export", "total.py", "wrong.py", "--seed", 5, "--max-tests", 12, "--out", "out", cwd=sums)
    (manifest,) = (sums / "out").glob("*.json")
    check_pin("manifest", json.loads(manifest.read_text()))
