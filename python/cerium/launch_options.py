"""What `cerium run`, `pytest --cerium` and `activate()` tell the engines that they start."""

from __future__ import annotations

import argparse
import sys
from dataclasses import dataclass, field

SPARK_DEFAULTS = "cerium.sparkDefaults"
SPARK_RELEASES = ("3.5", "4.1")
#: Parts of the names of the jars, packages and extensions whose work is built in.
BUILT_IN_LIBRARIES = (
    "iceberg-",
    "delta-spark",
    "delta-core",
    "delta-storage",
    "hadoop-aws",
    "aws-java-sdk",
    "software.amazon.awssdk",
    "IcebergSparkSessionExtensions",
    "DeltaSparkSessionExtension",
)


@dataclass(frozen=True)
class LaunchOptions:
    settings: dict[str, str] = field(default_factory=dict)
    threads: int | None = None
    memory: str | None = None
    #: They come from a command line of spark-submit, so no other is looked for.
    submitted: bool = False

    @classmethod
    def of(
        cls,
        settings: dict[str, str],
        spark_defaults: str | None,
        threads: int | None,
        memory: str | None,
    ) -> LaunchOptions:
        if spark_defaults is None:
            return cls(settings, threads, memory)
        if spark_defaults not in SPARK_RELEASES:
            raise ValueError(f"spark_defaults is one of {SPARK_RELEASES}, not {spark_defaults!r}")
        return cls({**settings, SPARK_DEFAULTS: spark_defaults}, threads, memory)


def needs_jvm(libraries: str | None) -> bool:
    """Whether a list of jars, packages or classes has others than Iceberg's, Delta's and S3's."""
    names = [each.rpartition("/")[2] for each in (libraries or "").split(",") if each.strip()]
    return any(not any(mark in name for mark in BUILT_IN_LIBRARIES) for name in names)


def setting(text: str) -> tuple[str, str]:
    """The type of an option that takes KEY=VALUE."""
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError(f"Expected KEY=VALUE, not {text}")
    return key, value


def setting_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def warn(message: str) -> None:
    """In the engine's form. It is no Python warning, which a test suite may turn into an error."""
    print(f"WARN {message}", file=sys.stderr)
