"""The one mechanism behind `cerium run`, `pytest --cerium` and `activate()`."""

from __future__ import annotations

import functools
import gc
import importlib
import os
import sys
from pathlib import Path

from cerium.classic.launch import Launch
from cerium.launch_options import LaunchOptions, warn

OLDEST_PYSPARK = (3, 5)
#: Each has an `install`. Some wrap what those before them have patched, and the last copies it all.
PATCHES = (
    "client",
    "exceptions",
    "call_sites",
    "sessions",
    "binding",
    "data_frames",
    "grouped_data",
    "local_data",
    "observations",
    "workers",
    "threads",
    "refusals",
    "delta_tables",
    "old_client",
    "context",
    "identities",
)


def install(options: LaunchOptions) -> None:
    """A later call changes only the options, for the applications that start after it."""
    patch_pyspark()
    Launch.options = options


def install_at_start(options: LaunchOptions) -> None:
    """For a new process. What it imports lives as long as it does, so the collector can skip it."""
    gc.disable()
    try:
        install(options)
        gc.freeze()
    finally:
        gc.enable()


@functools.cache
def patch_pyspark() -> None:
    check_pyspark()
    if remote := os.environ.pop("SPARK_REMOTE", None):
        warn(f"SPARK_REMOTE={remote.partition(';')[0]} has no effect. Sessions run on Cerium.")
    # PySpark's functions and windows read this to choose Connect's side.
    os.environ["SPARK_CONNECT_MODE_ENABLED"] = "1"
    # gRPC would tell of each engine that stops.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    find_home_without_jars()
    for name in PATCHES:
        importlib.import_module(f"cerium.classic.{name}").install()


def find_home_without_jars() -> None:
    """`assertDataFrameEqual` looks for Spark's home, and exits where pyspark-client has none."""
    folder = Path(sys.modules["pyspark"].__path__[0])
    if not (folder / "jars").exists():
        os.environ.setdefault("SPARK_HOME", str(folder))


def check_pyspark() -> None:
    try:
        import pyspark
    except ModuleNotFoundError as error:
        advice = "Install pyspark-client or pyspark there, or set PYSPARK_PYTHON."
        raise ImportError(f"{sys.executable} cannot import PySpark ({error}). {advice}") from None
    from cerium.classic.patching import PYSPARK

    if PYSPARK < OLDEST_PYSPARK:
        raise ImportError(f"Cerium needs PySpark 3.5 or newer, and this is {pyspark.__version__}.")
    from pyspark.sql import SparkSession

    context = getattr(pyspark, "SparkContext", None)
    if getattr(context, "_active_spark_context", None) or SparkSession.getActiveSession():
        raise RuntimeError("A session of Spark is running. Stop it, and then activate Cerium.")
