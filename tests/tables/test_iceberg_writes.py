"""The files, manifests and snapshots that writes to an Iceberg table make."""

import re
import struct
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from pyspark.errors import PySparkException
from pyspark.sql.functions import col

from tests.tables.hadoop_catalog import MERGE_ON_READ, Table

# One file for each of the partitions `a` and `b`.
FILL = "INSERT INTO t SELECT id, if(id < 4, 'a', 'b') FROM range(0, 8, 1, 1)"


@pytest.fixture
def table(spark, tmp_path):
    return Table.within(spark, tmp_path / "warehouse")


def counts(table, *keys):
    summary = table.summary()
    return [summary["operation"], *(int(summary.get(key, 0)) for key in keys)]


def check_totals(table):
    files = table.rows("SELECT content, record_count, file_size_in_bytes FROM local.db.t.files")
    data = [rows for content, rows, _ in files if content == 0]
    deletes = [rows for content, rows, _ in files if content == 1]
    names = ("data-files", "records", "delete-files", "position-deletes", "files-size")
    assert counts(table, *(f"total-{each}" for each in names))[1:] == [
        len(data),
        sum(data),
        len(deletes),
        sum(deletes),
        sum(size for _, _, size in files),
    ]


def delete_files(table):
    paths = table.rows("SELECT file_path FROM local.db.t.files WHERE content = 1")
    return [pq.ParquetFile(path).read().to_pydict() for (path,) in paths]


@pytest.mark.parametrize(
    ("properties", "statement", "ids", "expected"),
    [
        ({}, "INSERT INTO t VALUES (9, 'a')", [*range(8), 9], ["append", 1, 0, 0]),
        ({}, "INSERT OVERWRITE t VALUES (9, 'a')", [9], ["overwrite", 1, 8, 0]),
        (
            {},
            "INSERT OVERWRITE t PARTITION (p = 'b') VALUES (9)",
            [0, 1, 2, 3, 9],
            ["overwrite", 1, 4, 0],
        ),
        ({}, "TRUNCATE TABLE t", [], ["delete", 0, 8, 0]),
        ({}, "DELETE FROM t WHERE id = 99", [*range(8)], ["delete", 0, 0, 0]),
        ({}, "DELETE FROM t WHERE id > 2", [0, 1, 2], ["overwrite", 3, 8, 0]),
        ({}, "UPDATE t SET id = 9 WHERE id = 0", [*range(1, 8), 9], ["overwrite", 4, 4, 0]),
        (MERGE_ON_READ, "DELETE FROM t WHERE p = 'b'", [0, 1, 2, 3], ["delete", 0, 4, 0]),
        (MERGE_ON_READ, "DELETE FROM t WHERE id > 2", [0, 1, 2], ["delete", 0, 4, 1]),
        (
            MERGE_ON_READ,
            "UPDATE t SET id = 9 WHERE id = 0",
            [*range(1, 8), 9],
            ["overwrite", 1, 0, 1],
        ),
    ],
)
def test_a_snapshot_says_what_it_did(table, properties, statement, ids, expected):
    table.create(partitioning="p", properties=properties)
    table.run(FILL, statement)
    assert table.ids() == ids
    assert counts(table, "added-records", "deleted-records", "added-position-deletes") == expected
    check_totals(table)


def test_an_overwrite_takes_only_whole_files(table):
    table.create()
    table.run(FILL)
    files = table.files()
    rows = table.session.sql("SELECT 9 AS id, 'a' AS p")
    with pytest.raises(PySparkException, match="some, but not all, rows match"):
        rows.writeTo("t").overwrite(col("p") == "a")
    assert table.files() == files


def test_a_dynamic_overwrite_replaces_partitions_of_the_current_spec(table):
    table.create(partitioning="p")
    table.session.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
    table.run(
        FILL, "INSERT INTO t VALUES (8, NULL)", "INSERT OVERWRITE t VALUES (9, 'a'), (10, NULL)"
    )
    assert table.ids() == [4, 5, 6, 7, 9, 10]
    assert table.summary()["replace-partitions"] == "true"
    table.run("INSERT OVERWRITE t SELECT 1, 'a' WHERE false")
    assert len(table.metadata()["snapshots"]) == 3
    table.run("ALTER TABLE t DROP PARTITION FIELD p", "INSERT OVERWRITE t VALUES (11, 'c')")
    assert table.ids() == [11]


