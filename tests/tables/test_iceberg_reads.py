"""Pruning, time travel, metadata tables and damaged files of an Iceberg table."""

import gzip
import json
import re
import shutil
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.errors import PySparkException

from tests.tables.hadoop_catalog import MERGE_ON_READ, Table

# One file for each of the partitions `a` and `b`.
FILL = "INSERT INTO t SELECT id, if(id < 4, 'a', 'b') FROM range(0, 8, 1, 1)"
NO_METRICS = {"write.metadata.metrics.default": "none"}


@pytest.fixture
def table(spark, tmp_path):
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    return Table.within(spark, tmp_path / "warehouse")


def skipped(table, query, what="Files"):
    [(plan,)] = table.rows(f"EXPLAIN ANALYZE {query}")
    return sum(int(count) for count in re.findall(rf"skipped{what}=(\d+)", plan))


def snapshot_ids(table):
    return [each["snapshot-id"] for each in table.metadata()["snapshots"]]


def edit_columns(table, *added, **members):
    schema = table.schema()
    schema["fields"] += added
    table.edit_metadata(schemas=[schema], last_column_id=99, **members)


def column(number, name, type_, **members):
    return {"id": number, "name": name, "required": False, "type": type_, **members}


@pytest.mark.parametrize(
    ("partitioning", "condition", "num_read"),
    [
        ("s", "upper(s) = 'K07'", 1),
        ("bucket(8, id)", "id = 7", 1),
        ("bucket(8, st.n)", "st.n IN (7, 7 + 0) OR 7 = st.n", 1),
        ("bucket(8, s)", "s IS NULL", 0),
        ("truncate(10, id)", "id BETWEEN 10 AND 29", 2),
        ("truncate(2, s)", "s LIKE 'k1%'", 1),
        ("years(ts)", "ts >= '2025-01-01'", 1),
        ("months(ts)", "ts < '2024-03-01'", 2),
        ("days(ts)", "cast(ts AS DATE) = '2024-01-11'", 1),
        ("hours(ts)", "ts = '2024-01-11 00:30:00'", 1),
    ],
)
def test_partitions_alone_rule_files_out(table, partitioning, condition, num_read):
    table.create("id INT, s STRING, ts TIMESTAMP, st STRUCT<n: INT>", partitioning, NO_METRICS)
    table.run(
        """INSERT INTO t SELECT id, printf('k%02d', id), date_add('2024-01-01', int(id) * 10),
             struct(id) FROM range(0, 40, 1, 1)"""
    )
    query = f"SELECT id FROM t WHERE {condition}"
    assert len(table.files("*.parquet")) - skipped(table, query) == num_read
    assert table.rows(query) == table.rows(f"{query} OR rand() < 0")


def test_summaries_rule_manifests_out_and_bounds_rule_files_out(table):
    table.create("id INT, p STRING, d DOUBLE", "p")
    table.run(
        "INSERT INTO t VALUES (1, 'a', 1)",
        "INSERT INTO t VALUES (2, 'b', 2), (3, 'b', double('NaN'))",
        "INSERT INTO t VALUES (4, NULL, NULL)",
    )
    assert skipped(table, "SELECT * FROM t WHERE p = 'b'", "Manifests") == 2
    assert skipped(table, "SELECT * FROM t WHERE id > 3") == 2
    assert skipped(table, "SELECT * FROM t WHERE d > 5") == 2
    assert table.rows("SELECT id FROM t WHERE d > 5") == [(3,)]


def test_the_date_of_a_timestamp_may_go_back(table):
    # At 00:01 on that day, Newfoundland's clocks were turned back to 23:01.
    table.session.conf.set("spark.sql.session.timeZone", "America/St_Johns")
    table.create("id INT, ts TIMESTAMP", "days(ts)")
    table.run(
        """INSERT INTO t SELECT id, TIMESTAMP '2006-10-29 02:30:30Z' + id * INTERVAL 50 MINUTES
           FROM range(0, 3, 1, 1)"""
    )
    assert table.rows("SELECT id FROM t WHERE to_date(ts) = '2006-10-28'") == [(1,)]
    assert skipped(table, "SELECT id FROM t WHERE to_date(ts) = '2006-10-27'") == 1


