"""Where things are: the checkout, and the cache that all checkouts share."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cerium"
BENCH_ENVIRONMENT = ROOT / "bench/environment.yml"
LAKEHOUSE_ENVIRONMENT = ROOT / "tests/lakehouse-environment.yml"
PACKAGE_ENVIRONMENT = ROOT / "package/environment.yml"
SPARK_ENVIRONMENT = ROOT / "tests/spark-environment.yml"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from working on `path` meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f"{path.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
