"""Runs clang-tidy on several files at a time, since most of a run goes to the shared headers."""

import hashlib
import itertools
import json
import os
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from scripts.includes import with_includes
from scripts.paths import CACHE, ROOT

FILES_PER_UNIT = 16
CLEAN_UNITS = CACHE / "lint" / "clang-tidy"


@dataclass(frozen=True)
class Unit:
    """Files that are compiled with the same flags."""

    files: tuple[Path, ...]
    flags: tuple[str, ...]

    def key(self) -> str:
        """A digest of all that the findings depend on. It is the same in every checkout."""
        digest = hashlib.sha256()
        names = " ".join([*self.flags, *map(str, self.files)])
        digest.update(names.replace(str(ROOT), "").encode())
        settings = [ROOT / ".clang-tidy", ROOT / "environment.yml"]
        for file in settings + sorted(with_includes(self.files)):
            digest.update(file.read_bytes())
        return digest.hexdigest()

    def halves(self) -> tuple["Unit", "Unit"]:
        middle = len(self.files) // 2
        return Unit(self.files[:middle], self.flags), Unit(self.files[middle:], self.flags)


def flags_of(command: str) -> tuple[str, ...]:
    """A compile command without its compiler, its output and its source, or its warnings."""
    words = shlex.split(command)
    return (*words[1 : words.index("-o")], "-w")


def find_units(build_folder: Path, files: list[Path]) -> list[Unit]:
    """Units stay within a folder, so that a new file changes few of them."""
    entries = json.loads((build_folder / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = {}
    for file in sorted(files):
        groups.setdefault((file.parent, flags_of(commands[file])), []).append(file)
    return [
        Unit(chunk, flags)
        for (_, flags), group in groups.items()
        for chunk in itertools.batched(group, FILES_PER_UNIT, strict=False)
    ]


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def findings_in(unit: Unit) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
        joined.writelines(f'#include "{file}"\n' for file in unit.files)
        joined.flush()
        if (
            len(unit.files) > 1
            and run("clang++", *unit.flags, "-fsyntax-only", joined.name).returncode
        ):
            # Two of the files use one name for things of their own.
            return "".join(map(check, unit.halves()))
        settings = f"--config-file={ROOT / '.clang-tidy'}"
        result = run("clang-tidy", "--quiet", settings, joined.name, "--", *unit.flags)
    return f"{result.stdout}\n" if result.returncode else ""


def check(unit: Unit) -> str:
    """The findings, or nothing. A unit that had none is not checked again."""
    stamp = CLEAN_UNITS / unit.key()
    if stamp.exists():
        return ""
    findings = findings_in(unit)
    if not findings:
        stamp.touch()
    return findings


def tidy(build_folder: Path, files: list[Path]) -> bool:
    CLEAN_UNITS.mkdir(parents=True, exist_ok=True)
    clean = True
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for findings in pool.map(check, find_units(build_folder, files)):
            print(findings, end="", flush=True)
            clean &= not findings
    return clean
