"""Runs clang-tidy on several files at a time, since most of a run goes to the shared headers."""

import hashlib
import itertools
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from scripts.includes import with_includes
from scripts.paths import CACHE, ROOT

FILES_PER_UNIT = 48
CLEAN_FILES = CACHE / "lint" / "clang-tidy"

type Flags = tuple[str, ...]


def stamp_of(file: Path, flags: Flags) -> Path:
    """What exists once the file had no findings. It is the same in every checkout."""
    digest = hashlib.sha256(" ".join([*flags, str(file)]).replace(str(ROOT), "").encode())
    settings = [ROOT / ".clang-tidy", ROOT / "environment.yml"]
    for each in settings + sorted(with_includes([file])):
        digest.update(each.read_bytes())
    return CLEAN_FILES / digest.hexdigest()


@dataclass(frozen=True)
class Unit:
    """Files that are compiled with the same flags, with their stamps."""

    files: dict[Path, Path]
    flags: Flags

    def only(self, files: Iterable[Path]) -> "Unit":
        return Unit({file: self.files[file] for file in sorted(files)}, self.flags)


def flags_of(command: str) -> Flags:
    """A compile command without its compiler, its output and its source, or its warnings."""
    words = shlex.split(command)
    return (*words[1 : words.index("-o")], "-w")


def find_units(build_folder: Path, files: list[Path]) -> list[Unit]:
    """The files that have yet to be checked, the largest unit first."""
    entries = json.loads((build_folder / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    groups: dict[Flags, dict[Path, Path]] = {}
    for file in sorted(files):
        flags = flags_of(commands[file])
        if not (stamp := stamp_of(file, flags)).exists():
            groups.setdefault(flags, {})[file] = stamp
    units = [
        Unit(dict(chunk), flags)
        for flags, group in groups.items()
        for chunk in itertools.batched(group.items(), FILES_PER_UNIT, strict=False)
    ]
    return sorted(units, key=lambda unit: -len(unit.files))


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def files_with_errors(output: str) -> set[Path]:
    return set(map(Path, re.findall(r"^(.+?):\d+:\d+: error:", output, re.MULTILINE)))


def check(unit: Unit) -> str:
    """The findings, or nothing. A file that had none is not checked again."""
    files = set(unit.files)
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
        joined.writelines(f'#include "{file}"\n' for file in unit.files)
        joined.flush()
        syntax = run("clang++", *unit.flags, "-fsyntax-only", "-ferror-limit=0", joined.name)
        if syntax.returncode and len(files) > 1:
            # Two of the files use one name for things of their own.
            apart = files_with_errors(syntax.stdout) & files
            if not apart or apart == files:
                apart = set(sorted(files)[len(files) // 2 :])
            return check(unit.only(files - apart)) + check(unit.only(apart))
        settings = f"--config-file={ROOT / '.clang-tidy'}"
        result = run("clang-tidy", "--quiet", settings, joined.name, "--", *unit.flags)

    faulty = files_with_errors(result.stdout)
    all_placed = bool(faulty) and faulty <= with_includes(files)
    for file, stamp in unit.files.items():
        if not result.returncode or (all_placed and faulty.isdisjoint(with_includes([file]))):
            stamp.touch()
    return f"{result.stdout}\n" if result.returncode else ""


def tidy(build_folder: Path, files: list[Path]) -> bool:
    CLEAN_FILES.mkdir(parents=True, exist_ok=True)
    clean = True
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for findings in pool.map(check, find_units(build_folder, files)):
            print(findings, end="", flush=True)
            clean &= not findings
    return clean
