"""Spark and deltalake read the Delta tables that Cerium writes, write after it, and are read."""

import boto3
import deltalake
import pyarrow as pa
import pytest

from tests.tables.delta_folder import DeltaFolder

VALUES = """SELECT id, boolean(id % 2) AS b, tinyint(id) AS i8, float(id / 3) AS f,
    if(id = 2, double('NaN'), id * 1e300) AS d, decimal(id) + 12345678901234567890.123456789 AS n,
    repeat('é😀', least(int(id), 2) * 10) || 'a b/%' AS s, binary(string(id)) AS bin,
    date_add(DATE '1500-01-01', int(id) * 99999) AS day, timestamp_micros(id * 1234567 - 1) AS t,
    CAST(timestamp_micros(id * 1234567) AS TIMESTAMP_NTZ) AS ntz, array(id, NULL) AS a,
    map(id, named_struct('x', id)) AS m, if(id = 1, NULL, named_struct('x', id)) AS st
    FROM range(0, 6, 1, 1)"""
AS_TEXT = "SELECT to_json(struct(*)) FROM @t"


@pytest.fixture
def tables(spark, oracle, tmp_path):
    """One table, as Cerium and as Spark see it."""
    oracle.conf.set("spark.databricks.delta.snapshotPartitions", "1")
    return DeltaFolder(spark, tmp_path / "t"), DeltaFolder(oracle, tmp_path / "t")


def ids_by_deltalake(path, clause="", **options):
    query = deltalake.QueryBuilder().register("t", deltalake.DeltaTable(path, **options))
    return sorted(
        pa.table(query.execute(f"SELECT id FROM t {clause}").read_all())["id"].to_pylist()
    )


def forget_commits_before(table, version):
    for earlier in range(version):
        table.entry(earlier).unlink()


@pytest.mark.parametrize(
    ("layout", "properties"),
    [
        (
            "PARTITIONED BY (b, s, day, t, ntz, n, f)",
            "'delta.checkpoint.writeStatsAsJson' = false",
        ),
        (
            "",
            "'delta.columnMapping.mode' = 'id', 'delta.enableDeletionVectors' = true, "
            "'delta.checkpointPolicy' = 'v2', 'delta.enableInCommitTimestamps' = true",
        ),
    ],
    ids=["partitioned", "features"],
)
def test_spark_carries_on_from_a_checkpoint(tables, layout, properties):
    ours, theirs = tables
    ours.sql(
        f"""CREATE TABLE @t USING delta {layout}
        TBLPROPERTIES ('delta.checkpointInterval' = 2, {properties}) AS {VALUES}""",
        "DELETE FROM @t WHERE id = 3",
        "UPDATE @t SET i8 = 9 WHERE id = 4",
    )
    forget_commits_before(ours, 2)
    assert theirs.sql(AS_TEXT) == ours.sql(AS_TEXT)
    assert theirs.spark.table(str(theirs)).schema == ours.spark.table(str(ours)).schema
    assert ids_by_deltalake(ours.path) == [0, 1, 2, 4, 5]
    bounds = "WHERE d = double('NaN') AND s > repeat('é😀', 19) AND t >= timestamp_micros(2469133)"
    assert theirs.ids(bounds) == [2]
    theirs.sql("DELETE FROM @t WHERE id = 5")
    ours.sql("DELETE FROM @t WHERE id = 0")
    assert theirs.ids() == ours.ids() == [1, 2, 4]


def test_sparks_checkpoint_with_parsed_statistics_alone(tables):
    ours, theirs = tables
    theirs.sql(
        f"""CREATE TABLE @t USING delta PARTITIONED BY (t, bin) TBLPROPERTIES (
        'delta.checkpointInterval' = 1, 'delta.checkpoint.writeStatsAsJson' = false,
        'delta.checkpoint.writeStatsAsStruct' = true) AS {VALUES}""",
        "ALTER TABLE @t ADD COLUMN v VARIANT",
    )
    assert ours.sql(AS_TEXT) == theirs.sql(AS_TEXT)
    for name in ours.files():
        if "bin=2" not in name:
            (ours.path / name).unlink()
    assert ours.ids("WHERE st.x = 2 AND ntz > '1970-01-01 00:00:02.469'") == [2]


def test_spark_reads_the_change_feed_and_the_changed_schema(tables):
    ours, theirs = tables
    ours.create(
        "id INT NOT NULL, s VARCHAR(3) COMMENT 'c', p INT",
        "PARTITIONED BY (p)",
        enableChangeDataFeed="true",
        enableTypeWidening="true",
    )
    ours.sql(
        "INSERT INTO @t VALUES (1, 'a', 1), (2, 'b', 1)",
        "ALTER TABLE @t SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')",
        "ALTER TABLE @t RENAME COLUMN p TO q",
        "ALTER TABLE @t ALTER COLUMN id TYPE BIGINT",
        "ALTER TABLE @t ADD COLUMN v VARIANT",
        "UPDATE @t SET q = 2, v = parse_json('[1]') WHERE id = 2",
    )
    assert theirs.sql(AS_TEXT) == ours.sql(AS_TEXT)
    assert theirs.spark.table(str(theirs)).schema == ours.spark.table(str(ours)).schema
    feed = f"SELECT id, q, _change_type FROM table_changes_by_path('{ours.path}', 6)"
    assert theirs.sql(feed) == [(2, 1, "update_preimage"), (2, 2, "update_postimage")]


def test_deltalake_takes_turns_with_cerium(spark, tmp_path):
    table = DeltaFolder(spark, tmp_path / "t")
    rows = pa.table({"id": [1, 2, 3], "d": [1.0, float("nan"), 2.0], "p": ["a b/é", "a b/é", None]})
    configuration = {"delta.checkpointInterval": "2"}
    deltalake.write_deltalake(table.path, rows, partition_by="p", configuration=configuration)
    assert table.ids("WHERE d > 5 AND p = 'a b/é'") == [2]
    table.sql("DELETE FROM @t WHERE id = 1", "INSERT INTO @t VALUES (4, 0, 'a b/é')")
    forget_commits_before(table, 2)
    assert ids_by_deltalake(table.path, "WHERE p = 'a b/é'") == [2, 4]
    peer = deltalake.DeltaTable(table.path)
    peer.delete("id = 4")
    peer.create_checkpoint()
    table.entry(2, "checkpoint.parquet").unlink()
    assert table.ids() == [2, 3]


def test_a_table_on_s3_that_is_made_again(spark, s3, unique_name):
    for key, value in s3.spark_settings().items():
        spark.conf.set(key, value)
    url = f"s3://{s3.bucket}/{unique_name}"
    client = boto3.client("s3", **s3.boto_options())
    for first in (1, 2):
        for entry in client.list_objects_v2(Bucket=s3.bucket, Prefix=unique_name).get(
            "Contents", []
        ):
            client.delete_object(Bucket=s3.bucket, Key=entry["Key"])
        spark.sql(
            f"""CREATE TABLE delta.`{url}` USING delta PARTITIONED BY (p)
            TBLPROPERTIES ('delta.checkpointInterval' = 1, 'delta.enableDeletionVectors' = true)
            AS SELECT id, 'a b%' AS p FROM range({first}, 4, 1, 1)"""
        )
        spark.sql(f"DELETE FROM delta.`{url}` WHERE id = 3")
        expected = list(range(first, 3))
        assert [row.id for row in spark.table(f"delta.`{url}`").collect()] == expected
    assert ids_by_deltalake(url, storage_options=s3.deltalake_options()) == expected
