"""A Spark Connect server on loopback, and sessions of the stock client on it."""

import gc
from pathlib import Path

import pytest
from pyspark.sql.connect.session import SparkSession

from scripts.build import PROGRAM
from scripts.server import serve, serve_spark


def pytest_addoption(parser):
    parser.addoption("--real-spark", action="store_true", help="test Spark in place of Cerium")
    parser.addoption("--remote", metavar="URL", help="test a server that is already running")
    parser.addoption("--peers", type=Path, help="a JSON file that names running lakehouse peers")
    parser.addoption("--seed", type=int, default=0, help="for the runs that draw their statements")
    parser.addoption("--steps", type=int, default=200, help="the statements in such a run")
    parser.addoption("--program", type=Path, default=PROGRAM, help="the cerium that serves")


@pytest.fixture(scope="session")
def real_spark_url():
    with serve_spark() as server:
        yield server.url


@pytest.fixture(scope="module", autouse=True)
def collect_garbage_between_modules():
    """A PySpark session's finalizer joins the client's thread pool under a lock.

    That deadlocks if the collector runs it within the pool, or within a call to the pool.
    """
    gc.disable()
    yield
    gc.collect()


@pytest.fixture(scope="module")
def url(request, tmp_path_factory):
    if remote := request.config.getoption("--remote"):
        yield remote
    elif request.config.getoption("--real-spark"):
        yield request.getfixturevalue("real_spark_url")
    else:
        warehouse = f"spark.sql.warehouse.dir={tmp_path_factory.mktemp('warehouse')}"
        program = request.config.getoption("--program")
        with serve("--threads", "2", "--conf", warehouse, program=program) as server:
            yield server.url


@pytest.fixture
def new_session(url):
    sessions = []

    def create():
        sessions.append(SparkSession.builder.remote(url).create())
        return sessions[-1]

    yield create
    for session in sessions:
        session.stop()


@pytest.fixture
def spark(new_session):
    return new_session()


@pytest.fixture
def scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Runs a test in an empty folder."""
    monkeypatch.chdir(tmp_path)
