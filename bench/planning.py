"""Times a query for a few rows of a table with 10,000 files, on Cerium and on Spark.

Both engines choose files only when a query runs, so a time runs from SQL text to rows. It needs
the lakehouse environment, and takes the number of repetitions as its argument.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from pyspark.sql.connect.session import SparkSession

from bench.data import hadoop_catalog, run_sql
from scripts import lakehouse
from scripts.server import serve

COMMITS, DAYS, ROWS_PER_FILE = 10, 1000, 10
ROWS_PER_COMMIT = DAYS * ROWS_PER_FILE
TABLES = {"iceberg": "lake.db.{name}", "delta": "delta.`{folder}/{name}`"}
#: Each takes a number, and leaves at most ten files.
FILTERS = {"partition": "day = {}", "statistics": "id = {} * 77"}


def create_table(table: str, provider: str, folder: Path) -> None:
    script = [f"CREATE TABLE {table} (id BIGINT, day INT) USING {provider} PARTITIONED BY (day)"]
    for first in range(0, COMMITS * ROWS_PER_COMMIT, ROWS_PER_COMMIT):
        rows = f"range({first}, {first + ROWS_PER_COMMIT})"
        script.append(f"INSERT INTO {table} SELECT id, id DIV {ROWS_PER_FILE} % {DAYS} FROM {rows}")
    run_sql(";".join(script), *hadoop_catalog(folder))


def race(sessions: list[SparkSession], table: str, condition: str) -> list[float]:
    """The seconds on each engine. Raises unless they agree."""
    seconds, answers = [], []
    for spark in sessions:
        start = time.perf_counter()
        answers.append(
            spark.sql(f"SELECT count(*), sum(id) FROM {table} WHERE {condition}").collect()
        )
        seconds.append(time.perf_counter() - start)
    if answers[0] != answers[1]:
        raise RuntimeError(f"The engines differ for {condition} over {table}: {answers}")
    return seconds


def report(title: str, cerium: float, spark: float) -> None:
    print(f"{title:32}{cerium * 1000:10.0f}{spark * 1000:10.0f}{cerium / spark:8.2f}", flush=True)


def time_format(
    sessions: list[SparkSession], provider: str, folder: Path, repetitions: int
) -> None:
    """A twin of the table first warms Spark's compiler, and leaves the table's metadata unread."""
    twin, table = (TABLES[provider].format(folder=folder, name=name) for name in ("twin", "timed"))
    create_table(twin, provider, folder)
    create_table(table, provider, folder)
    for number in range(10):
        for condition in FILTERS.values():
            race(sessions, twin, condition.format(number))
    report(f"{provider}, first query", *race(sessions, table, FILTERS["statistics"].format(0)))
    for name, condition in FILTERS.items():
        turns = [race(sessions, table, condition.format(1 + turn)) for turn in range(repetitions)]
        report(f"{provider}, by {name}", *map(statistics.median, zip(*turns, strict=True)))


def main(repetitions: int) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve() as cerium,
        lakehouse.serve_spark_with_formats() as spark,
    ):
        sessions = [SparkSession.builder.remote(server.url).create() for server in (cerium, spark)]
        catalog = {"type": "hadoop", "warehouse": scratch, "cache-enabled": "true"}
        for session in sessions:
            for key, value in lakehouse.catalog_settings("lake", catalog).items():
                session.conf.set(key, value)
        print(f"\n{f'{COMMITS * DAYS:,} files':32}{'Cerium ms':>10}{'Spark ms':>10}{'ratio':>8}")
        for provider in TABLES:
            time_format(sessions, provider, Path(scratch), repetitions)
        for session in sessions:
            session.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]))
