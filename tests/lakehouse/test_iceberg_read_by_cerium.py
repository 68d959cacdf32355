"""Cerium reads the Iceberg tables that Spark and pyiceberg write, as Spark does."""

import shutil
import uuid

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyiceberg import manifest
from pyiceberg.catalog import load_catalog
from pyiceberg.io.pyarrow import schema_to_pyarrow
from pyiceberg.schema import Schema
from pyiceberg.table import StaticTable
from pyiceberg.typedef import Record
from pyiceberg.types import FixedType, LongType, NestedField, UUIDType

from tests.lakehouse.test_iceberg_written_by_cerium import ALL_TYPES, FILTERS, TABLE
from tests.tables.hadoop_catalog import MERGE_ON_READ, Table, tblproperties

METADATA_TABLES = [
    *("snapshots", "history", "refs", "metadata_log_entries", "manifests", "partitions"),
    *("files", "data_files", "delete_files"),
]


def plain(value):
    """With maps in order, and in a form in which NaN equals NaN."""
    if isinstance(value, dict):
        return sorted((repr(key), plain(each)) for key, each in value.items())
    return [plain(each) for each in value] if isinstance(value, list | tuple) else repr(value)


def result(session, query):
    frame = session.sql(query)
    return frame.schema.treeString(), sorted(map(plain, frame.collect()), key=repr)


@pytest.fixture
def check(spark, oracle):
    def compare(*queries):
        for query in queries:
            assert result(spark, query) == result(oracle, query), query

    return compare


def run(session, *statements):
    for statement in statements:
        session.sql(statement).collect()


@pytest.mark.parametrize(
    "partitioning",
    [
        "bo, i, l, f, d, narrow, wide, s, bi, dt, ts, ntz",
        ", ".join(f"bucket(5, {each})" for each in ("i", "l", "wide", "s", "bi", "dt", "ts")),
        "truncate(10, i), truncate(50, narrow), truncate(2, s), truncate(1, bi), months(dt), "
        "hours(ts), years(ntz), truncate(3, st.a)",
    ],
    ids=["identity", "bucket", "others"],
)
def test_all_types_and_transforms(spark, oracle, check, partitioning):
    run(
        oracle, f"CREATE TABLE {TABLE} USING iceberg PARTITIONED BY ({partitioning}) AS {ALL_TYPES}"
    )
    check(
        f"SELECT *, _partition, _spec_id, _file, _pos FROM {TABLE}",
        *(f"SELECT * FROM {TABLE}.{name}" for name in ("files", "partitions", "manifests")),
    )
    # As columns, the conditions prune nothing.
    passed = oracle.sql(f"SELECT id, {', '.join(FILTERS)} FROM {TABLE} ORDER BY id").collect()
    for place, condition in enumerate(FILTERS, 1):
        ids = spark.sql(f"SELECT id FROM {TABLE} WHERE {condition} ORDER BY id").collect()
        assert [row.id for row in ids] == [row[0] for row in passed if row[place]], condition


