"""Checks TPC-H's answers at a small scale, with the compare.py and the queries in a folder."""

import sys
from pathlib import Path

from bench.data import tpch_data
from scripts.environment import Environment
from scripts.paths import BENCH_ENVIRONMENT
from scripts.server import serve

SCALE = 0.1


def main(checks: Path) -> None:
    peers = Environment.create(BENCH_ENVIRONMENT)
    inputs = (f"--data={tpch_data(SCALE)}", f"--queries={checks / 'tpch'}")
    with serve() as server:
        remote = f"--remote=cerium={server.url}"
        peers.run(peers.python, checks / "compare.py", *inputs, remote, "--runs=0")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
