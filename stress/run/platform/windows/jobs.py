"""A process in a Job Object, which holds all its descendants and ends them with us."""

import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil
import win32api
import win32con
import win32job
import win32process

from stress.run.platform.windows import integrity
from stress.run.platform.windows.venvs import past_the_launcher

#: Stops a program that starts itself without end.
MOST_PROCESSES = 512
_LIMITS = win32job.JobObjectExtendedLimitInformation
_TICKS_PER_MICROSECOND = 10


class Job:
    def __init__(
        self, command: Sequence[str], memory: int = 0, confined: bool = False, **options: Any
    ) -> None:
        """`memory` is the bytes that each process may commit, or 0. The options are Popen's."""
        self._job = win32job.CreateJobObject(None, "")
        limits = win32job.QueryInformationJobObject(self._job, _LIMITS)
        limits["ProcessMemoryLimit"] = memory
        limits["BasicLimitInformation"].update(
            ActiveProcessLimit=MOST_PROCESSES,
            LimitFlags=win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | win32job.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | (win32job.JOB_OBJECT_LIMIT_PROCESS_MEMORY if memory else 0),
        )
        win32job.SetInformationJobObject(self._job, _LIMITS, limits)
        # Ctrl-C reaches only the main thread. Before the process is in the job, it would leave the
        # process suspended for ever, with our streams open.
        with ThreadPoolExecutor(1) as starter:
            starter.submit(self._start, command, confined, options).result()

    def _start(self, command: Sequence[str], confined: bool, options: dict[str, Any]) -> None:
        # Suspended, so that it starts no child outside the job. Its own group keeps Ctrl-C away.
        flags = win32con.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        command, options["env"] = past_the_launcher(command, options.get("env"))
        self.process = subprocess.Popen(command, creationflags=flags, **options)
        try:
            self._handle = win32api.OpenProcess(
                win32con.PROCESS_ALL_ACCESS, False, self.process.pid
            )
            win32job.AssignProcessToJobObject(self._job, self._handle)
            if confined:
                integrity.lower_process(self._handle)
            psutil.Process(self.process.pid).resume()
        except BaseException:
            self.process.kill()
            raise

    def usage(self) -> tuple[int, int]:
        """CPU microseconds, with its descendants', and its own peak in kilobytes."""
        own = win32process.GetProcessTimes(self._handle)
        whole = win32job.QueryInformationJobObject(
            self._job, win32job.JobObjectBasicAccountingInformation
        )
        ticks = max(
            own["UserTime"] + own["KernelTime"], whole["TotalUserTime"] + whole["TotalKernelTime"]
        )
        peak = win32process.GetProcessMemoryInfo(self._handle)["PeakWorkingSetSize"]
        return ticks // _TICKS_PER_MICROSECOND, peak // 1024

    def kill(self) -> None:
        win32job.TerminateJobObject(self._job, 1)
        self.process.wait()
