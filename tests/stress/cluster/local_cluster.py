"""A real Dask scheduler and workers, each in a folder of its own, listening only on loopback.

Dask starts an HTTP server even with no dashboard, and looks for an outside route when it is given
a wildcard address. So every address is spelt out.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class LocalCluster:
    def __init__(self, folder):
        self.folder = folder
        self.workers = {}
        self._processes = []

    def __enter__(self):
        contact = self.folder / "scheduler.json"
        try:
            self.scheduler = self._start(
                "scheduler", ["scheduler", "--port", "0", "--scheduler-file", contact], {}
            )
            wait_until(
                lambda: contact.exists() and contact.read_text().endswith("}"), "a scheduler"
            )
        except BaseException:
            self.__exit__()
            raise
        self.address = json.loads(contact.read_text())["address"]
        return self

    def __exit__(self, *exception):
        for process in reversed(self._processes):
            process.kill()
            process.wait()

    def add_workers(self, *names, threads=1, **environment):
        arguments = ["worker", self.address, "--no-nanny", "--nthreads", threads, "--name"]
        for name in names:
            self.workers[name] = self._start(name, [*arguments, name], environment)
        for name in names:
            log = self.folder / name / "log"
            wait_until(lambda log=log: "Registered to" in log.read_text(), name)

    def cache_of(self, name):
        return self.folder / name / "cache"

    def _start(self, name, arguments, environment):
        home = self.folder / name
        home.mkdir(parents=True)
        own = {"STRESS_CACHE": str(self.cache_of(name)), "TMPDIR": str(home)}
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [Path(sys.executable).with_name("dask"), *map(str, arguments), *LOOPBACK],
                cwd=home,
                env=os.environ | own | environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process
