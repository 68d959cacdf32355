"""Cerium and DuckDB behind one interface. Each has a process of its own, to measure its memory."""

import multiprocessing
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa
from pyspark.sql.connect.session import SparkSession

from bench.data import sql_text
from scripts.build import PROGRAM
from scripts.server import serve

type Timed = tuple[float, pa.Table]


@dataclass(frozen=True)
class Engine:
    version: str
    pid: int
    #: Gives the seconds from SQL text to Arrow table, as the engine's client sees them.
    run: Callable[[str], Timed]

    def peak_memory(self) -> int:
        """The most bytes that the process has had resident."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def timed(query: Callable[[], pa.Table]) -> Timed:
    start = time.perf_counter()
    table = query()
    return time.perf_counter() - start, table


@contextmanager
def open_cerium(tables: list[Path], threads: int) -> Iterator[Engine]:
    version = subprocess.check_output([PROGRAM, "--version"], text=True).strip()
    with serve("--threads", str(threads)) as server:
        spark = SparkSession.builder.remote(server.url).create()
        for table in tables:
            source = f"USING parquet OPTIONS (path {sql_text(table)})"
            spark.sql(f"CREATE TEMPORARY VIEW {table.stem} {source}")
        yield Engine(
            version, server.process.pid, lambda sql: timed(lambda: spark.sql(sql).toArrow())
        )
        spark.stop()


def start_duckdb(tables: list[Path], threads: int) -> int:
    settings = {"autoinstall_known_extensions": False, "threads": threads}
    duckdb.set_default_connection(duckdb.connect(config=settings))
    duckdb.execute("SET enable_progress_bar = false")
    duckdb.execute("SET parquet_metadata_cache = true")  # Cerium keeps footers too.
    duckdb.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'")
    # Spark's concat gives NULL if any argument is NULL.
    duckdb.execute("CREATE MACRO concat(x, y) AS x || y, (x, y, z) AS x || y || z")
    for table in tables:
        files = table / "*" / "*.parquet" if table.is_dir() else table
        duckdb.read_parquet(str(files)).create_view(table.stem)
    return os.getpid()


def run_duckdb(sql: str) -> Timed:
    """DuckDB quotes names in its own way, and reserves two that TPC-DS uses as bare aliases."""
    sql = re.sub(r"(?<=\) )(at|returns)\b", r"`\1`", sql).replace("`", '"')
    return timed(lambda: duckdb.sql(sql).to_arrow_table())


@contextmanager
def open_duckdb(tables: list[Path], threads: int) -> Iterator[Engine]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        yield Engine(
            f"DuckDB {duckdb.__version__}",
            process.submit(start_duckdb, tables, threads).result(),
            lambda sql: process.submit(run_duckdb, sql).result(),
        )
