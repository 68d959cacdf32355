"""Runs `cerium serve` on a free loopback port, for the tests and the benchmarks."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from scripts.build import PROGRAM


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[str]


@contextmanager
def serve(*options: str, program: Path = PROGRAM) -> Iterator[Server]:
    command = [str(program), "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            announcement = process.stdout.readline()
            if not announcement:
                raise subprocess.CalledProcessError(process.wait(), command)
            yield Server(announcement.split()[-1], process)
        finally:
            process.terminate()
