"""Builds the targets of a preset in CMakePresets.json."""

from __future__ import annotations

from pathlib import Path

from scripts.environment import Environment
from scripts.paths import ROOT, locked

PROGRAM = ROOT / "build/release/bin/cerium"


def is_configured(folder: Path, environment: Environment) -> bool:
    """Whether `folder` is set up for this environment, and not for an earlier one."""
    if not (folder / "build.ninja").exists():
        return False
    return (
        f"CMAKE_COMMAND:INTERNAL={environment.prefix}/" in (folder / "CMakeCache.txt").read_text()
    )


def build(environment: Environment, *targets: str, preset: str = "release") -> Path:
    """Brings the targets up to date, and returns the folder that holds them."""
    folder = ROOT / "build" / preset
    with locked(folder):
        if not is_configured(folder, environment):
            prefix_path = f"-DCMAKE_PREFIX_PATH={environment.prefix}"
            environment.run("cmake", "--fresh", "--preset", preset, prefix_path)
        environment.run("ninja", "-C", folder, *targets)
    return folder