def test_a_past_snapshot_has_its_own_types(table):
    table.create("id INT, f FLOAT", "id, f")
    table.run(
        "INSERT INTO t VALUES (1, 0.5), (2, 1.5)",
        "ALTER TABLE t ALTER COLUMN id TYPE BIGINT",
        "ALTER TABLE t ALTER COLUMN f TYPE DOUBLE",
        "INSERT INTO t VALUES (5000000000, 0.1D)",
    )
    assert table.rows("SELECT * FROM t WHERE id > 1") == [(2, 1.5), (5000000000, 0.1)]
    past = f"t VERSION AS OF {snapshot_ids(table)[0]}"
    assert table.rows(f"SELECT typeof(id), * FROM {past} WHERE f > 1") == [("int", 2, 1.5)]


def test_a_replaced_table_keeps_the_types_of_its_past_partitions(table):
    table.create(partitioning="p")
    table.run(FILL, "REPLACE TABLE t PARTITIONED BY (p) AS SELECT 9 AS id, DATE '2024-01-02' AS p")
    version = f"VERSION AS OF {snapshot_ids(table)[0]}"
    assert table.rows() == [(9, date(2024, 1, 2))]
    assert table.rows(f"SELECT * FROM t {version} WHERE p = 'b' AND id < 5") == [(4, "b")]
    assert table.rows(f"SELECT partition.p FROM local.db.t.files {version}") == [("a",), ("b",)]
    table.run("DROP TABLE t PURGE")
    assert not table.folder.exists()


def test_snapshots_have_times_of_their_own_after_a_clock_that_is_ahead(table):
    table.create()
    table.edit_metadata(last_updated_ms=4_000_000_000_000)
    table.run("INSERT INTO t VALUES (1, 'a')", "INSERT INTO t VALUES (2, 'a')")
    assert table.rows("SELECT id FROM t TIMESTAMP AS OF timestamp_seconds(4000000000)") == [(1,)]


@pytest.fixture
def history(table):
    """Three appends, at the seconds 1, 2 and 3. A column came after the first, which has refs."""
    table.create("id INT")
    table.run(
        "INSERT INTO t VALUES (1)",
        "ALTER TABLE t ADD COLUMN n INT",
        "INSERT INTO t VALUES (2, 2)",
        "INSERT INTO t VALUES (3, 3)",
    )
    ids = snapshot_ids(table)
    refs = {name: {"snapshot-id": ids[0], "type": name} for name in ("branch", "tag")}
    table.edit_metadata(
        refs=table.metadata()["refs"] | {"b": refs["branch"], "g": refs["tag"]},
        snapshot_log=[{"timestamp-ms": 1000 * n, "snapshot-id": ids[n - 1]} for n in (1, 2, 3)],
    )
    return ids


def test_time_travel(table, history):
    expected = {
        f"t VERSION AS OF {history[0]}": [(1,)],
        f"t.snapshot_id_{history[1]}": [(1, None), (2, 2)],
        "t VERSION AS OF 'g'": [(1,)],
        "t.tag_g": [(1,)],
        "t VERSION AS OF 'b'": [(1, None)],
        "t.branch_b": [(1, None)],
        "t TIMESTAMP AS OF '1970-01-01 00:00:01.999'": [(1,)],
        "t.at_timestamp_2000": [(1, None), (2, 2)],
    }
    assert {name: table.rows(f"SELECT * FROM local.db.{name}") for name in expected} == expected
    assert table.rows("SELECT count(*) FROM local.db.t.files VERSION AS OF 'g'") == [(1,)]
    for name in ("t VERSION AS OF 7", "t.tag_x", "t.branch_x", "t TIMESTAMP AS OF '1970-01-01'"):
        with pytest.raises(PySparkException, match="The table has no"):
            table.rows(f"SELECT * FROM local.db.{name}")


def test_a_session_that_audits_reads_its_branch(table, history):
    table.session.table("t").createTempView("earlier")
    table.session.conf.set("spark.wap.branch", "b")
    assert table.ids() == [1, 2, 3]
    table.set({"write.wap.enabled": "true"})
    assert table.ids() == [1]
    assert table.rows("SELECT id FROM earlier") == [(1,)]


