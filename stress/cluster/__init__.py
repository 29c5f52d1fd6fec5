"""The executor that runs on a Dask cluster.

    client                                  each worker
    executor -> courier -> scheduler ->     relay (a Dask task) -> child -> a local pool of one
    packing                                                        mirror

Workers share no files with the client. Sources travel in parcels, named by their content, and
the child lays them out in a mirror of the client's folders. A bench needs signals and forks, which
a Dask task cannot have, so the relay only passes bytes to a child process that stays warm.
"""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from stress.errors import StressError

if TYPE_CHECKING:
    from stress.confirm.bench import Job
    from stress.confirm.executor import Executor


def cluster_executor(address: str, job: Job, local_jobs: int) -> Executor:
    """`local_jobs` has no say: each thread of each worker is one job."""
    if find_spec("distributed") is None:
        raise StressError(
            "--cluster needs Dask. Install stress with its `cluster` extra: "
            "in its folder, run pip install '.[cluster]'"
        )
    from stress.cluster.executor import ClusterExecutor

    return ClusterExecutor(address, job)
