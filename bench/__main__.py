"""Times Cerium beside its peers."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from scripts.environment import Environment
from scripts.paths import LAKEHOUSE_ENVIRONMENT, ROOT


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    add = parser.add_argument
    suites = [
        "tpch",
        "tpcds",
        "dataframes",
        "formats",
        "planning",
        "functions",
        "files",
        "jobs",
        "startup",
    ]
    add("suite", nargs="?", choices=suites, default="tpch")
    add("--queries", type=Path, metavar="FOLDER", help="holds the queries, as .sql files")
    add("--only", nargs="+", metavar="QUERY", help="the queries to run: q01 q06, upper md5, or csv")
    add("--scale", type=float, default=1, help="the scale factor (default: 1)")
    add("--partitioned", action="store_true", help="partition TPC-DS's fact tables by date")
    add("--threads", type=positive, nargs="+", metavar="N", default=[os.process_cpu_count()],
        help="one or more thread counts (default: all cores)")  # fmt: skip
    add("--repetitions", type=positive, default=3, help="timed runs after a warm-up (default: 3)")
    arguments = parser.parse_args()
    if arguments.partitioned and arguments.suite != "tpcds":
        parser.error("--partitioned is for tpcds")
    if arguments.suite in ("tpch", "tpcds", "dataframes", "formats"):
        if arguments.queries is None:
            parser.error("name the folder of queries with --queries: the generator makes only data")
        found = {file.stem: file for file in sorted(arguments.queries.glob("*.sql"))}
        names = arguments.only or list(found)
        if missing := sorted(set(names or ["*"]) - found.keys()):
            parser.error(f"{arguments.queries} has no {missing[0]}.sql")
        arguments.queries = {name: found[name].read_text() for name in names}
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if arguments.suite == "startup":
        from bench import startup

        startup.run(arguments.repetitions)
        return 0
    if arguments.suite == "jobs":
        from bench import classic_jobs

        classic_jobs.run(arguments.only, arguments.repetitions)
        return 0
    if arguments.suite == "planning":
        peers = Environment.create(LAKEHOUSE_ENVIRONMENT)
        command = [str(peers.python), "-m", "bench.planning", str(arguments.repetitions)]
        return subprocess.run(command, cwd=ROOT, env=peers.variables(), check=False).returncode
    if arguments.suite == "formats":
        from bench import data, formats

        folder = data.plain_data("tpch", arguments.scale)
        runs = [
            formats.run(arguments.queries, folder, threads, arguments.repetitions)
            for threads in arguments.threads
        ]
        return 0 if all(runs) else 1
    if arguments.suite == "dataframes":
        from bench import data, dataframes

        folder = data.plain_data("tpch", arguments.scale)
        return 0 if dataframes.run(arguments.queries, folder, arguments.repetitions) else 1

    upgrade = ["install", "--quiet", "--upgrade", "--root-user-action=ignore", "duckdb"]
    subprocess.run([sys.executable, "-m", "pip", *upgrade], stdout=sys.stderr, check=True)
    from bench import data, files, functions, tpc  # Only now, since they load DuckDB.

    if suite := {"functions": functions, "files": files}.get(arguments.suite):
        return 0 if suite.run(arguments.only, arguments.threads, arguments.repetitions) else 1

    folder = (
        data.partitioned_tpcds_data(arguments.scale)
        if arguments.partitioned
        else data.plain_data(arguments.suite, arguments.scale)
    )
    right = tpc.run(arguments.queries, folder, arguments.threads, arguments.repetitions)
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main())
