"""What the C++ files include, and the rule that a layer includes only those before it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from scripts.paths import ROOT

SOURCE = ROOT / "src"
INCLUDE_PATH = (SOURCE, ROOT / "tests")
PROJECT_INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


@cache
def includes_of(file: Path) -> list[str]:
    return PROJECT_INCLUDE.findall(file.read_text())


def with_includes(files: Iterable[Path]) -> set[Path]:
    """The files, and the project's headers that they reach."""
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found and file.exists():
            found.add(file)
            waiting += (folder / name for name in includes_of(file) for folder in INCLUDE_PATH)
    return found


def layers() -> list[str]:
    """Lowest first, as the build lists them."""
    text = (ROOT / "CMakeLists.txt").read_text()
    return text.partition("set(CERIUM_LAYERS")[2].partition(")")[0].split()


def layer_violations(layer: str, includes: Iterable[str], order: list[str]) -> Iterator[str]:
    if layer not in order:
        yield f"'{layer}' is not a layer in CMakeLists.txt"
        return
    allowed = order[: order.index(layer) + 1]
    for name in includes:
        if name.partition("/")[0] not in allowed:
            yield f'"{name}" is not in {layer} or a layer before it'
