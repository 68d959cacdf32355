"""The settings that a context starts with, before those of the job's own code."""

from __future__ import annotations

import os
import shlex
from typing import ClassVar

from cerium.launch_options import LaunchOptions, needs_jvm, warn

DEFAULTS = {"spark.app.name": "pyspark-shell", "spark.master": "local[*]"}
JVM_SETTINGS = ("spark.jars", "spark.jars.packages", "spark.sql.extensions", "spark.plugins")


class Launch:
    options: ClassVar[LaunchOptions] = LaunchOptions()
    #: Those that the job has set, as it would on the JVM. They outlast a context.
    system_properties: ClassVar[dict[str, str]] = {}


def submitted_settings() -> dict[str, str]:
    """Notebooks and test suites give spark-submit's options in a variable."""
    if Launch.options.submitted:
        return Launch.options.settings
    from cerium import submit_options

    arguments = shlex.split(os.environ.get("PYSPARK_SUBMIT_ARGS", ""))
    given, _ = submit_options.parse([*arguments, "pyspark-shell"])
    return given.settings | Launch.options.settings


def settings_among_properties() -> dict[str, str]:
    properties = Launch.system_properties
    return {key: value for key, value in properties.items() if key.startswith("spark.")}


def report_idle(settings: dict[str, str]) -> None:
    if remote := settings.pop("spark.remote", None):
        warn(f"The remote {remote.partition(';')[0]} has no effect. This session runs on Cerium.")
    for key in JVM_SETTINGS:
        if needs_jvm(settings.get(key)):
            warn(f"{key} has no effect. Cerium has no JVM for jars and classes.")
