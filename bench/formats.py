"""Times TPC-H over Iceberg and Delta tables, beside plain Parquet."""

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

SNAPPY = "TBLPROPERTIES ('write.parquet.compression-codec' = 'snappy')"
#: Each copy's name in queries, the statement that writes it, and the column of its baseline.
#: Iceberg compresses with Zstandard unless it is told otherwise, and the others with Snappy.
COPIES = {
    "Parquet": ("parquet.`{path}`", "INSERT OVERWRITE DIRECTORY '{path}' USING parquet", 0),
    "Delta": ("delta.`{path}`", "CREATE TABLE delta.`{path}` USING delta AS", 1),
    "Iceberg": ("lake.snappy.{table}", f"CREATE TABLE lake.snappy.{{table}} {SNAPPY} AS", 1),
    "Parquet zstd": (
        "parquet.`{path}`",
        "INSERT OVERWRITE DIRECTORY '{path}' USING parquet OPTIONS (compression 'zstd')",
        0,
    ),
    "Iceberg zstd": ("lake.zstd.{table}", "CREATE TABLE lake.zstd.{table} AS", 4),
}


def open_session(url: str, files: list[Path], folder: Path, copy: str | None) -> SparkSession:
    """It has a view of each table in one copy, which it writes, or of the generator's file."""
    spark = SparkSession.builder.remote(url).create()
    for file in files:
        source = f"USING parquet OPTIONS (path {sql_text(file)})"
        if copy:
            name, write, _ = COPIES[copy]
            place = {"path": folder / "copies" / copy / file.stem, "table": file.stem}
            script = f"CREATE TEMPORARY VIEW plain {source}; {write.format(**place)} TABLE plain"
            run_sql(script, *hadoop_catalog(folder))
            source = f"AS SELECT * FROM {name.format(**place)}"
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
    bases = (seconds[base] for *_, base in COPIES.values())
    copies = (
        f"{each:10.3f}{each / base:6.2f}" for each, base in zip(seconds[1:], bases, strict=True)
    )
    return f"{name:8}{seconds[0]:10.3f}{''.join(copies)}"


def run(queries: dict[str, str], data: Path, threads: int, repetitions: int) -> bool:
    """Prints the figures, and returns whether all formats gave the same rows."""
    files = sorted(data.iterdir())
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve("--threads", str(threads), *hadoop_catalog(Path(scratch))) as server,
    ):
        sessions = [
            open_session(server.url, files, Path(scratch), name) for name in (None, *COPIES)
        ]
        print(f"\n{data.name}, threads: {threads}. Seconds, each with a ratio")
        print("Parquet's is to the generated files, and a table's to Parquet with its codec")
        print(f"{'query':8}{'generated':>10}" + "".join(f"{name:>16}" for name in COPIES))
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
