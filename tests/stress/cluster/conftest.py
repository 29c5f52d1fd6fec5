import subprocess

import pytest

from tests.stress.cluster.local_cluster import LocalCluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two workers that the tests of a module share, and so must leave alive."""
    pytest.importorskip("distributed")
    with LocalCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_workers("one", "two")
        yield cluster


@pytest.fixture
def bare_scheduler(tmp_path_factory):
    pytest.importorskip("distributed")
    with LocalCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def write(tmp_path):
    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write_files


@pytest.fixture
def start(tmp_path, stress_command):
    """Like `cli`, but returns while the command still runs."""
    processes = []

    def start_command(*arguments):
        command = [stress_command, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        processes.append(subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", **pipes))
        return processes[-1]

    yield start_command
    for process in processes:
        process.kill()
        process.communicate()
