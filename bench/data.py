"""Generates the benchmarks' data into the cache."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from scripts.build import PROGRAM
from scripts.environment import Environment
from scripts.paths import BENCH_ENVIRONMENT, CACHE, locked

#: TPC-DS's fact tables, and the date that each is partitioned by.
DATE_KEYS = {
    "catalog_returns": "cr_returned_date_sk",
    "catalog_sales": "cs_sold_date_sk",
    "inventory": "inv_date_sk",
    "store_returns": "sr_returned_date_sk",
    "store_sales": "ss_sold_date_sk",
    "web_returns": "wr_returned_date_sk",
    "web_sales": "ws_sold_date_sk",
}


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The folder of this name, which `make` fills on first use."""
    folder = CACHE / "data" / name
    with locked(folder):
        if not folder.exists():
            unfinished = folder.with_name(f"{name}.partial")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            make(unfinished)
            unfinished.rename(folder)
    return folder


def plain_data(suite: str, scale: float) -> Path:
    """A folder with one Parquet file for each table of `tpch` or `tpcds`."""

    def generate(folder: Path) -> None:
        options = (f"--scale-factor={scale}", f"--output-dir={folder}")
        Environment.create(BENCH_ENVIRONMENT).run("tpcgen-cli", suite, "parquet", *options)

    return cached(f"{suite}-sf{scale:g}", generate)


def sql_text(path: Path) -> str:
    """The path as a string of Spark SQL."""
    return "'" + str(path).replace("\\", "\\\\").replace("'", "\\'") + "'"


def partitioned_tpcds_data(scale: float) -> Path:
    """TPC-DS with a folder for each fact table, which Cerium writes in Hive's layout."""

    def partition(folder: Path) -> None:
        for file in plain_data("tpcds", scale).glob("*.parquet"):
            if file.stem not in DATE_KEYS:
                shutil.copy(file, folder)
                continue
            script = f"""
                CREATE TEMPORARY VIEW plain USING parquet OPTIONS (path {sql_text(file)});
                CREATE TABLE fact USING parquet PARTITIONED BY ({DATE_KEYS[file.stem]})
                LOCATION {sql_text(folder / file.stem)} AS SELECT * FROM plain"""
            run_sql(script)

    return cached(f"tpcds-sf{scale:g}-partitioned", partition)


def hadoop_catalog(warehouse: Path) -> list[str]:
    """Cerium's options for an Iceberg catalog named `lake`."""
    key = "--conf=spark.sql.catalog.lake"
    return [
        f"{key}=org.apache.iceberg.spark.SparkCatalog",
        f"{key}.type=hadoop",
        f"{key}.warehouse={warehouse}",
    ]


def run_sql(script: str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as warehouse:
        subprocess.run([PROGRAM, "sql", *options, "-e", script], cwd=warehouse, check=True)
