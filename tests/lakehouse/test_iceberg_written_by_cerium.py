"""Spark and pyiceberg read what Cerium writes to an Iceberg table, and write after it."""

import pyarrow as pa
import pytest
from pyiceberg.catalog import load_catalog
from pyiceberg.table import StaticTable

from scripts.lakehouse import catalog_settings
from tests.tables.hadoop_catalog import MERGE_ON_READ, Table, tblproperties

TABLE = "local.db.t"
VERSION_3 = {"format-version": 3}
# The last row is all NULLs.
ALL_TYPES = """
    SELECT id, v.* FROM range(0, 7, 1, 1) LEFT JOIN (SELECT id AS n,
      id % 2 = 0 AS bo, tinyint(id) AS ti, int(id * 7 - 20) AS i, id * 3000000000 - 9 AS l,
      float(array(-0D, 0D, 1.5, 'NaN', '-Infinity', 2)[id]) AS f,
      double(array(0D, 'NaN', -1.5, -0D, 'Infinity', 2)[id]) AS d,
      cast(id * 1.25 - 3 AS DECIMAL(9, 2)) AS narrow,
      cast(id * 1e20BD - 2e20BD AS DECIMAL(38, 5)) AS wide,
      array('', 'a/b c', 'ünïcödé', repeat('😀', 20), repeat('z', 17), '=')[id] AS s,
      array(X'', X'00', X'FFFF', X'7F80', unhex(repeat('FF', 17)), X'01')[id] AS bi,
      date_add(DATE '1969-12-30', int(id * id * 20)) AS dt,
      timestamp_micros((id - 2) * id * 40000000000 - 1) AS ts,
      cast(timestamp_micros((id - 2) * 3600000000) AS TIMESTAMP_NTZ) AS ntz,
      if(id = 1, NULL, named_struct('a', int(id), 'b', array(id, NULL))) AS st,
      map(string(id), named_struct('x', double(id))) AS m
    FROM range(6)) v ON id = n"""
FILTERS = [
    *(f"{column} IS NULL" for column in ("i", "s", "st.a")),
    "bo",
    "i = -13",
    "l > 3000000000",
    "f BETWEEN 1 AND 5",
    "d < -1",
    "isnan(d)",
    "narrow = -1.75",
    "wide < 0",
    "s = repeat('😀', 20)",
    "s > 'zzzzzzzzzzzzzzzz'",
    "s LIKE 'ün%'",
    "bi = unhex(repeat('FF', 17))",
    "dt = DATE '1969-12-30'",
    "ts < TIMESTAMP '1970-01-01 00:00:00'",
    "ntz = TIMESTAMP_NTZ '1969-12-31 23:00:00'",
    "st.a = 2",
]


def rows(session, query=f"SELECT * FROM {TABLE}"):
    """As text, in which NaN equals itself."""
    return sorted(map(repr, session.sql(query).collect()))


def static_table(tmp_path):
    return StaticTable.from_metadata(str(tmp_path / "iceberg/db/t"))


def filtered(session, source):
    parts = (f"SELECT {n} AS f, id FROM {source} WHERE {each}" for n, each in enumerate(FILTERS))
    return rows(session, " UNION ALL ".join(parts))


@pytest.mark.parametrize(
    "partitioning",
    [
        "id",
        "bo, i, l, f, d, narrow, wide, s, bi, dt, ts, ntz, st.a",
        ", ".join(
            f"bucket(5, {each})"
            for each in ("i", "l", "narrow", "wide", "s", "bi", "dt", "ts", "ntz")
        ),
        ", ".join(
            f"truncate(3, {each})" for each in ("i", "l", "narrow", "wide", "s", "bi", "st.a")
        ),
        "years(dt), months(ts), days(ntz)",
        "months(dt), hours(ts), years(ntz)",
        "days(dt), days(ts), hours(ntz)",
    ],
)
def test_all_types_under_all_transforms(spark, oracle, tmp_path, partitioning):
    for session, name in ((spark, TABLE), (oracle, "local.db.reference")):
        session.sql(
            f"CREATE TABLE {name} USING iceberg PARTITIONED BY ({partitioning}) AS {ALL_TYPES}"
        )
    for query in ("SELECT * FROM {}", "SELECT partition, record_count FROM {}.partitions"):
        assert rows(oracle, query.format(TABLE)) == rows(oracle, query.format("local.db.reference"))
    assert filtered(oracle, TABLE) == filtered(spark, f"({ALL_TYPES})")

    table = static_table(tmp_path)
    assert sorted(table.scan().to_arrow()["id"].to_pylist()) == list(range(7))
    found = table.scan("i < 0 AND dt >= '1970-01-01'", selected_fields=("id",)).to_arrow()
    assert sorted(found["id"].to_pylist()) == [1, 2]


