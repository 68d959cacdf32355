"""CREATE, REPLACE, ALTER and DROP in a Hadoop catalog, and the metadata that they leave."""

import gzip
import json

import pytest
from pyspark.errors import PySparkException

from tests.tables.hadoop_catalog import Table, set_catalog


@pytest.fixture
def table(spark, tmp_path):
    return Table.within(spark, tmp_path / "warehouse")


def ids_of(fields):
    return {each["name"]: each["id"] for each in fields}


def test_a_new_table_has_the_ids_and_properties_that_spark_gives(table):
    columns = "s STRUCT<a: INT, b: ARRAY<INT>>, id BIGINT NOT NULL, ts TIMESTAMP"
    table.create(columns, "days(ts), bucket(4, id), truncate(2, s.a)", {"uuid": "1", "k": "v"})
    metadata = table.metadata()
    fields = table.schema()["fields"]
    assert ids_of(fields) == {"s": 1, "id": 2, "ts": 3}
    assert ids_of(fields[0]["type"]["fields"]) == {"a": 4, "b": 5}
    assert (metadata["format-version"], metadata["last-column-id"]) == (2, 6)
    assert table.spec() == [
        (1000, "ts_day", "day"),
        (1001, "id_bucket", "bucket[4]"),
        (1002, "s.a_trunc", "truncate[2]"),
    ]
    assert metadata["properties"].keys() == {"owner", "k", "write.parquet.compression-codec"}
    assert [each.name for each in table.files()] == ["v1.metadata.json", "version-hint.text"]


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("(a INT) PARTITIONED BY (days(a))", "cannot take the type int"),
        ("(a DATE) PARTITIONED BY (days(a), months(a))", "redundant"),
        ("(a DATE, a_day INT) PARTITIONED BY (days(a))", "another column has that name"),
        ("(a VARIANT)", "variant .* format version 2"),
        ("(a INT) USING csv", "the format csv"),
        ("(a INT) CLUSTER BY (a)", "CLUSTER BY"),
        ("(a INT) LOCATION '/elsewhere'", "cannot have another location"),
        ("(a INT) TBLPROPERTIES ('format-version' = '4')", "format version 4"),
        ("(a INT) TBLPROPERTIES ('write.metadata.metrics.column.b' = 'full')", "column.b"),
        ("(a INT) TBLPROPERTIES ('write.metadata.path' = '/elsewhere')", "write.metadata.path"),
        ("(a INT) TBLPROPERTIES ('commit.retry.num-retries' = 'x')", "num-retries"),
        ("AS SELECT 1 / (id - 1) AS a FROM range(2)", "DIVIDE_BY_ZERO"),
    ],
)
def test_a_refused_definition_leaves_nothing(table, definition, reason):
    with pytest.raises(PySparkException, match=reason):
        table.run(f"CREATE TABLE t {definition}")
    assert table.files() == []


def test_a_replacement_keeps_the_history_and_the_ids_of_names(table):
    table.create(partitioning="p", properties={"k": "v"})
    table.run("INSERT INTO t VALUES (1, 'a')")
    old = table.metadata()["current-snapshot-id"]
    table.run("REPLACE TABLE t PARTITIONED BY (z, p) AS SELECT 7 AS z, 'b' AS p")
    assert ids_of(table.schema()["fields"]) == {"z": 3, "p": 2}
    assert table.spec() == [(1001, "z", "identity"), (1000, "p", "identity")]
    assert table.rows() == [(7, "b")]
    assert table.rows(f"SELECT * FROM t VERSION AS OF {old}") == [(1, "a")]
    assert "parent-snapshot-id" not in table.metadata()["snapshots"][-1]
    assert table.metadata()["properties"]["k"] == "v"