def test_deletes_are_for_the_spec_of_their_data_file(table):
    table.create(partitioning="p", properties=MERGE_ON_READ)
    table.run(FILL, "ALTER TABLE t DROP PARTITION FIELD p", "UPDATE t SET id = 9 WHERE id = 5")
    assert table.ids() == [0, 1, 2, 3, 4, 6, 7, 9]
    query = "SELECT spec_id, partition.p FROM local.db.t.files WHERE content = 1"
    assert table.rows(query) == [(0, "b")]


def test_the_deletes_of_a_file_are_merged_and_go_with_it(table):
    table.create(partitioning="p", properties={"write.delete.mode": "merge-on-read"})
    table.run(FILL, "DELETE FROM t WHERE id = 2", "DELETE FROM t WHERE id = 0")
    assert [each["pos"] for each in delete_files(table)] == [[0, 2]]
    check_totals(table)
    table.run("UPDATE t SET id = 9 WHERE id = 1")
    assert delete_files(table) == []
    assert table.ids() == [3, 4, 5, 6, 7, 9]
    check_totals(table)


def test_the_deletes_of_a_partition_are_sorted(table):
    table.create(properties=MERGE_ON_READ | {"write.delete.granularity": "partition"})
    table.run(*["INSERT INTO t SELECT id, 'a' FROM range(0, 5000, 1, 1)"] * 3)
    table.run("DELETE FROM t WHERE id % 10 > 0")
    [deletes] = delete_files(table)
    rows = list(zip(deletes["file_path"], deletes["pos"], strict=True))
    assert len(rows) == 13500
    assert rows == sorted(rows)
    table.run("INSERT OVERWRITE t VALUES (1, 'a')")
    assert delete_files(table) == []


def test_manifests_are_merged(table):
    properties = MERGE_ON_READ | {"commit.manifest.min-count-to-merge": 3}
    table.create(properties=properties)
    for first in range(0, 14, 2):
        table.run(
            f"INSERT INTO t SELECT id, 'a' FROM range({first}, {first + 2}, 1, 1)",
            f"DELETE FROM t WHERE id = {first}",
        )
        assert len(table.rows("SELECT path FROM local.db.t.manifests")) <= 4
    assert table.ids() == list(range(1, 14, 2))
    check_totals(table)
    created = (int(each["summary"]["manifests-created"]) for each in table.metadata()["snapshots"])
    assert len(table.files("*-m*.avro")) == sum(created)


def test_metrics_are_as_the_properties_ask(table):
    prefix = "write.metadata.metrics.column."
    modes = {f"{prefix}b": "full", f"{prefix}c": "counts", f"{prefix}d": "none"}
    table.create("a STRING, b STRING, c INT, d INT, e DOUBLE", properties=modes)
    long = "é" * 20
    table.run(
        f"""INSERT INTO t SELECT /*+ COALESCE(1) */ *
            FROM VALUES ('{long}', '{long}', 1, 1, 0D), (NULL, NULL, 2, 2, double('NaN'))"""
    )
    [(nulls, nans, lower, upper)] = table.rows(
        "SELECT null_value_counts, nan_value_counts, lower_bounds, upper_bounds"
        " FROM local.db.t.files"
    )
    assert (nulls, nans) == ({1: 1, 2: 1, 3: 0, 5: 0}, {5: 1})
    assert lower == {1: long[:16].encode(), 2: long.encode(), 5: struct.pack("<d", 0.0)}
    assert upper == {1: f"{long[:15]}ê".encode(), 2: long.encode(), 5: struct.pack("<d", 0.0)}


def test_files_have_the_size_and_the_codec_that_are_asked_for(table):
    table.create(properties={"write.target-file-size-bytes": 20_000})
    table.run("INSERT INTO t SELECT id, md5(string(id)) FROM range(10000)")
    first = table.files("*.parquet")
    assert len(first) > 4
    rows = table.session.sql("SELECT 1 AS id, 'a' AS p")
    rows.writeTo("t").option("compression-codec", "snappy").append()
    [second] = set(table.files("*.parquet")) - set(first)
    groups = [pq.read_metadata(each).row_group(0) for each in (first[0], second)]
    assert [each.column(0).compression for each in groups] == ["ZSTD", "SNAPPY"]


