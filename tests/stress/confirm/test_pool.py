import subprocess
import sys

import pytest

# The signal is sent from inside the fork, which is the earliest that a worker can get one.
SIGNALLED_AT_BIRTH = """
    import os, signal
    from stress.cli.app import main

    def fork(real_fork=os.fork):
        pid = real_fork()
        if pid == 0:
            os.kill(os.getpid(), signal.{name})
        else:
            os.fork = real_fork
        return pid

    os.fork = fork
    main()
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_worker_stopped_at_birth_never_runs_on_as_the_command(sums, write, tmp_path, name):
    script = write("signalled.py", SIGNALLED_AT_BIRTH.format(name=name))
    command = [sys.executable, script, "export", "total.py", "--out", "total.py", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 2
    assert len(done.stdout.splitlines()) == 1
    assert "Add --force" in done.stdout
    assert "interrupted" not in done.stderr
