"""A statement loses the race to a rival's commit, which lands while the statement runs."""

import shutil

import pytest
from pyspark.errors import PySparkException

from tests.tables.hadoop_catalog import MERGE_ON_READ, Table

# `late(x)` is x, once the rival has committed.
APPEND = "INSERT INTO t SELECT late(9), 'a'"
DELETE = "DELETE FROM t WHERE p = 'a' AND id IN (SELECT late(1))"
UPDATE = "UPDATE t SET id = 11 WHERE p = 'a' AND id IN (SELECT late(1))"
MERGE = """MERGE INTO t USING (SELECT late(9) AS id) s ON t.id = s.id AND t.p = 'a'
           WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id, p) VALUES (s.id, 'a')"""
OVERWRITE = "INSERT OVERWRITE t PARTITION (p = 'a') SELECT late(9)"
OVERWRITE_FROM_ITSELF = "INSERT OVERWRITE t SELECT late(id), p FROM t"

SNAPSHOT = {f"write.{each}.isolation-level": "snapshot" for each in ("delete", "update", "merge")}
ADD_TO_A = "INSERT INTO t VALUES (5, 'a')"
ADD_TO_B = "INSERT INTO t VALUES (5, 'b')"
DELETE_TWO = "DELETE FROM t WHERE id = 2"


@pytest.fixture
def table(spark, tmp_path):
    return Table.within(spark, tmp_path / "warehouse")


def stage_rival(table, properties, *statements):
    """Runs them, and takes their metadata away until `late` is called."""
    table.create(partitioning="p", properties=properties)
    table.run("INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES (1, 'a'), (2, 'a'), (3, 'b')")
    before, after = (str(table.folder.parent.parent / name) for name in ("before", "after"))
    folder = str(table.folder)
    shutil.copytree(folder, before)
    table.run(*statements)
    files = table.files()
    rows = table.rows()
    shutil.move(folder, after)
    shutil.copytree(before, folder)

    def late(value):
        shutil.copytree(after, folder, dirs_exist_ok=True)
        return value

    table.session.udf.register("late", late, "int")
    return files, rows


@pytest.mark.parametrize(
    ("properties", "rival", "statement", "ids"),
    [
        ({}, ADD_TO_A, APPEND, [1, 2, 3, 5, 9]),
        ({}, DELETE_TWO, APPEND, [1, 3, 9]),
        ({}, "ALTER TABLE t ADD COLUMN extra INT", APPEND, [1, 2, 3, 9]),
        ({}, "ALTER TABLE t ALTER COLUMN id TYPE BIGINT", APPEND, [1, 2, 3, 9]),
        ({}, "ALTER TABLE t DROP PARTITION FIELD p", APPEND, [1, 2, 3, 9]),
        ({}, ADD_TO_A, OVERWRITE, [3, 9]),
        ({}, ADD_TO_B, DELETE, [2, 3, 5]),
        ({}, "DELETE FROM t WHERE p = 'b'", UPDATE, [2, 11]),
        (MERGE_ON_READ, ADD_TO_B, UPDATE, [2, 3, 5, 11]),
        (MERGE_ON_READ, DELETE_TWO, DELETE, [3]),
        (SNAPSHOT, ADD_TO_A, DELETE, [2, 3, 5]),
        (SNAPSHOT, ADD_TO_A, MERGE, [1, 2, 3, 5, 9]),
    ],
)
def test_a_safe_commit_is_tried_again(table, properties, rival, statement, ids):
    stage_rival(table, properties, rival)
    table.run(statement)
    assert table.ids() == ids
    snapshots = table.metadata()["snapshots"]
    assert [each["sequence-number"] for each in snapshots] == list(range(1, len(snapshots) + 1))
    assert len(table.files("snap-*")) == len(snapshots)


@pytest.mark.parametrize(
    ("properties", "rival", "statement", "reason"),
    [
        ({}, ADD_TO_A, DELETE, "added the file"),
        ({}, ADD_TO_A, MERGE, "added the file"),
        ({}, ADD_TO_B, OVERWRITE_FROM_ITSELF, "added the file"),
        ({}, ADD_TO_B, f"{DELETE} AND id < (SELECT max(id) FROM t)", "added the file"),
        ({}, ADD_TO_B, f"{MERGE} WHEN NOT MATCHED BY SOURCE THEN DELETE", "added the file"),
        ({}, "DELETE FROM t WHERE p = 'a'", MERGE, "removed the file"),
        (SNAPSHOT, DELETE_TWO, UPDATE, "removed or rewritten"),
        (SNAPSHOT | {"write.delete.mode": "merge-on-read"}, DELETE_TWO, UPDATE, "deleted rows"),
        (SNAPSHOT | {"write.update.mode": "merge-on-read"}, DELETE_TWO, UPDATE, "rewritten"),
        (SNAPSHOT | MERGE_ON_READ, "DELETE FROM t WHERE id = 1", UPDATE, "deleted rows"),
        (
            SNAPSHOT | {"write.delete.mode": "merge-on-read"},
            "UPDATE t SET id = 7 WHERE id = 2",
            DELETE,
            "rewritten",
        ),
        (SNAPSHOT | MERGE_ON_READ | {"format-version": 3}, DELETE_TWO, DELETE, "deleted rows"),
        ({}, "ALTER TABLE t RENAME COLUMN id TO key", DELETE, "changed its schema"),
        ({}, "ALTER TABLE t DROP COLUMN id", APPEND, "changed its schema"),
        ({}, "REPLACE TABLE t (id STRING, p STRING) USING iceberg", APPEND, "changed its schema"),
        ({}, "REPLACE TABLE t (id INT, p STRING) USING iceberg", DELETE, "replaced it"),
    ],
)
def test_a_conflict_leaves_the_table_untouched(table, properties, rival, statement, reason):
    files, rows = stage_rival(table, properties, rival)
    with pytest.raises(PySparkException, match=f"ICEBERG_COMMIT_CONFLICT.*{reason}"):
        table.run(statement)
    assert table.files() == files
    assert table.rows() == rows


def test_an_append_does_not_reach_another_table_of_the_same_name(table):
    recreate = ("DROP TABLE t", "CREATE TABLE t (id INT, p STRING) USING iceberg", ADD_TO_B)
    stage_rival(table, {}, *recreate)
    with pytest.raises(PySparkException, match="dropped it, and made another"):
        table.run(APPEND)
    assert table.ids() == [5]


def test_an_append_does_not_bring_back_a_dropped_table(table):
    table.create()
    metadata = str(table.folder / "metadata")

    def late(value):
        shutil.rmtree(metadata, ignore_errors=True)
        return value

    table.session.udf.register("late", late, "int")
    with pytest.raises(PySparkException, match="dropped it"):
        table.run(APPEND)
    assert table.files() == []


def test_an_overwrite_checks_from_the_snapshot_that_it_is_given(table):
    table.create(partitioning="p")
    table.run(ADD_TO_A)
    start = table.metadata()["current-snapshot-id"]
    table.run(ADD_TO_B)

    def overwrite(partition):
        rows = table.session.sql(f"SELECT 9 AS id, '{partition}' AS p")
        options = {"isolation-level": "serializable", "validate-from-snapshot-id": start}
        rows.writeTo("t").options(**options).overwritePartitions()

    overwrite("a")
    with pytest.raises(PySparkException, match="ICEBERG_COMMIT_CONFLICT"):
        overwrite("b")
    assert table.rows() == [(5, "b"), (9, "a")]
