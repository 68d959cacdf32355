"""Runs Cerium's or Spark's server on a free loopback port, for tests, fuzzing and benchmarks."""

from __future__ import annotations

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from scripts.build import PROGRAM


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[str]


@contextmanager
def serve(*options: str, program: Path = PROGRAM) -> Iterator[Server]:
    command = [str(program), "serve", "--port", "0", *options]
    variables = {"PYSPARK_PYTHON": sys.executable, **os.environ}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            announcement = process.stdout.readline()
            if not announcement:
                raise subprocess.CalledProcessError(process.wait(), command)
            yield Server(announcement.split()[-1], process)
        finally:
            process.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_ports(count: int) -> list[int]:
    with ExitStack() as probes:
        sockets = [
            probes.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def run_peer(
    command: Sequence[str], port: int, variables: dict[str, str] | None = None
) -> Iterator[subprocess.Popen[str]]:
    """Runs another project's server in an empty folder, and waits until it listens."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Path(folder, "log").open("w") as log,
        subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(variables or {})},
            stdout=log,
            stderr=log,
            text=True,
        ) as process,
    ):
        try:
            while not is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command[0]} did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.5)
            yield process
        finally:
            process.terminate()


@contextmanager
def serve_spark(extra_settings: dict[str, str] | None = None) -> Iterator[Server]:
    """Real Spark, from the `spark-submit` on the path."""
    [port] = free_ports(1)
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        **(extra_settings or {}),
    }
    command = [
        "spark-submit",
        "--master=local[2]",
        "--class=org.apache.spark.sql.connect.service.SparkConnectServer",
        *(f"--conf={key}={value}" for key, value in settings.items()),
        "spark-internal",
    ]
    variables = {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    with run_peer(command, port, variables) as process:
        yield Server(f"sc://127.0.0.1:{port}", process)
