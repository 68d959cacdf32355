"""Generates the benchmarks' data into the cache."""

from pathlib import Path

from scripts.environment import Environment
from scripts.paths import BENCH_ENVIRONMENT, CACHE, locked


def tpch_data(scale: float) -> Path:
    """A folder with one Parquet file for each table, which is made on first use."""
    folder = CACHE / "data" / f"tpch-sf{scale:g}"
    with locked(folder):
        if not folder.exists():
            unfinished = folder.with_name(f"{folder.name}.partial")
            options = (f"--scale-factor={scale}", f"--output-dir={unfinished}", "--overwrite")
            Environment.create(BENCH_ENVIRONMENT).run("tpchgen-cli", "parquet", *options)
            unfinished.rename(folder)
    return folder