@pytest.mark.parametrize(
    "properties",
    [
        {"format-version": 1, "write.metadata.compression-codec": "gzip"},
        MERGE_ON_READ | {"write.delete.granularity": "partition"},
        MERGE_ON_READ | {"format-version": 3, "write.avro.compression-codec": "zstd"},
    ],
    ids=["v1", "v2", "v3"],
)
def test_a_table_that_has_evolved(oracle, check, properties):
    run(
        oracle,
        f"""CREATE TABLE {TABLE} (id INT NOT NULL COMMENT 'key', p STRING, st STRUCT<a: FLOAT>)
            USING iceberg PARTITIONED BY (p) {tblproperties(properties)}""",
        f"INSERT INTO {TABLE} SELECT id, string(id % 2), struct(id) FROM range(0, 10, 1, 1)",
        f"ALTER TABLE {TABLE} CREATE TAG first RETAIN 9 DAYS",
        f"ALTER TABLE {TABLE} CREATE BRANCH side",
        f"ALTER TABLE {TABLE} ALTER COLUMN id TYPE BIGINT",
        f"ALTER TABLE {TABLE} ADD COLUMN st.b INT FIRST",
        f"ALTER TABLE {TABLE} RENAME COLUMN p TO q",
        f"ALTER TABLE {TABLE} DROP PARTITION FIELD p",
        f"ALTER TABLE {TABLE} ADD PARTITION FIELD truncate(8, id)",
        f"ALTER TABLE {TABLE} WRITE ORDERED BY truncate(2, q) DESC, id",
        f"INSERT INTO {TABLE} SELECT id, 'x', struct(1, id) FROM range(10, 20, 1, 1)",
        f"DELETE FROM {TABLE} WHERE id % 3 = 0",
        f"UPDATE {TABLE} SET q = 'y' WHERE id IN (4, 11)",
        f"DELETE FROM {TABLE}.branch_side WHERE id = 1",
    )
    check(
        f"SELECT *, _partition, _spec_id, _pos FROM {TABLE}",
        f"SELECT count(*) FROM {TABLE} WHERE q = '1' OR id = 17",
        f"SELECT * FROM {TABLE} VERSION AS OF 'first' WHERE id > 6",
        f"SELECT * FROM {TABLE}.branch_side",
        f"SHOW TBLPROPERTIES {TABLE}",
        *(f"SELECT * FROM {TABLE}.{name}" for name in METADATA_TABLES),
    )


@pytest.mark.parametrize("file_format", ["orc", "avro"])
def test_other_formats_of_files(oracle, check, file_format):
    properties = MERGE_ON_READ | {"write.format.default": file_format}
    run(
        oracle,
        f"CREATE TABLE {TABLE} USING iceberg {tblproperties(properties)} AS {ALL_TYPES}",
        f"ALTER TABLE {TABLE} RENAME COLUMN s TO text",
        f"DELETE FROM {TABLE} WHERE id % 5 = 2",
    )
    check(f"SELECT *, _pos FROM {TABLE}")


def test_variants(oracle, check):
    run(
        oracle,
        f"""CREATE TABLE {TABLE} USING iceberg TBLPROPERTIES ('format-version' = 3) AS
            SELECT id, if(id = 0, NULL, to_variant_object(struct(id))) AS v FROM range(3)""",
    )
    check(f"SELECT id, to_json(v) FROM {TABLE}", f"SELECT * FROM {TABLE}.files")


class DeleteManifestWriter(manifest.ManifestWriterV2):
    def content(self):
        return manifest.ManifestContent.DELETES

    @property
    def _meta(self):
        return super()._meta | {"content": "deletes"}

    def _with_partition(self, format_version):
        """pyiceberg declares the ids of the keys as longs, which Spark cannot read."""
        text = super()._with_partition(format_version).model_dump_json()
        ids = '"element-id":136,"element":'
        return Schema.model_validate_json(text.replace(f'{ids}"long"', f'{ids}"int"'))


def delete_by_keys(files, keys, partition=()):
    """Commits a file of equality deletes, which neither Spark nor pyiceberg does by itself."""
    table = StaticTable.from_metadata(str(files.metadata_file()))
    parent = table.current_snapshot()
    number = parent.sequence_number + 1
    path = files.folder / f"keys-{number}"
    schema = table.schema().select(*keys)
    pq.write_table(pa.table(keys, schema_to_pyarrow(schema)), f"{path}.parquet")
    deletes = manifest.DataFile.from_args(
        content=manifest.DataFileContent.EQUALITY_DELETES,
        file_path=f"{path}.parquet",
        file_format=manifest.FileFormat.PARQUET,
        partition=Record(*partition),
        record_count=pq.read_metadata(f"{path}.parquet").num_rows,
        file_size_in_bytes=path.with_suffix(".parquet").stat().st_size,
        equality_ids=[field.field_id for field in schema.fields],
    )
    spec = table.specs()[1 if partition else 0]
    output = table.io.new_output(f"{path}-m.avro")
    with DeleteManifestWriter(spec, table.schema(), output, number, "deflate") as writer:
        writer.add(manifest.ManifestEntry.from_args(snapshot_id=number, data_file=deletes))
    output = table.io.new_output(f"{path}-list.avro")
    with manifest.write_manifest_list(2, output, number, None, number, "deflate") as manifests:
        manifests.add_manifests([writer.to_manifest_file(), *parent.manifests(table.io)])
    snapshots = files.metadata()["snapshots"]
    own = {"snapshot-id": number, "sequence-number": number, "manifest-list": output.location}
    own["summary"] = {"operation": "delete"}
    files.edit_metadata(
        snapshots=[*snapshots, snapshots[-1] | own],
        last_sequence_number=number,
        current_snapshot_id=number,
        refs={},
        snapshot_log=[],
    )
    run(files.session, f"REFRESH TABLE {TABLE}")