def test_reader_options(table, history):
    def ids(options):
        return sorted(row.id for row in table.session.read.options(**options).table("t").collect())

    assert ids({"branch": "b"}) == ids({"versionAsOf": "g"}) == [1]
    assert ids({"start-snapshot-id": history[0]}) == [2, 3]
    assert ids({"start-snapshot-id": history[0], "end-snapshot-id": history[1]}) == [2]
    for options, problem in [
        ({"snapshot-id": history[0]}, "versionAsOf"),
        ({"tag": "g"}, "versionAsOf"),
        ({"as-of-timestamp": 1000}, "timestampAsOf"),
        ({"end-snapshot-id": history[1]}, "needs `start-snapshot-id`"),
        ({"start-snapshot-id": history[2]}, "does not come before"),
    ]:
        with pytest.raises(PySparkException, match=problem):
            ids(options)


def test_metadata_columns_and_tables(table):
    table.create(partitioning="p", properties=MERGE_ON_READ)
    table.run(FILL, "DELETE FROM t WHERE id = 5")
    [file] = [path for path in table.files("p=b/*.parquet") if "delete" not in path.name]
    assert table.rows("SELECT _file, _pos, _spec_id, _partition.p FROM t WHERE id = 6") == [
        (str(file), 2, 0, "b")
    ]
    first, second = snapshot_ids(table)
    expected = {
        "operation, parent_id FROM snapshots": [("append", None), ("delete", first)],
        "count_if(is_current_ancestor) FROM history": [(2,)],
        "name, type, snapshot_id FROM refs": [("main", "BRANCH", second)],
        "latest_sequence_number FROM metadata_log_entries": [(1,), (2,), (None,)],
        "content, partition_summaries[0].upper_bound FROM manifests": [(0, "b"), (1, "b")],
        "content, record_count FROM files WHERE partition.p = 'b'": [(0, 4), (1, 1)],
        "readable_metrics.id.upper_bound FROM data_files": [(3,), (7,)],
        "partition.p FROM delete_files": [("b",)],
        "partition.p, position_delete_record_count, last_updated_snapshot_id FROM partitions": [
            ("a", 0, first),
            ("b", 1, second),
        ],
    }
    for query, rows in expected.items():
        assert table.rows("SELECT " + query.replace("FROM ", "FROM local.db.t.")) == rows
    with pytest.raises(PySparkException, match="the metadata table `all_entries`"):
        table.rows("SELECT * FROM local.db.t.all_entries")
    with pytest.raises(PySparkException, match="the metadata column `_deleted`"):
        table.rows("SELECT id FROM t WHERE _deleted")


def test_a_table_that_is_made_again_is_read_anew(table):
    for value in (1, 2):
        table.create("id INT")
        table.run(f"INSERT INTO t VALUES ({value})")
        assert table.ids() == [value]
        shutil.rmtree(table.folder)


def test_the_oldest_form_of_metadata_under_gzip(table):
    table.create(partitioning="p", properties={"format-version": 1})
    table.run(FILL)
    metadata = table.metadata()
    kept = (
        "format-version",
        "location",
        "last-updated-ms",
        "last-column-id",
        "current-snapshot-id",
    )
    snapshot = {key: metadata["snapshots"][0][key] for key in ("snapshot-id", "timestamp-ms")}
    oldest = {key: metadata[key] for key in kept} | {
        "schema": {"type": "struct", "fields": table.schema()["fields"]},
        "partition-spec": [{"name": "p", "transform": "identity", "source-id": 2}],
        "snapshots": [snapshot | {"manifests": [str(path) for path in table.files("*-m0.avro")]}],
    }
    newest = table.folder / "metadata/v3.gz.metadata.json"
    newest.write_bytes(gzip.compress(json.dumps(oldest).encode()))
    assert table.rows("SELECT count(*) FROM t WHERE p = 'b'") == [(4,)]
    assert table.rows("SELECT operation, summary FROM local.db.t.snapshots") == [(None, None)]


