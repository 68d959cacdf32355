"""Makes the `DeltaTable` that Delta Lake has for Connect behave as its classic one does."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

from cerium.classic.patching import after_import, replace, wrap

__tracebackhide__ = True


def find_at_once(stock: Callable[..., None], table: Any, *arguments: Any, **named: Any) -> None:
    """Jobs ask whether a table exists by catching what `forPath` and `forName` raise."""
    stock(table, *arguments, **named)
    table._bound_plans = []
    table.toDF()


def to_frame(stock: Callable[[Any], Any], table: Any) -> Any:
    """All of a table's DataFrames have one plan id, so their plans must live and die together."""
    frame = stock(table)
    table._bound_plans.append(frame._plan)
    frame._plan._namesakes = table._bound_plans
    return frame


def patch_tables(tables: ModuleType) -> None:
    wrap(tables.DeltaTable, "__init__", find_at_once)
    wrap(tables.DeltaTable, "toDF", to_frame)
    # For `isinstance`.
    both = type("DeltaTable", (tables.DeltaTable, tables.LocalDeltaTable), {})
    replace(tables, DeltaTable=both)


def install() -> None:
    after_import("delta.connect.tables", patch_tables)
