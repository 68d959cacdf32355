"""Runs `cerium sql` in the current folder, and looks at what it stores there."""

import subprocess
from pathlib import Path

from scripts.build import PROGRAM

WAREHOUSE = Path("spark-warehouse")


def run(text: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [str(PROGRAM), "sql", *options, "-e", text]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def rows(text: str, *options: str) -> list[str]:
    result = run(text, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()


def error(text: str) -> str:
    result = run(text)
    assert result.returncode > 0
    return result.stderr


def contents(folder: Path) -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}
