"""Long checks that verdicts and resources hold up. Linux only.

python -m tests.benchmarks.dependability busy    20 runs of correct solutions on busy cores
python -m tests.benchmarks.dependability kills   50 kills at random moments
python -m tests.benchmarks.dependability soak    10 minutes in each language, side by side
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from stress.save import Store

STRESS = str(Path(sys.executable).with_name("stress"))
REFERENCE = Path(__file__).parents[2] / "reference"
LANGUAGES = ("cpp", "java", "py")


@contextmanager
def running(command, folder):
    """Its scratch folder marks every process that descends from it."""
    scratch = Path(tempfile.mkdtemp(dir=folder))
    process = subprocess.Popen(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    try:
        yield process, scratch
    finally:
        process.kill()
        process.wait()


def descendants(scratch):
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            found += [path.parent] * (f"TMPDIR={scratch}".encode() in path.read_bytes())
    return found


def verdicts(process):
    found = json.loads(process.communicate()[0])
    return found.get("cases"), [each["verdict"] for each in found.get("results", [])] or found


def busy(folder):
    spin = "import time\nend = time.time() + 1200\nwhile time.time() < end: pass"
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            stack.enter_context(running([sys.executable, "-c", spin], folder))
        passed = 0
        for number in range(20):
            problem = ("fire", "baby-shark", "baek-chaewon")[number // 3 % 3]
            solution = REFERENCE / problem.replace("-", "_") / f"solver.{LANGUAGES[number % 3]}"
            command = [STRESS, "fuzz", problem, solution, "--time", 10, "--json"]
            with running(command, folder) as (process, _):
                cases, result = verdicts(process)
            passed += result == ["AC"]
            print(problem, solution.name, cases, result, flush=True)
    print(f"{passed} of 20 passed")


def kills(folder):
    wrong = [REFERENCE / "fire/wrong" / name for name in ("border_start.py", "same_minute.cpp")]
    store, moments = Store(folder / "regressions/fire"), random.Random(1)
    saved, survivors = set(), 0
    for number in range(50):
        solutions = [*wrong, REFERENCE / f"fire/solver.{LANGUAGES[number % 3]}"]
        with running([STRESS, "fuzz", "fire", *solutions], folder) as (_, scratch):
            time.sleep(moments.uniform(0.2, 6))
        deadline = time.monotonic() + 5
        while descendants(scratch) and time.monotonic() < deadline:
            time.sleep(0.05)
        survivors += len(descendants(scratch))
        now = {store.load(path).input for path in store.paths()}
        assert now >= saved, "a saved case was lost"
        saved = now
    print(f"50 kills: {len(saved)} saved cases open whole, {survivors} processes survived")


def usage(scratch):
    megabytes = descriptors = 0
    for process in descendants(scratch):
        with suppress(OSError):
            megabytes += (
                int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
            )
            descriptors += len(os.listdir(process / "fd"))
    return megabytes, descriptors, sum(1 + len(files) for _, _, files in os.walk(scratch))


def soak(folder, minutes=10):
    """Large cases come and go, so each minute is summed up by its median."""
    options = ["--time", 60 * minutes + 5, "-j", 1, "--json"]
    with ExitStack() as stack:
        runs = {
            language: stack.enter_context(
                running(
                    [STRESS, "fuzz", "fire", REFERENCE / f"fire/solver.{language}", *options],
                    folder,
                )
            )
            for language in LANGUAGES
        }
        print("minute: (MB, descriptors, temporary files) for", *LANGUAGES)
        started = time.monotonic()
        for minute in range(1, minutes + 1):
            samples = []
            while time.monotonic() < started + 60 * minute:
                time.sleep(3)
                samples.append([usage(scratch) for _, scratch in runs.values()])
            medians = (
                tuple(sorted(column)[len(column) // 2] for column in zip(*each, strict=True))
                for each in zip(*samples, strict=True)
            )
            print(f"{minute}:", *medians, flush=True)
        print(*(verdicts(process) for process, _ in runs.values()))


if __name__ == "__main__":
    checks = {"busy": busy, "kills": kills, "soak": soak}
    if sys.argv[1:] not in ([name] for name in checks):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        checks[sys.argv[1]](Path(temporary))