def test_columns_evolve_by_their_ids(table):
    table.create("id INT NOT NULL, gone INT, s ARRAY<STRUCT<x: FLOAT>>, d DECIMAL(5, 2)")
    table.run(
        "INSERT INTO t VALUES (1, 2, array(struct(1.5F)), 1.25)",
        "ALTER TABLE t DROP COLUMN gone",
        "ALTER TABLE t ADD COLUMNS (gone INT FIRST, s.element.y INT)",
        "ALTER TABLE t ALTER COLUMN id TYPE BIGINT",
        "ALTER TABLE t ALTER COLUMN id DROP NOT NULL",
        "ALTER TABLE t ALTER COLUMN s.element.x TYPE DOUBLE",
        "ALTER TABLE t ALTER COLUMN d TYPE DECIMAL(20, 2)",
        "ALTER TABLE t ALTER COLUMN d AFTER gone",
        "ALTER TABLE t RENAME COLUMN id TO key",
        "ALTER TABLE t ALTER COLUMN key COMMENT 'why'",
    )
    fields = table.schema()["fields"]
    assert list(ids_of(fields).items()) == [("gone", 7), ("d", 4), ("key", 1), ("s", 3)]
    assert fields[2] == {"id": 1, "name": "key", "required": False, "type": "long", "doc": "why"}
    assert table.rows("SELECT gone, string(d), key, s.x, s.y FROM t") == [
        (None, "1.25", 1, [1.5], [None])
    ]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("ALTER COLUMN id TYPE DOUBLE", "cannot change from int to double"),
        ("ALTER COLUMN d TYPE DECIMAL(9, 3)", "cannot change from decimal"),
        ("ALTER COLUMN m.key TYPE BIGINT", "keys of a map"),
        ("ADD COLUMN n INT NOT NULL", "required column"),
        ("ADD COLUMN p_trunc INT", "a partition field has that name"),
        ("DROP COLUMN p", "the partition field p_trunc reads it"),
        ("ADD PARTITION FIELD truncate(2, p)", "the same as p_trunc"),
        ("ADD PARTITION FIELD bucket(2, d) AS id", "another column has that name"),
        ("DROP PARTITION FIELD id", "none such to drop"),
        ("SET TBLPROPERTIES ('format-version' = '1')", "no version before"),
        ("SET TBLPROPERTIES ('sort-order' = 'id')", "reserved"),
        ("RENAME TO db.u", "renaming"),
    ],
)
def test_a_refused_change_commits_nothing(table, change, reason):
    table.create("id INT, p STRING, d DECIMAL(5, 2), m MAP<INT, INT>", "truncate(2, p)")
    with pytest.raises(PySparkException, match=reason):
        table.run(f"ALTER TABLE t {change}")
    assert table.metadata_file().name == "v1.metadata.json"


@pytest.mark.parametrize(
    ("version", "spec"),
    [
        (
            1,
            [(1000, "p_1000", "void"), (1001, "id_bucket_8", "bucket[8]"), (1002, "p", "identity")],
        ),
        (2, [(1001, "id_bucket_8", "bucket[8]"), (1000, "p", "identity")]),
    ],
)
def test_partition_fields_come_and_go(table, version, spec):
    table.create(partitioning="p", properties={"format-version": version})
    for number, change in enumerate(("DROP {} p", "ADD {} bucket(8, id)", "ADD {} p")):
        table.run(
            f"ALTER TABLE t {change.format('PARTITION FIELD')}",
            f"INSERT INTO t VALUES ({number}, 'a')",
        )
    assert table.spec() == spec
    assert table.rows("SELECT id FROM t WHERE p = 'a'") == [(0,), (1,), (2,)]


def test_replaced_columns_are_new_ones(table):
    table.create()
    table.run("INSERT INTO t VALUES (1, 'a')", "ALTER TABLE t REPLACE COLUMNS (id STRING, n INT)")
    assert ids_of(table.schema()["fields"]) == {"id": 3, "n": 4}
    assert table.rows() == [(None, None)]