def test_equality_deletes(spark, oracle, check, tmp_path):
    files = Table(oracle, tmp_path / "iceberg/db/t")
    rows = "SELECT nullif(id % 4, 3), string(id % 3), id FROM range(0, 12, 1, 1)"
    run(
        oracle,
        f"CREATE TABLE {TABLE} (k INT, p STRING, n INT) USING iceberg",
        f"INSERT INTO {TABLE} {rows}",
        f"ALTER TABLE {TABLE} ADD PARTITION FIELD p",
        f"INSERT INTO {TABLE} {rows}",
    )
    delete_by_keys(files, {"k": [1, None]}, partition=["0"])
    delete_by_keys(files, {"k": [2, 0], "n": [2, 5]})
    run(oracle, f"INSERT INTO {TABLE} {rows}", f"ALTER TABLE {TABLE} ALTER COLUMN k TYPE BIGINT")
    assert spark.table(TABLE).count() == 32
    check(f"SELECT * FROM {TABLE}", f"SELECT p FROM {TABLE} WHERE n > 1")
    run(spark, f"ALTER TABLE {TABLE} DROP COLUMN n", f"UPDATE {TABLE} SET k = 9 WHERE k = 0")
    assert spark.table(TABLE).count() == 32


def test_past_equality_deletes_by_a_partition_that_was_promoted(spark, tmp_path):
    files = Table.within(spark, tmp_path / "iceberg")
    files.create("k INT, p INT")
    files.run("ALTER TABLE t ADD PARTITION FIELD p", "INSERT INTO t VALUES (1, -7), (2, -7)")
    delete_by_keys(files, {"k": [1], "p": [-7]}, partition=[-7])
    version = files.metadata()["current-snapshot-id"]
    files.run("ALTER TABLE t ALTER COLUMN p TYPE BIGINT")
    assert files.rows() == files.rows(f"SELECT * FROM t VERSION AS OF {version}") == [(2, -7)]


def test_tables_of_pyiceberg(spark, check, tmp_path):
    catalog = load_catalog("own", type="in-memory", warehouse=f"file://{tmp_path}")
    catalog.create_namespace("db")
    schema = Schema(
        NestedField(1, "id", LongType(), required=True),
        NestedField(2, "u", UUIDType()),
        NestedField(3, "f", FixedType(2)),
    )
    table = catalog.create_table("db.t", schema)
    uuids = [uuid.UUID(int=each << 125) for each in range(8)]
    rows = {"id": range(8), "u": [each.bytes for each in uuids], "f": [b"ab", None] * 4}
    table.append(pa.table(rows, schema.as_arrow()))
    table.delete("id = 3")

    imported = f"{table.location()}/imported.parquet"
    with table.io.new_output(imported).create() as file:
        pq.write_table(pa.table({"id": [9]}, pa.schema([pa.field("id", pa.int64(), False)])), file)
    table.add_files([imported])
    with table.update_schema() as update:
        update.rename_column("id", "key")

    folder = tmp_path / "iceberg/db/t/metadata"
    folder.mkdir(parents=True)
    shutil.copy(table.metadata_location.removeprefix("file://"), folder / "v1.metadata.json")
    check(f"SELECT * FROM {TABLE}", f"SELECT * FROM {TABLE}.manifests")
    assert spark.sql(f"SELECT key FROM {TABLE} WHERE u = '{uuids[6]}'").collect() == [(6,)]
