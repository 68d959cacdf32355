"""The command line of spark-submit."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from cerium import properties
from cerium.launch_options import SPARK_RELEASES, LaunchOptions, needs_jvm, setting, warn

#: The options that stand for settings, with what each takes.
NAMED_SETTINGS = {
    "--name": ("spark.app.name", "NAME", "By default, the name of the job's file"),
    "--master": ("spark.master", "URL", "local[N] sets the default number of partitions"),
    "--py-files": ("spark.submit.pyFiles", "FILES", "Modules, zips and wheels to import from"),
    "--files": ("spark.files", "FILES", "For SparkFiles.get"),
    "--archives": ("spark.archives", "FILES", "Likewise, once they are unpacked"),
}
CLUSTER_OPTIONS = (
    "--deploy-mode",
    "--queue",
    "--num-executors",
    "--executor-memory",
    "--executor-cores",
    "--total-executor-cores",
    "--driver-memory",
    "--driver-cores",
    "--proxy-user",
    "--principal",
    "--keytab",
    "--remote",
)
CLUSTER_FLAGS = ("--supervise",)
FLAGS = (*CLUSTER_FLAGS, "--load-spark-defaults", "-h", "--help", "-v", "--verbose")
JVM_OPTIONS = (
    "--class",
    "--jars",
    "--packages",
    "--exclude-packages",
    "--repositories",
    "--driver-java-options",
    "--driver-class-path",
    "--driver-library-path",
)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cerium run",
        usage="%(prog)s [OPTIONS] JOB.py [ARGS...]",
        description="Run a PySpark job, as spark-submit does",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("-c", "--conf", metavar="KEY=VALUE", type=setting, action="append", default=[],
        help="A setting, by Spark's name. May be repeated")  # fmt: skip
    add("--properties-file", metavar="FILE", type=read_properties,
        help="A file of settings, in place of Spark's spark-defaults.conf")  # fmt: skip
    add("--load-spark-defaults", action="store_true", help="Read both files")
    add("--spark-defaults", metavar="VERSION", choices=SPARK_RELEASES,
        help="3.5 gives that release's defaults, with ANSI mode off")  # fmt: skip
    add("--threads", metavar="N", type=int, help="By default, one for each core")
    add("--memory", metavar="SIZE", help="Such as 4g. By default, 80%% of the machine's")
    for option, (key, value, description) in NAMED_SETTINGS.items():
        add(option, dest=key, metavar=value, help=description)

    idle = parser.add_argument_group("Options of spark-submit, which have no effect")
    for option in CLUSTER_OPTIONS + JVM_OPTIONS:
        idle.add_argument(option, dest=option, metavar="VALUE")
    for flag in CLUSTER_FLAGS:
        idle.add_argument(flag, dest=flag, action="store_true")
    idle.add_argument("-v", "--verbose", action="store_true")
    return parser


def read_properties(path: str) -> dict[str, str]:
    try:
        return properties.parse(Path(path).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"Cannot read {path}: {error}") from None


def installed_defaults() -> dict[str, str]:
    """Those of the spark-defaults.conf in SPARK_CONF_DIR, or else under SPARK_HOME."""
    home = os.environ.get("SPARK_HOME")
    folder = os.environ.get("SPARK_CONF_DIR") or (home and f"{home}/conf")
    file = f"{folder}/spark-defaults.conf"
    return read_properties(file) if folder and Path(file).is_file() else {}


def split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our options, and the job with all that follows it.

    A value is joined to its option, or argparse would refuse `--driver-java-options -Xss4m`.
    """
    own: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if not argument.startswith("-"):
            return own, [argument, *rest]
        value = None if argument in FLAGS or "=" in argument else next(rest, None)
        own.append(argument if value is None else f"{argument}={value}")
    return own, []


def parse(arguments: list[str]) -> tuple[LaunchOptions, list[str]]:
    """Also gives the job's own command line, and reports the options that have no effect."""
    own, job = split(arguments)
    parser = make_parser()
    given = vars(parser.parse_args(own))
    if not job:
        parser.error("name the job's Python file")
    report_idle(given)
    named = {key: given[key] for key, _, _ in NAMED_SETTINGS.values() if given[key] is not None}
    settings = (given["properties_file"] or {}) | dict(given["conf"]) | named
    if given["properties_file"] is None or given["load_spark_defaults"]:
        try:
            settings = installed_defaults() | settings
        except argparse.ArgumentTypeError as error:
            parser.error(str(error))
    limits = given["threads"], given["memory"]
    return LaunchOptions.of(settings, given["spark_defaults"], *limits), job


def report_idle(given: dict[str, str | None]) -> None:
    cluster = [option for option in CLUSTER_OPTIONS + CLUSTER_FLAGS if given[option]]
    if not (given["spark.master"] or "local").startswith("local"):
        cluster.insert(0, "--master")
    java = [option for option in JVM_OPTIONS if needs_jvm(given[option])]
    for options, reason in (
        (cluster, "Cerium runs on this machine, within --threads and --memory"),
        (java, "Cerium has no JVM for jars and classes"),
    ):
        if options:
            verb = "has" if len(options) == 1 else "have"
            warn(f"{', '.join(options)} {verb} no effect. {reason}.")