STEPS = [
    "INSERT INTO {} SELECT id, string(id % 3) FROM range(0, 30, 1, 1)",
    "DELETE FROM {} WHERE id IN (3, 4)",
    "DELETE FROM {} WHERE id IN (6, 7)",
    "ALTER TABLE {} ADD PARTITION FIELD bucket(2, id)",
    "UPDATE {} SET p = 'moved' WHERE id BETWEEN 10 AND 13",
    "ALTER TABLE {} ALTER COLUMN id TYPE BIGINT",
    "ALTER TABLE {} DROP PARTITION FIELD p",
    "ALTER TABLE {} ADD COLUMN extra DATE",
    """MERGE INTO {} t USING (SELECT id FROM range(25, 35)) s ON t.id = s.id
       WHEN MATCHED AND s.id % 2 = 0 THEN DELETE
       WHEN MATCHED THEN UPDATE SET extra = DATE '2024-02-29'
       WHEN NOT MATCHED THEN INSERT (id, p) VALUES (s.id, 'new')""",
    "DELETE FROM {} WHERE p = '0'",
    "UPDATE {} SET id = id + 100 WHERE id < 12",
]


@pytest.mark.parametrize(
    ("properties", "first"),
    [
        ({"format-version": 1}, 0),
        ({}, 1),
        (MERGE_ON_READ, 0),
        (MERGE_ON_READ, 1),
        (VERSION_3, 0),
        (VERSION_3 | MERGE_ON_READ, 1),
    ],
)
def test_cerium_and_spark_take_turns(spark, oracle, tmp_path, properties, first):
    properties = tblproperties(properties | {"commit.manifest.min-count-to-merge": 2})
    create = "CREATE TABLE {} (id INT, p STRING) USING iceberg PARTITIONED BY (p) " + properties
    for turn, step in enumerate([create, *STEPS], first):
        (spark, oracle)[turn % 2].sql(step.format(TABLE))
        spark.sql(step.format("local.db.alone"))
        assert rows(oracle) == rows(spark) == rows(spark, "SELECT * FROM local.db.alone"), step
    ids = sorted(row.id for row in spark.table(TABLE).collect())
    assert sorted(static_table(tmp_path).scan().to_arrow()["id"].to_pylist()) == ids


def test_spark_sees_the_lineage_of_rows_and_variants(spark, oracle):
    spark.sql(f"CREATE TABLE {TABLE} (id INT, v VARIANT) {tblproperties(VERSION_3)}")
    insert = f"INSERT INTO {TABLE} SELECT id, parse_json('[' || id || ']') FROM range({{}}, 1, 1)"
    spark.sql(insert.format("0, 3"))
    oracle.sql(insert.format("3, 6"))
    spark.sql(f"DELETE FROM {TABLE} WHERE id IN (1, 3)")
    spark.sql(insert.format("6, 7"))
    query = f"SELECT _row_id, _last_updated_sequence_number, to_json(v) FROM {TABLE} ORDER BY id"
    assert [tuple(row) for row in oracle.sql(query).collect()] == [
        (0, 1, "[0]"),
        (2, 1, "[2]"),
        (4, 2, "[4]"),
        (5, 2, "[5]"),
        (10, 4, "[6]"),
    ]


@pytest.mark.parametrize("mode", [{}, MERGE_ON_READ], ids=["copy-on-write", "merge-on-read"])
def test_spark_sees_an_updated_row_under_its_old_id(spark, oracle, mode):
    spark.sql(f"CREATE TABLE {TABLE} (id INT, n INT) {tblproperties(VERSION_3 | mode)}")
    spark.sql(f"INSERT INTO {TABLE} SELECT id, 0 FROM range(0, 4, 1, 1)")
    oracle.sql(f"UPDATE {TABLE} SET n = 1 WHERE id IN (1, 3)")
    spark.sql(f"UPDATE {TABLE} SET n = 2 WHERE id >= 2")
    query = f"SELECT id, _row_id, _last_updated_sequence_number FROM {TABLE}"
    expected = [(0, 0, 1), (1, 1, 2), (2, 2, 3), (3, 3, 3)]
    assert sorted(map(tuple, oracle.sql(query).collect())) == expected


