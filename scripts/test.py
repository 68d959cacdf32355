"""Builds and runs the tests."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from scripts.build import build
from scripts.environment import Environment, build_environment
from scripts.paths import LAKEHOUSE_ENVIRONMENT, ROOT, SPARK_ENVIRONMENT

CLIENTS = ROOT / "tests/clients"


def passes(environment: Environment, *command: str | Path) -> bool:
    return (
        subprocess.run(command, cwd=ROOT, env=environment.variables(), check=False).returncode == 0
    )


def ctest(environment: Environment, preset: str) -> bool:
    folder = build(environment, "tests", preset=preset)
    return passes(environment, "ctest", "--test-dir", folder, "--output-on-failure", "--parallel")


def pytest(environment: Environment, *options: str) -> bool:
    return passes(environment, environment.python, "-m", "pytest", *options)


def sanitized_server(environment: Environment) -> bool:
    """The Connect service and the Python operators are tested through a client alone."""
    program = build(environment, "cerium", preset="asan") / "bin/cerium"
    os.environ["ASAN_OPTIONS"] = "allow_user_poisoning=0"  # As in cmake/Layers.cmake.
    return pytest(environment, "tests/connect", f"--program={program}")


def client(environment_file: Path) -> bool:
    """Runs the clients' workload with another release of PySpark."""
    tests = ("tests/connect/test_clients.py", "tests/connect/test_newest_client.py")
    jobs = [
        f"tests/submit/test_jobs.py::test_job_prints_what_it_does_on_spark[{job}]"
        for job in ("bound_columns", "builder", "early_binding", "early_errors", "job_surroundings")
    ]
    return pytest(Environment.create(environment_file), *tests, *jobs)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run test", description=__doc__)
    parser.add_argument(
        "--full",
        action="store_true",
        help="also run the sanitizers, the installation test and the tests against real Spark",
    )
    full = parser.parse_args().full

    environment = build_environment()
    build(environment, "cerium", "tests")
    results = {
        "C++": ctest(environment, "release"),
        "Python": pytest(environment, "--numprocesses=auto", "--dist=loadfile"),
    }
    if full:
        spark = Environment.create(SPARK_ENVIRONMENT)
        results |= {
            "installation": pytest(environment, "-m", "installation"),
            "SQL files on Spark": passes(spark, spark.python, "tests/sql/check_with_spark.py"),
            "client on Spark": pytest(spark, "tests/connect", "-m", "oracle", "--real-spark"),
            "jobs on Spark": pytest(spark, "tests/submit", "-m", "oracle", "--real-spark"),
            **{f"client {file.stem}": client(file) for file in sorted(CLIENTS.glob("*.yml"))},
            "lakehouse": pytest(Environment.create(LAKEHOUSE_ENVIRONMENT), "tests/lakehouse"),
            "fuzzer": passes(spark, spark.python, "-m", "fuzz"),
            "ASan and UBSan": ctest(environment, "asan"),
            "server under ASan": sanitized_server(environment),
            "TSan": ctest(environment, "tsan"),
        }
    failed = [name for name, passed in results.items() if not passed]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
