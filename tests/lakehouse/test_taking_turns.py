"""Cerium and Spark take turns to change one table, and both read it after each change.

`--seed` and `--steps` choose the run. A failure names its step and its statement.
"""

import faulthandler
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pytest

from tests.lakehouse.table_model import COLUMNS, TableModel

# Spark takes seconds for each version, and has read them all while they were the newest.
NUM_VERSIONS_FOR_SPARK = 8


@dataclass
class IcebergTable:
    partitioning: str
    properties: dict
    other_changes: list = field(default_factory=list)
    provider = "iceberg"
    renames_columns = True
    widens_columns = True

    def place(self, root: Path):
        return "local.db.turns", root / "iceberg" / "db" / "turns"

    def version(self, folder: Path):
        return json.loads(self._metadata_file(folder).read_text())["current-snapshot-id"]

    def read_with_library(self, folder: Path):
        from pyiceberg.table import StaticTable

        return StaticTable.from_metadata(str(self._metadata_file(folder))).scan().to_arrow()

    def _metadata_file(self, folder: Path):
        number = (folder / "metadata" / "version-hint.text").read_text().strip()
        return folder / "metadata" / f"v{number}.metadata.json"


@dataclass
class DeltaTable:
    properties: dict
    other_changes: list = field(default_factory=list)
    provider = "delta"
    partitioning = "grp"
    widens_columns = False

    @property
    def renames_columns(self):
        return "delta.columnMapping.mode" in self.properties

    def place(self, root: Path):
        return f"delta.`{root / 'turns'}`", root / "turns"

    def version(self, folder: Path):
        return max(int(file.stem) for file in (folder / "_delta_log").glob("[0-9]*[0-9].json"))

    def read_with_library(self, folder: Path):
        import deltalake

        queries = deltalake.QueryBuilder().register("turns", deltalake.DeltaTable(folder))
        return pa.table(queries.execute("SELECT * FROM turns").read_all())


MERGE_ON_READ = {f"write.{verb}.mode": "merge-on-read" for verb in ["delete", "update", "merge"]}
DELETION_VECTORS = {"delta.enableDeletionVectors": "true"}
COLUMN_MAPPING = {"delta.columnMapping.mode": "name"}
# Overwrites name a group, so each partitioning keeps the groups apart.
TABLES = {
    "iceberg-copy-on-write": IcebergTable(
        "grp, months(ts)",
        {},
        ["ADD PARTITION FIELD bucket(2, id)"],
    ),
    "iceberg-merge-on-read": IcebergTable(
        "grp, bucket(2, id)",
        MERGE_ON_READ,
        ["DROP PARTITION FIELD bucket(2, id)", "ADD PARTITION FIELD truncate(100, id)"],
    ),
    "iceberg-deletion-vectors": IcebergTable("grp", MERGE_ON_READ | {"format-version": "3"}),
    "delta": DeltaTable({}),
    "delta-deletion-vectors": DeltaTable(DELETION_VECTORS),
    "delta-column-mapping": DeltaTable(COLUMN_MAPPING),
    "delta-both": DeltaTable(DELETION_VECTORS | COLUMN_MAPPING | {"delta.checkpointInterval": "7"}),
}


def definition_of(table, name):
    columns = ", ".join(f"{column} {data_type}" for column, data_type in COLUMNS.items())
    properties = ", ".join(f"'{key}' = '{value}'" for key, value in table.properties.items())
    return (
        f"CREATE TABLE {name} ({columns}) USING {table.provider} "
        f"PARTITIONED BY ({table.partitioning})"
        + (f" TBLPROPERTIES ({properties})" if properties else "")
    )


def contents(rows: pa.Table):
    return rows.column_names, sorted(rows.to_pylist(), key=lambda row: row["id"])


def restart_timeout(config):
    """The run is longer than a test may be, so the limit holds for each of its steps."""
    seconds = float(config.getini("faulthandler_timeout"))
    faulthandler.dump_traceback_later(seconds, exit=True, file=sys.__stderr__)


@pytest.mark.parametrize("kind", TABLES)
def test_both_engines_read_what_either_wrote(spark, oracle, kind, tmp_path, request):
    seed, num_steps = request.config.getoption("--seed"), request.config.getoption("--steps")
    table = TABLES[kind]
    name, folder = table.place(tmp_path)
    model = TableModel(
        name,
        f"{kind} {seed}",
        renames_columns=table.renames_columns,
        widens_columns=table.widens_columns,
        other_changes=table.other_changes,
    )
    # On so few rows, Spark would spend its time compiling.
    oracle.conf.set("spark.sql.codegen.wholeStage", "false")
    oracle.conf.set("spark.sql.adaptive.enabled", "false")
    engines = [("Cerium", spark), ("Spark", oracle)]
    first = seed + list(TABLES).index(kind)
    engines[first % 2][1].sql(definition_of(table, name))

    versions = {}
    for number in range(1, num_steps + 1):
        restart_timeout(request.config)
        step = model.any_step()
        writer, session = engines[(first + number) % 2]
        where = f"step {number} of seed {seed}, by {writer}: {step.sql}"
        print(where)
        result = session.sql(step.sql).collect()
        if result and step.num_affected_rows is not None:
            assert result[0].num_affected_rows == step.num_affected_rows, where
        expected = model.snapshot()
        for reader, session in engines:
            assert contents(session.table(name).toArrow()) == expected, f"{reader} after {where}"
        versions.setdefault(table.version(folder), expected)

    stride = max(1, len(versions) // NUM_VERSIONS_FOR_SPARK)
    for index, (version, expected) in enumerate(versions.items()):
        restart_timeout(request.config)
        for reader, session in engines if index % stride == 0 else engines[:1]:
            rows = session.sql(f"SELECT * FROM {name} VERSION AS OF {version}").toArrow()
            assert contents(rows) == expected, f"{reader} at version {version}"
    assert contents(table.read_with_library(folder)) == model.snapshot()