def test_types_that_spark_cannot_declare(spark, oracle, tmp_path):
    table = Table.within(spark, tmp_path / "iceberg")
    table.create("id INT, u STRING, f BINARY", "bucket(4, u), bucket(4, f)")
    schema = table.schema()
    schema["fields"][1]["type"], schema["fields"][2]["type"] = "uuid", "fixed[2]"
    table.edit_metadata(schemas=[schema])
    uuids = [f"{digit}79c3e09-677c-4bbd-a479-3f349cb785e7" for digit in "0f7"]
    values = ", ".join(f"({n}, '{each}', X'0102')" for n, each in enumerate(uuids))
    table.run(f"INSERT INTO t VALUES {values}", "DELETE FROM t WHERE id = 2")
    expected = [(0, uuids[0], b"\1\2"), (1, uuids[1], b"\1\2")]
    assert sorted(map(tuple, oracle.table(TABLE).collect())) == expected
    found = static_table(tmp_path).scan(f"u = '{uuids[1]}'").plan_files()
    assert [each.file.record_count > 0 for each in found] == [True]


def test_spark_finds_each_partition_of_uuids(spark, oracle, tmp_path):
    table = Table.within(spark, tmp_path / "iceberg")
    table.create(partitioning="p")
    schema = table.schema()
    schema["fields"][1]["type"] = "uuid"
    table.edit_metadata(schemas=[schema])
    low, high = (f"{digit}79c3e09-677c-4bbd-a479-3f349cb785e7" for digit in "0f")
    table.run(f"INSERT INTO t VALUES (1, '{low}'), (2, '{high}')")
    oracle.sql(f"DELETE FROM {TABLE} WHERE p = '{low}'")
    assert table.ids() == [2]


def test_spark_follows_a_table_through_its_format_versions(spark, oracle, tmp_path):
    table = Table.within(spark, tmp_path / "iceberg")
    table.create(properties={"format-version": 1, "write.metadata.compression-codec": "gzip"})
    table.run("INSERT INTO t SELECT id, 'a' FROM range(0, 6, 1, 1)")
    table.set(MERGE_ON_READ | {"format-version": 2, "write.delete.granularity": "partition"})
    table.run("DELETE FROM t WHERE id = 0")
    table.set(VERSION_3)
    table.run("DELETE FROM t WHERE id = 1")
    oracle.sql(f"DELETE FROM {TABLE} WHERE id = 2")
    table.run("DELETE FROM t WHERE id = 3")
    query = f"SELECT id, _row_id FROM {TABLE}"
    assert sorted(map(tuple, oracle.sql(query).collect())) == [(4, 4), (5, 5)]


def test_sparks_maintenance_understands_the_history(spark, oracle):
    spark.sql(
        f"CREATE TABLE {TABLE} (id INT, p STRING) PARTITIONED BY (p) {tblproperties(MERGE_ON_READ)}"
    )
    for step in STEPS:
        spark.sql(step.format(TABLE))
    expected = rows(spark)
    for call in (
        "rewrite_data_files('db.t', options => map('rewrite-all', 'true'))",
        "rewrite_manifests('db.t')",
        "expire_snapshots('db.t', TIMESTAMP '2100-01-01 00:00:00')",
    ):
        oracle.sql(f"CALL local.system.{call}")
    assert rows(oracle) == rows(spark) == expected
    spark.sql(f"DELETE FROM {TABLE} WHERE id % 2 = 0")
    assert rows(oracle) == rows(spark)


def test_pyiceberg_and_cerium_take_turns_through_a_rest_catalog(spark, rest_catalog, unique_name):
    for key, value in catalog_settings("rest", rest_catalog).items():
        spark.conf.set(key, value)
    name = f"rest.{unique_name}.t"
    spark.sql(f"CREATE NAMESPACE rest.{unique_name}")
    spark.sql(f"CREATE TABLE {name} PARTITIONED BY (p) AS SELECT id, 'a' AS p FROM range(3)")
    table = load_catalog("rest", **rest_catalog).load_table(f"{unique_name}.t")
    table.append(pa.table({"id": [3, 4], "p": ["a", "b"]}))
    table.delete("id = 0")
    spark.sql(f"ALTER TABLE {name} ADD COLUMN c INT")
    spark.sql(f"ALTER TABLE {name} ADD PARTITION FIELD bucket(2, id)")
    spark.sql(f"UPDATE {name} SET c = id WHERE id > 2")
    found = table.refresh().scan().to_arrow().sort_by("id").select(["id", "c"])
    assert found.to_pydict() == {"id": [1, 2, 3, 4], "c": [None, None, 3, 4]}
    spark.sql(f"REPLACE TABLE {name} AS SELECT 'x' AS z")
    assert table.refresh().scan().to_arrow().to_pydict() == {"z": ["x"]}
