"""Data files of tables: every format, every change of type, and the types that Spark lacks."""

import json
import uuid

import pytest
from pyiceberg.table import StaticTable

TABLE = "local.db.t"
ROWS = """
    SELECT id, int(id - 2) AS i, float(id / 10) AS f, cast(id / 4 AS DECIMAL(7, 2)) AS n,
      if(id % 3 = 0, NULL, repeat('é', id % 20)) AS s, unhex(hex(id + 16)) AS b, id % 2 = 0 AS even,
      date_add(DATE '1500-02-27', int(id * 111)) AS day,
      timestamp_micros((id % 12 - 6) * 3000000000000001) AS ts,
      cast(timestamp_micros((id - 5) * 86400000123) AS TIMESTAMP_NTZ) AS ntz,
      if(id % 4 = 1, NULL, named_struct('x', int(id), 'y', string(id))) AS point,
      array(named_struct('x', float(id), 'y', id), NULL) AS line,
      map(int(id), named_struct('x', int(id))) AS by_int, map(string(id), array(id)) AS by_text
    FROM range({}, {}, 1, 1)"""
CHANGES = [
    "ALTER COLUMN i TYPE BIGINT",
    "ALTER COLUMN f TYPE DOUBLE",
    "ALTER COLUMN n TYPE DECIMAL(30, 2)",
    "ALTER COLUMN line.element.x TYPE DOUBLE",
    "ALTER COLUMN by_int.value.x TYPE BIGINT",
    "ALTER COLUMN point.y FIRST",
    "RENAME COLUMN point.x TO z",
    "RENAME COLUMN s TO text",
    "DROP COLUMN even",
    "ADD COLUMNS (even BOOLEAN, point.x INT, by_int.value.y STRING)",
]


def rows(session, query):
    """As text, since Python's dates and times have another calendar."""
    found = session.sql(f"SELECT to_json(struct(*)) FROM ({query})").collect()
    return sorted(row[0] for row in found)


def test_an_iceberg_table_in_three_formats(spark, oracle):
    oracle.sql(
        f"CREATE TABLE {TABLE} USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') "
        f"AS {ROWS.format(0, 10)}"
    )
    for start, name in ((10, "orc"), (3010, "avro")):
        oracle.sql(f"ALTER TABLE {TABLE} SET TBLPROPERTIES ('write.format.default' = '{name}')")
        oracle.sql(f"INSERT INTO {TABLE} {ROWS.format(start, start + 3000)}")
        oracle.sql(f"DELETE FROM {TABLE} WHERE id % {start + 7} IN (3, 2100)")
    for change in CHANGES:
        oracle.sql(f"ALTER TABLE {TABLE} {change}")
    for query in (
        f"SELECT *, t._pos, t._file FROM {TABLE}",
        f"SELECT point.x, line.y FROM {TABLE} WHERE point.z > 5 AND f < 400 AND t._pos % 7 = 0",
        f"SELECT count(id + 1), count(*) FROM {TABLE}",
        f"SELECT DISTINCT input_file_name() FROM {TABLE}",
    ):
        assert rows(spark, query) == rows(oracle, query)


@pytest.mark.parametrize("name", ["parquet", "orc", "avro"])
def test_uuids_and_fixed_bytes(spark, oracle, tmp_path, name):
    oracle.sql(
        f"CREATE TABLE {TABLE} (id INT NOT NULL, u STRING, b BINARY, us ARRAY<STRING>) "
        f"USING iceberg TBLPROPERTIES ('write.format.default' = '{name}')"
    )
    folder = tmp_path / "iceberg/db/t"
    metadata = json.loads((folder / "metadata/v1.metadata.json").read_text())
    _, u, b, us = metadata["schemas"][0]["fields"]
    u["type"], b["type"], us["type"]["element"] = "uuid", "fixed[3]", "uuid"
    (folder / "metadata/v2.metadata.json").write_text(json.dumps(metadata))
    oracle.sql(f"REFRESH TABLE {TABLE}")

    low, high = "0a9c3e09-677c-4bbd-a479-3f349cb785e7", "7F000000-0000-4000-8000-00000000000A"
    insert = f"""INSERT INTO {TABLE} VALUES (1, '{low}', X'0001FF', array('{high}', NULL)),
        (2, '{high}', X'FF0000', array()), (3, NULL, NULL, NULL)"""
    oracle.sql(insert)
    if name == "parquet":
        spark.sql(insert)
        oracle.sql(f"REFRESH TABLE {TABLE}")
        scan = StaticTable.from_metadata(str(folder)).scan(selected_fields=("u",))
        found = {str(uuid.UUID(str(each))) for each in scan.to_arrow()["u"].to_pylist() if each}
        assert found == {low, high.lower()}
    for condition in ("true", f"u = '{high.lower()}'", "b = X'0001FF'"):
        query = f"SELECT * FROM {TABLE} WHERE {condition}"
        assert rows(spark, query) == rows(oracle, query) != []


def test_a_delta_table_with_widened_types_and_the_old_calendar(spark, oracle, tmp_path):
    table = f"delta.`{tmp_path / 'd'}`"
    for kind in ("datetime", "int96"):
        oracle.conf.set(f"spark.sql.parquet.{kind}RebaseModeInWrite", "LEGACY")
    oracle.conf.set("spark.sql.parquet.outputTimestampType", "INT96")
    oracle.sql(
        f"""CREATE TABLE {table} USING delta TBLPROPERTIES ('delta.enableTypeWidening' = 'true')
        AS SELECT *, tinyint(id % 9) AS tiny, id AS big, day AS kept FROM ({ROWS.format(0, 40)})"""
    )
    widened = {
        "i": "DOUBLE",
        "n": "DECIMAL(22, 5)",
        "day": "TIMESTAMP_NTZ",
        "tiny": "DECIMAL(11, 1)",
        "big": "DECIMAL(21, 1)",
        "point.x": "BIGINT",
    }
    for column, to in widened.items():
        oracle.sql(f"ALTER TABLE {table} ALTER COLUMN {column} TYPE {to}")
    conditions = "i > 3.5 AND n < 9.001 AND tiny >= 2 AND big <> 11 AND day > '1502-01-01'"
    for query in (
        f"SELECT *, input_file_name(), _metadata.file_path FROM {table}",
        f"SELECT id FROM {table} WHERE {conditions}",
    ):
        assert rows(spark, query) == rows(oracle, query) != []
