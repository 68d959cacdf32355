"""Times TPC-H over Iceberg and Delta tables, beside the Parquet files that they were made from."""

import functools
import statistics
import tempfile
from pathlib import Path

import pyarrow as pa
from pyspark.sql.connect.session import SparkSession

from bench.answers import difference
from bench.data import hadoop_catalog, run_sql, sql_text
from bench.dataframes import unordered
from bench.engines import timed
from scripts.server import serve

#: Each table's name and clauses. The generator and Delta compress with Snappy, and Iceberg with
#: Zstandard unless it is told otherwise.
FORMATS = {
    "Delta": ("delta.`{folder}/delta/{table}`", "USING delta"),
    "Iceberg": (
        "lake.snappy.{table}",
        "TBLPROPERTIES ('write.parquet.compression-codec' = 'snappy')",
    ),
    "with zstd": ("lake.zstd.{table}", ""),
}


def open_session(url: str, files: list[Path], folder: Path, name: str | None) -> SparkSession:
    """It has a view of each table in one format, or with none, of its Parquet file."""
    spark = SparkSession.builder.remote(url).create()
    for file in files:
        source = f"USING parquet OPTIONS (path {sql_text(file)})"
        if name:
            table, clauses = FORMATS[name]
            table = table.format(folder=folder, table=file.stem)
            copy = f"CREATE TABLE {table} {clauses} AS SELECT * FROM plain"
            run_sql(f"CREATE TEMPORARY VIEW plain {source}; {copy}", *hadoop_catalog(folder))
            source = f"AS SELECT * FROM {table}"
        spark.sql(f"CREATE TEMPORARY VIEW {file.stem} {source}")
    return spark


def rows_of(spark: SparkSession, sql: str) -> pa.Table:
    return spark.sql(sql).toArrow()


def measure(sessions: list[SparkSession], sql: str, repetitions: int) -> tuple[list[float], str]:
    """The medians after a warm-up, and the first difference from the first session's rows."""
    queries = [functools.partial(rows_of, spark, sql) for spark in sessions]
    expected, *answers = (unordered(query()) for query in queries)
    problems = (difference(answer, expected) for answer in answers)
    turns = [[timed(query)[0] for query in queries] for _ in range(repetitions)]
    medians = [statistics.median(times) for times in zip(*turns, strict=True)]
    return medians, next(filter(None, problems), "")


def line(name: str, seconds: list[float]) -> str:
    plain, *others = seconds
    return f"{name:8}{plain:10.3f}" + "".join(f"{each:10.3f}{each / plain:6.2f}" for each in others)


def run(queries: dict[str, str], data: Path, threads: int, repetitions: int) -> bool:
    """Prints the figures, and returns whether all formats gave the same rows."""
    files = sorted(data.iterdir())
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve("--threads", str(threads), *hadoop_catalog(Path(scratch))) as server,
    ):
        sessions = [
            open_session(server.url, files, Path(scratch), name) for name in (None, *FORMATS)
        ]
        print(f"\n{data.name}, threads: {threads}. Seconds, and their ratio to Parquet's")
        print(f"{'query':8}{'Parquet':>10}" + "".join(f"{name:>16}" for name in FORMATS))
        totals, right = [0.0] * len(sessions), True
        for name, sql in queries.items():
            medians, problem = measure(sessions, sql, repetitions)
            totals = [total + each for total, each in zip(totals, medians, strict=True)]
            right &= not problem
            print(line(name, medians) + (f"  WRONG: {problem}" if problem else ""), flush=True)
        print(line("total", totals))
        for spark in sessions:
            spark.stop()
    return right
