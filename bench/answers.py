"""Compares two engines' answers to one query."""

import math
import re
from decimal import Decimal

import pyarrow as pa


def same_value(ours: object, theirs: object) -> bool:
    """DuckDB divides and averages decimals as doubles, where Spark rounds them to six places."""
    if isinstance(theirs, float) and isinstance(ours, float | Decimal):
        return math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-6)
    return ours == theirs


def difference(ours: pa.Table, theirs: pa.Table) -> str | None:
    """The first place where the tables differ. Row order counts, and column names do not."""
    if ours.shape != theirs.shape:
        return f"{ours.shape} rows and columns, not {theirs.shape}"
    for name, left, right in zip(ours.column_names, ours.columns, theirs.columns, strict=True):
        for row, pair in enumerate(zip(left.to_pylist(), right.to_pylist(), strict=True), 1):
            if not same_value(*pair):
                return f"{name} in row {row} is {pair[0]}, not {pair[1]}"
    return None


def with_ties_broken(sql: str, num_columns: int) -> str:
    """The query, ordered by all its columns after its own keys."""
    body, limit = re.split(r"(?i)(?=\slimit\s+\d+\s*$)|$", sql.rstrip("; \n"), maxsplit=1)
    _, ordered, keys = body.lower().rpartition("order by")
    lead = "," if ordered and keys.count("(") == keys.count(")") else "ORDER BY"
    return f"{body}\n{lead} {', '.join(str(i + 1) for i in range(num_columns))}{limit}"