@pytest.mark.parametrize(
    ("properties", "pattern"),
    [
        ({}, r"warehouse/db/t/data/p=\.\.%2Fa/00000-.*\.parquet"),
        ({"write.data.path": "{}/files"}, r"files/p=\.\.%2Fa/00000-.*"),
        (
            {"write.data.path": "{}/files", "write.object-storage.enabled": "true"},
            r"files/([01]{4}/){3}[01]{8}/db/t/p=\.\.%2Fa/00000-.*",
        ),
        (
            {
                "write.object-storage.enabled": "true",
                "write.object-storage.partitioned-paths": "false",
            },
            r"warehouse/db/t/data/([01]{4}/){3}[01]{8}-00000-.*",
        ),
    ],
)
def test_where_files_go(table, tmp_path, properties, pattern):
    table.create(
        partitioning="p",
        properties={key: each.format(tmp_path) for key, each in properties.items()},
    )
    table.run("INSERT INTO t VALUES (1, '../a')")
    [(path,)] = table.rows("SELECT file_path FROM local.db.t.files")
    assert re.fullmatch(pattern, str(Path(path).relative_to(tmp_path)))


def test_a_branch_is_written_apart_from_main(table):
    table.create()
    table.run(FILL)
    head = table.metadata()["current-snapshot-id"]
    refs = {
        "audit": {"snapshot-id": head, "type": "branch", "min-snapshots-to-keep": 3},
        "fixed": {"snapshot-id": head, "type": "tag"},
    }
    table.edit_metadata(refs=table.metadata()["refs"] | refs)
    table.run(
        "INSERT INTO local.db.t.branch_audit VALUES (9, 'c')",
        "DELETE FROM local.db.t.branch_audit WHERE id BETWEEN 1 AND 7",
    )
    assert table.rows("SELECT id FROM t VERSION AS OF 'audit'") == [(0,), (9,)]
    assert table.ids() == list(range(8))
    assert table.metadata()["refs"]["audit"]["min-snapshots-to-keep"] == 3
    with pytest.raises(PySparkException, match="ICEBERG_READ_ONLY_TABLE"):
        table.run("INSERT INTO local.db.t.tag_fixed VALUES (9, 'c')")


def test_an_audited_write_is_not_published(table):
    table.create(properties={"write.wap.enabled": "true"})
    conf = table.session.conf
    table.run("INSERT INTO t VALUES (1, 'a')")
    conf.set("spark.wap.id", "7")
    table.run("INSERT INTO t VALUES (2, 'a')")
    assert (table.ids(), table.summary()["wap.id"]) == ([1], "7")
    conf.unset("spark.wap.id")
    conf.set("spark.wap.branch", "audit")
    table.run("INSERT INTO t VALUES (3, 'a')", "UPDATE t SET id = id + 10")
    assert table.ids() == [11, 13]
    conf.unset("spark.wap.branch")
    assert table.ids() == [1]


def test_a_summary_has_the_writers_properties_and_its_partitions(table):
    table.create(partitioning="p", properties={"write.summary.partition-limit": 1})
    options = {"snapshot-property.job": "nightly", "snapshot-property.total-records": "7"}
    table.session.sql("SELECT 1 AS id, 'a' AS p").writeTo("t").options(**options).append()
    summary = table.summary()
    assert (summary["job"], summary["total-records"]) == ("nightly", "1")
    assert summary["partitions.p=a"].startswith("added-data-files=1,added-records=1,")


@pytest.mark.parametrize(
    ("properties", "statement", "reason"),
    [
        ({"write.format.default": "orc"}, FILL, "write.format.default=orc"),
        ({"write.location-provider.impl": "a.B"}, FILL, "write.location-provider.impl"),
        ({"write.update.mode": "sideways"}, "UPDATE t SET id = 1", "write.update.mode"),
        ({"format-version": 1} | MERGE_ON_READ, "UPDATE t SET id = 1", "format version 1"),
    ],
)
def test_what_cannot_be_honoured_is_refused(table, properties, statement, reason):
    table.create(properties=properties)
    with pytest.raises(PySparkException, match=reason):
        table.run(statement)
    assert table.metadata()["snapshots"] == []


@pytest.mark.parametrize(("digits", "num_summaries"), [("07", 1), ("8f", 1), ("0f", 0)])
def test_uuids_have_bounds_only_where_readers_agree_on_their_order(table, digits, num_summaries):
    table.create(partitioning="p")
    schema = table.schema()
    schema["fields"][1]["type"] = "uuid"
    table.edit_metadata(schemas=[schema])
    low, high = (f"{digit}79c3e09-677c-4bbd-a479-3f349cb785e7" for digit in digits)
    table.run(f"INSERT INTO t VALUES (1, '{low}'), (2, '{high}'), (3, NULL)")
    [(summaries,)] = table.rows("SELECT partition_summaries FROM local.db.t.manifests")
    assert len(summaries or []) == num_summaries
    table.run(f"DELETE FROM t WHERE p = '{high}'")
    assert table.ids() == [1, 3]


