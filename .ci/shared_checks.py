"""Runs, against a server of our own, the checks that a folder beside the checkout holds."""

import sys
import tempfile
from pathlib import Path

from bench.data import partitioned_tpcds_data, plain_data
from scripts.environment import Environment
from scripts.paths import BENCH_ENVIRONMENT
from scripts.server import serve

#: The least percentage of each conformance suite that must pass.
SUITES = {
    "query": 99.8,
    "types": 99.8,
    "functions": 100,
    "examples": 97.5,
    "reports": 100,
    "files": 100,
    "commands": 100,
    "pushdown": 100,
    "delta": 100,
}
DOCTESTS = 92.5
PLANS = """parsed_plan analyzed_plan optimized_plan physical_plan excluded_rules join_strategies
    ensure_requirements exchange_reuse subquery_reuse dynamic_partition_pruning
    runtime_bloom_filter bucketed_join cached_data statistics"""


def main(checks: Path) -> None:
    peers = Environment.create(BENCH_ENVIRONMENT)
    tpc, conformance = checks / "tpc", checks / "conformance"
    benchmarks = [
        ("tpch", plain_data("tpch", 0.1)),
        ("tpcds", plain_data("tpcds", 1)),
        ("tpcds", partitioned_tpcds_data(1)),
    ]
    workers = f"--conf=spark.pyspark.python={peers.python}"
    with (
        tempfile.TemporaryDirectory() as warehouse,
        serve(workers, f"--conf=spark.sql.warehouse.dir={warehouse}") as server,
    ):
        for suite, data in benchmarks:
            inputs = (f"--data={data}", f"--queries={tpc / suite}", "--runs=0")
            peers.run(peers.python, tpc / "compare.py", *inputs, f"--remote=cerium={server.url}")
        remote = f"--remote={server.url}"
        peers.run(peers.python, conformance / "plans.py", remote, *PLANS.split())
        for suite, percent in SUITES.items():
            cases = conformance / "cases" / suite
            peers.run(peers.python, conformance / "check.py", remote, cases, f"--min={percent}")
        peers.run(peers.python, conformance / "doctests.py", remote, f"--min={DOCTESTS}")
        peers.run(peers.python, checks / "jobs/check.py", remote)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
