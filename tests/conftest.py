"""A Spark Connect server on loopback, and sessions of the stock client on it."""

import gc
import os
import socket
import subprocess
import time
from pathlib import Path

import pytest
from pyspark.sql.connect.session import SparkSession

from scripts.server import serve


def pytest_addoption(parser):
    parser.addoption("--real-spark", action="store_true", help="test Spark in place of Cerium")


@pytest.fixture(scope="session")
def real_spark_url(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
    }
    command = [
        "spark-submit",
        "--master=local[2]",
        "--class=org.apache.spark.sql.connect.service.SparkConnectServer",
        *(f"--conf={key}={value}" for key, value in settings.items()),
        "spark-internal",
    ]
    folder = tmp_path_factory.mktemp("spark")
    variables = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1"}
    with subprocess.Popen(command, cwd=folder, env=variables) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None, "Spark did not start"
                time.sleep(0.5)
            yield f"sc://127.0.0.1:{port}"
        finally:
            process.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
    if request.config.getoption("--real-spark"):
        yield request.getfixturevalue("real_spark_url")
    else:
        warehouse = f"spark.sql.warehouse.dir={tmp_path_factory.mktemp('warehouse')}"
        with serve("--threads", "2", "--conf", warehouse) as server:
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