def test_partitions_of_a_fixed_type_are_not_written(table):
    table.create("f BINARY", "f")
    schema = table.schema()
    schema["fields"][0]["type"] = "fixed[1]"
    table.edit_metadata(schemas=[schema])
    with pytest.raises(PySparkException, match="partition field f has the type fixed"):
        table.run("INSERT INTO t VALUES (X'01')")


def test_version_3_has_one_vector_for_a_file(table):
    table.create(
        partitioning="p", properties=MERGE_ON_READ | {"write.delete.granularity": "partition"}
    )
    table.run(FILL, "DELETE FROM t WHERE id = 0")
    table.set({"format-version": 3})
    table.run("DELETE FROM t WHERE id IN (1, 5)", "DELETE FROM t WHERE id = 2")
    assert table.ids() == [3, 4, 6, 7]
    assert counts(table, "added-dvs", "removed-dvs") == ["delete", 1, 1]
    query = "SELECT partition.p, record_count FROM local.db.t.files WHERE file_format = 'PUFFIN'"
    assert table.rows(query) == [("a", 3), ("b", 1)]


def test_version_3_keeps_the_lineage_of_rows_that_are_copied(table):
    table.create(properties={"format-version": 3})
    table.run(FILL, FILL.replace("id,", "id + 10,"))
    table.run("DELETE FROM t WHERE id BETWEEN 11 AND 15", "UPDATE t SET p = 'c' WHERE id = 16")
    [(path,)] = table.rows("SELECT file_path FROM local.db.t.files WHERE record_count = 3")
    columns = ["id", "_row_id", "_last_updated_sequence_number"]
    rows = pq.ParquetFile(path).read(columns).sort_by("id").to_pydict()
    assert list(rows.values()) == [[10, 16, 17], [8, 14, 15], [2, None, 2]]
    snapshots = table.metadata()["snapshots"]
    assert [each["first-row-id"] for each in snapshots] == [0, 8, 16, 19]
    assert table.metadata()["next-row-id"] == 22


def stored_row_ids(table):
    """By `id`, for the live rows."""
    ids = {}
    for path, first in table.rows("SELECT file_path, first_row_id FROM local.db.t.data_files"):
        live = table.rows(f"SELECT id, _pos FROM t WHERE _file = '{path}'")
        stored = pq.ParquetFile(path).read().to_pydict().get("_row_id")
        for id_, position in live:
            own = stored[position] if stored else None
            ids[id_] = first + position if own is None else own
    return ids


@pytest.mark.parametrize("mode", [{}, MERGE_ON_READ], ids=["copy-on-write", "merge-on-read"])
def test_version_3_keeps_the_ids_of_rows_that_are_updated(table, mode):
    table.create(properties=mode | {"format-version": 3})
    assert table.metadata()["current-snapshot-id"] is None
    table.run("INSERT INTO t SELECT id, 'a' FROM range(0, 9000, 1, 1)")
    table.run("DELETE FROM t WHERE id % 7 = 0", "UPDATE t SET p = 'b' WHERE id % 3 = 0")
    table.run("""MERGE INTO t USING (SELECT * FROM range(4000, 9100)) s ON t.id = s.id
        WHEN MATCHED AND s.id % 2 = 0 THEN UPDATE SET p = 'c'
        WHEN NOT MATCHED THEN INSERT (id, p) VALUES (s.id, 'd')""")
    before = stored_row_ids(table)
    assert len(set(before.values())) == len(before)
    assert all(row_id == id_ for id_, row_id in before.items() if id_ % 7 and id_ < 9000)
    table.run("UPDATE t SET p = 'e' WHERE id % 5 != 0")
    assert stored_row_ids(table) == before


@pytest.mark.parametrize("mode", [{}, MERGE_ON_READ], ids=["copy-on-write", "merge-on-read"])
def test_rows_get_ids_in_the_first_update_after_an_upgrade(table, mode):
    table.create(properties=mode)
    table.run(FILL)
    table.set({"format-version": 3})
    table.run("UPDATE t SET p = 'c' WHERE id < 3")
    assert len(set(stored_row_ids(table).values())) == 8


def test_a_table_is_written_by_its_folder_but_not_by_a_metadata_file(table):
    table.create()
    writer = table.session.sql("SELECT 1 AS id, 'a' AS p").write.format("iceberg").mode("append")
    writer.save(str(table.folder))
    reader = table.session.read.format("iceberg")
    assert reader.load(str(table.metadata_file())).count() == 1
    with pytest.raises(PySparkException, match="ICEBERG_READ_ONLY_TABLE"):
        writer.save(str(table.metadata_file()))
