"""How the other modules change PySpark's classes."""

from __future__ import annotations

import functools
import importlib.machinery
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from pyspark.version import __version__

#: The release of the installed client, such as (4, 1).
PYSPARK = tuple(int(part) for part in __version__.split(".")[:2])


def replace(owner: object, **members: object) -> None:
    for name, member in members.items():
        setattr(owner, name, member)


def wrap(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    """Has calls of a function go to `wrapper`, which gets that function before their arguments."""
    stock = getattr(owner, name)

    @functools.wraps(stock)
    def wrapped(*arguments: Any, **named: Any) -> Any:
        __tracebackhide__ = True
        return wrapper(stock, *arguments, **named)

    setattr(owner, name, wrapped)


class PatchingFinder:
    def __init__(self, name: str, patch: Callable[[ModuleType], None]) -> None:
        self._name = name
        self._patch = patch

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name != self._name:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec and spec.loader:
            wrap(spec.loader, "exec_module", self._execute)
        return spec

    def _execute(self, stock: Callable[[ModuleType], None], module: ModuleType) -> None:
        stock(module)
        # The loader of an archive serves all its modules.
        if module.__name__ == self._name:
            self._patch(module)


def after_import(name: str, patch: Callable[[ModuleType], None]) -> None:
    """For a module that takes long to import, or may not be there."""
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        sys.meta_path.insert(0, PatchingFinder(name, patch))