def test_an_early_table_of_version_1_is_written(table):
    table.create(partitioning="p", properties={"format-version": 1})
    required = ("format-version", "location", "last-updated-ms", "last-column-id", "schema")
    metadata = {key: table.metadata()[key] for key in required}
    metadata["partition-spec"] = [{"name": "p", "transform": "identity", "source-id": 2}]
    table.metadata_file().write_text(json.dumps(metadata))
    table.run("INSERT INTO t VALUES (1, 'a')", "ALTER TABLE t ADD PARTITION FIELD id")
    table.set({"format-version": 2})
    assert table.spec() == [(1000, "p", "identity"), (1001, "id", "identity")]
    assert table.metadata()["table-uuid"]
    assert table.rows() == [(1, "a")]


def test_version_1_is_upgraded(table):
    table.create(properties={"format-version": 1})
    table.run("INSERT INTO t VALUES (1, 'a'), (2, 'a')")
    assert {"schema", "partition-spec"} <= table.metadata().keys()
    assert "last-sequence-number" not in table.metadata()
    table.set({"format-version": 2, "write.delete.mode": "merge-on-read"})
    table.run("DELETE FROM t WHERE id % 2 = 1")
    metadata = table.metadata()
    assert (metadata["format-version"], metadata["last-sequence-number"]) == (2, 1)
    assert "schema" not in metadata
    assert "format-version" not in metadata["properties"]
    assert table.ids() == [2]


def test_properties_follow_their_columns(table):
    mapping = [{"field-id": 1, "names": ["id"]}, {"field-id": 2, "names": ["p"]}]
    metrics = "write.metadata.metrics.column."
    table.create(
        properties={"schema.name-mapping.default": json.dumps(mapping), f"{metrics}id": "none"}
    )
    table.run("ALTER TABLE t RENAME COLUMN id TO key", "ALTER TABLE t ADD COLUMN id INT")
    properties = table.metadata()["properties"]
    assert [key for key in properties if key.startswith(metrics)] == [f"{metrics}key"]
    mapped = json.loads(properties["schema.name-mapping.default"])
    assert {each["field-id"]: each["names"] for each in mapped} == {1: ["key"], 2: ["p"], 3: ["id"]}


def test_what_cerium_does_not_know_is_kept(table):
    table.create()
    schema = table.schema() | {"identifier-field-ids": [1]}
    schema["fields"][0] |= {"required": True, "colour": "red"}
    order = {
        "transform": "identity",
        "source-id": 2,
        "direction": "asc",
        "null-order": "nulls-first",
    }
    table.edit_metadata(
        schemas=[schema],
        novelty={"a": [1]},
        sort_orders=[{"order-id": 1, "fields": [order]}],
        default_sort_order_id=1,
    )
    table.run("ALTER TABLE t ADD COLUMN c INT", "INSERT INTO t VALUES (1, 'b', 1), (2, 'a', 1)")
    assert table.metadata()["novelty"] == {"a": [1]}
    assert table.schema()["fields"][0]["colour"] == "red"
    assert set(table.rows("SELECT sort_order_id FROM local.db.t.files")) == {(0,)}
    for column, reason in (("id", "identifies"), ("p", "sorted by it")):
        with pytest.raises(PySparkException, match=reason):
            table.run(f"ALTER TABLE t DROP COLUMN {column}")


def test_setting_the_current_snapshot_rolls_back(table):
    table.create()
    table.run("INSERT INTO t VALUES (1, 'a')")
    first = table.metadata()["current-snapshot-id"]
    table.run("INSERT INTO t VALUES (2, 'a')")
    table.set({"current-snapshot-id": first})
    assert table.ids() == [1]


@pytest.mark.parametrize("hint", [None, "", "1", "99", "garbage"])
def test_the_version_hint_is_only_a_hint(table, hint):
    table.create()
    table.run("INSERT INTO t VALUES (1, 'a')")
    path = table.folder / "metadata/version-hint.text"
    path.unlink()
    if hint is not None:
        path.write_text(hint)
    checksum = path.with_name(".version-hint.text.crc")
    checksum.write_text("stale")
    table.run("INSERT INTO t VALUES (2, 'a')")
    assert table.ids() == [1, 2]
    assert path.read_text() == "3"
    assert not checksum.exists()


