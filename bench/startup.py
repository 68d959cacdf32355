"""Times `SELECT 1` from the command line, on Cerium and on Spark."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from scripts.build import PROGRAM
from scripts.environment import Environment
from scripts.paths import SPARK_ENVIRONMENT

QUERY = ("-e", "SELECT 1")
SPARK_OPTIONS = (
    "--master=local[*]",
    "--conf=spark.ui.enabled=false",
    "--conf=spark.driver.host=127.0.0.1",
    "--conf=spark.driver.bindAddress=127.0.0.1",
)


def median_seconds(command: list[str | Path], spark: Environment, repetitions: int) -> float:
    """After a warm-up, which also lets Spark create its metastore."""
    variables = spark.variables() | {"SPARK_LOCAL_IP": "127.0.0.1"}
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(1 + repetitions):
            start = time.perf_counter()
            result = subprocess.run(
                command, cwd=folder, env=variables, capture_output=True, text=True, check=False
            )
            seconds.append(time.perf_counter() - start)
            if "1" not in result.stdout.splitlines():
                raise SystemExit(f"{command[0]} gave no answer:\n{result.stdout}{result.stderr}")
    return statistics.median(seconds[1:])


def run(repetitions: int) -> None:
    spark = Environment.create(SPARK_ENVIRONMENT)
    ours = median_seconds([PROGRAM, "sql", *QUERY], spark, repetitions)
    theirs = median_seconds(["spark-sql", *SPARK_OPTIONS, *QUERY], spark, repetitions)
    print(f"cerium sql {ours:8.3f} s\nspark-sql  {theirs:8.3f} s\nratio      1/{theirs / ours:.0f}")