def test_initial_defaults(table):
    table.create("id INT")
    table.run("INSERT INTO t VALUES (1)")
    point = {"type": "struct", "fields": [column(7, "x", "long", **{"initial-default": 7})]}
    defaults = [("date", "2024-02-29"), ("string", "é"), ("binary", "00ff"), (point, {})]
    defaults.append(("unknown", None))
    edit_columns(
        table,
        *(
            column(number, f"c{number}", type_, **{"initial-default": value})
            for number, (type_, value) in enumerate(defaults, 2)
        ),
        format_version=3,
        next_row_id=0,
    )
    assert table.rows("SELECT * FROM t WHERE c3 = 'é'") == [
        (1, date(2024, 2, 29), "é", b"\0\xff", (7,), None)
    ]


def test_files_without_ids_are_read_by_the_name_mapping(table):
    table.create("id INT, p STRING, n INT", properties=NO_METRICS)
    table.run("INSERT INTO t VALUES (0, '', 0)")
    mapping = [{"field-id": 1, "names": ["id", "key"]}, {"field-id": 2, "names": ["n"]}]
    table.set({"schema.name-mapping.default": json.dumps(mapping)})
    [file] = table.files("*.parquet")
    pq.write_table(pa.table({"n": ["x"], "key": pa.array([7], pa.int32())}), file)
    assert table.rows() == [(7, "x", None)]


def test_an_unknown_transform_rules_nothing_out(table):
    table.create(partitioning="bucket(4, id)", properties=NO_METRICS)
    table.run(FILL)
    [spec] = table.metadata()["partition-specs"]
    spec["fields"][0]["transform"] = "zorder"
    table.edit_metadata(partition_specs=[spec])
    assert table.rows("SELECT * FROM t WHERE id = 6") == [(6, "b")]
    with pytest.raises(PySparkException, match="zorder"):
        table.run(FILL)


@pytest.mark.parametrize("type_", ["time", "timestamp_ns", "geometry(srid:4326)"])
def test_types_that_are_lacking_are_named(table, type_):
    table.create()
    edit_columns(table, column(3, "c", type_))
    with pytest.raises(PySparkException, match=re.escape(f"the type {type_}, which `c` has")):
        table.rows()


def test_encryption_and_later_versions_are_named(table):
    table.create()
    table.run(FILL)
    table.edit_metadata(snapshots=[table.metadata()["snapshots"][0] | {"key-id": "k"}])
    with pytest.raises(PySparkException, match="encryption"):
        table.rows()
    table.edit_metadata(format_version=4)
    with pytest.raises(PySparkException, match="format version 4"):
        table.rows()


@pytest.mark.parametrize(
    "members",
    [
        {"current_snapshot_id": 1},
        {"current_schema_id": 9},
        {"default_spec_id": 9},
        {"snapshots": {}},
        {"last_column_id": 1.5},
        {"location": None},
        {"schemas": [{"schema-id": 0, "fields": [column(1, "a", "int"), column(1, "b", "int")]}]},
    ],
    ids=lambda members: next(iter(members)),
)
def test_metadata_that_makes_no_sense_is_named(table, members):
    table.create()
    table.edit_metadata(**members)
    with pytest.raises(PySparkException, match=r"v2\.metadata\.json.* damaged"):
        table.rows()


@pytest.mark.parametrize("pattern", ["v3.*.json", "snap-*", "*-m?.avro", "*.parquet"])
def test_missing_and_damaged_files_are_named(table, pattern):
    table.create(properties=MERGE_ON_READ)
    table.run(FILL, "DELETE FROM t WHERE id = 5")
    first, _ = snapshot_ids(table)
    files = [path for path in table.files(pattern) if str(first) not in path.name]
    assert files
    for file in files:
        sound = file.read_bytes()
        for damaged in (b"", sound[: len(sound) // 2], sound[:-5], sound[::-1], None):
            if damaged is not None:
                file.write_bytes(damaged)
            elif file.suffix != ".json":
                file.unlink()
            with pytest.raises(PySparkException, match=re.escape(file.name)):
                table.rows()
        file.write_bytes(sound)
        assert len(table.rows()) == 7