def test_old_metadata_is_removed_and_new_is_compressed(table):
    table.create(
        properties={
            "write.metadata.previous-versions-max": 2,
            "write.metadata.delete-after-commit.enabled": "true",
            "write.metadata.compression-codec": "gzip",
        }
    )
    table.run(*(f"INSERT INTO t VALUES ({each}, 'a')" for each in range(4)))
    files = table.files("*.json")
    assert [each.name for each in files] == [f"v{each}.gz.metadata.json" for each in (3, 4, 5)]
    log = json.loads(gzip.decompress(files[-1].read_bytes()))["metadata-log"]
    assert [each["metadata-file"] for each in log] == [str(each) for each in files[:2]]
    assert table.ids() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "name", ["local.`..`.u", "local.db.`../../u`", "local.db.`/tmp`", "local.db.t.data", "local.db"]
)
def test_a_name_cannot_leave_the_warehouse_or_overlap_a_table(table, tmp_path, name):
    table.create()
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(PySparkException, match="INVALID_SCHEMA_OR_RELATION_NAME"):
        table.run(f"CREATE TABLE {name} (a INT) USING iceberg")
    table.run(f"DROP TABLE IF EXISTS {name}")
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("clause", ["", "PURGE"])
def test_a_drop_spares_the_table_of_another_catalog(table, clause):
    table.create()
    table.metadata_file().rename(table.folder / "metadata/00000-abc.metadata.json")
    files = table.files()
    table.run(f"DROP TABLE IF EXISTS t {clause}")
    with pytest.raises(PySparkException, match="TABLE_OR_VIEW_NOT_FOUND"):
        table.run(f"DROP TABLE t {clause}")
    assert table.files() == files


def test_a_table_with_damaged_metadata_is_dropped(table):
    table.create()
    table.metadata_file().write_text("{")
    table.run("DROP TABLE t")
    assert not table.folder.exists()


def test_namespaces_are_folders(table):
    table.create()
    table.run("CREATE NAMESPACE local.db.inner")
    assert table.rows("SHOW NAMESPACES IN local.db") == [("db.inner",)]
    assert table.rows("SHOW TABLES IN local.db") == [("db", "t", False)]
    with pytest.raises(PySparkException, match="SCHEMA_NOT_EMPTY"):
        table.run("DROP NAMESPACE local.db")
    with pytest.raises(PySparkException, match="properties of a namespace"):
        table.run("CREATE NAMESPACE local.other COMMENT 'why'")
    table.run("DROP NAMESPACE local.db.inner", "DROP TABLE t")
    assert list(table.folder.parent.iterdir()) == []


@pytest.mark.parametrize(("clause", "num_left"), [("", 1), ("PURGE", 0)])
def test_only_a_purge_reaches_files_elsewhere(table, tmp_path, clause, num_left):
    table.create(properties={"write.data.path": tmp_path / "data"})
    table.run("INSERT INTO t VALUES (1, 'a')", f"DROP TABLE t {clause}")
    assert len(list((tmp_path / "data").iterdir())) == num_left


def test_a_catalog_gives_defaults_and_overrides(table, tmp_path):
    options = {
        "catalog-impl": "org.apache.iceberg.hadoop.HadoopCatalog",
        "io-impl": "org.apache.iceberg.hadoop.HadoopFileIO",
        "default-namespace": "db",
        "table-default.a": "default",
        "table-default.b": "default",
        "table-override.c": "override",
    }
    set_catalog(table.session, "other", warehouse=tmp_path / "warehouse", **options)
    table.run("USE other")
    table.create(properties={"b": "given", "c": "given"})
    properties = table.metadata()["properties"]
    assert [properties[key] for key in "abc"] == ["default", "given", "override"]


@pytest.mark.parametrize("kind", ["hive", "glue", "jdbc", "nessie"])
def test_other_catalogs_are_refused_by_name(spark, kind):
    set_catalog(spark, "other", type=kind)
    with pytest.raises(PySparkException, match=f"of the type {kind}"):
        spark.sql("SHOW NAMESPACES IN other")
