"""Installs conda packages on a machine that has no conda: CHANNEL PREFIX PACKAGE..."""

from __future__ import annotations

import asyncio
import sys

import rattler


async def install(channel: str, prefix: str, *packages: str) -> None:
    machine = rattler.VirtualPackage.detect()
    await rattler.install(
        await rattler.solve([channel], packages, virtual_packages=machine), prefix
    )


if __name__ == "__main__":
    asyncio.run(install(*sys.argv[1:]))
