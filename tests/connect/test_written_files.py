"""The `cerium` program writes a table, and the server under test reads its folder."""

import subprocess
from pathlib import Path

import pytest
from pyspark.sql.connect.session import SparkSession

from scripts.build import PROGRAM

pytestmark = pytest.mark.oracle

ATOMS = [
    "true",
    "-3Y",
    "300S",
    "-7",
    "5000000000",
    "1.5F",
    "CAST('NaN' AS DOUBLE)",
    "-12.50",
    "-123456789012.345678",
    "CAST(-7 AS DECIMAL(19, 1))",
    "-9999999999999999999999999999999999.9999",
    "'longer than twelve bytes: é/=%'",
    "X'41'",
    "DATE '1000-01-01'",
    "TIMESTAMP '1500-03-01 01:02:03.456789'",
    "TIMESTAMP_NTZ '2024-02-29 01:02:03'",
    "INTERVAL '-1-2' YEAR TO MONTH",
    "INTERVAL '3:04' HOUR TO MINUTE",
]
NESTED = [
    "NULL",
    "array(1, NULL)",
    "array(array('a'), array(), NULL)",
    "map('k', INTERVAL '3' DAY, 'none', NULL)",
    "named_struct('a', array(named_struct('b c', map(1, 2.5))), 'd', CAST(NULL AS DATE))",
]


def select_with_nulls(values: list[str]) -> str:
    """A row of the values, and a row of NULLs."""
    columns = ", ".join(f"if(id = 0, {value}, NULL) AS c{i}" for i, value in enumerate(values))
    return f"SELECT id, {columns} FROM range(2)"


def write_table(folder: Path, clauses: str, query: str) -> Path:
    statement = f"CREATE TABLE t USING parquet {clauses} AS {query}"
    command = [PROGRAM, "sql", "--conf", "spark.sql.session.timeZone=UTC", "-e", statement]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "spark-warehouse" / "t"


def assert_reads_as(spark: SparkSession, table: str, query: str) -> None:
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    schema = spark.sql(query).schema
    assert spark.sql(f"SELECT * FROM {table}").schema.simpleString() == schema.simpleString()
    texts = ", ".join(f"CAST({name} AS STRING)" for name in schema.names)
    actual = spark.sql(f"SELECT {texts} FROM {table} ORDER BY id").collect()
    assert actual == spark.sql(f"SELECT {texts} FROM ({query}) ORDER BY id").collect()


@pytest.mark.parametrize("codec", ["snappy", "none", "gzip", "zstd", "lz4", "lz4_raw"])
def test_every_type_reads_back(spark: SparkSession, tmp_path: Path, codec: str) -> None:
    query = select_with_nulls(ATOMS + NESTED)
    table = write_table(tmp_path, f"OPTIONS (compression '{codec}')", query)
    assert_reads_as(spark, f"parquet.`{table}`", query)


def test_every_type_reads_back_from_a_partition(spark: SparkSession, tmp_path: Path) -> None:
    query = select_with_nulls(ATOMS)
    names = ", ".join(f"c{i}" for i in range(len(ATOMS)))
    table = write_table(tmp_path, f"PARTITIONED BY ({names})", query)
    columns = ", ".join(f"{f.name} {f.dataType.simpleString()}" for f in spark.sql(query).schema)
    spark.sql(f"CREATE TEMPORARY VIEW v ({columns}) USING parquet OPTIONS (path '{table}')")
    assert_reads_as(spark, "v", query)


def test_a_table_of_no_rows_keeps_its_schema(spark: SparkSession, tmp_path: Path) -> None:
    query = "SELECT id, array(id) AS ids FROM range(0)"
    assert_reads_as(spark, f"parquet.`{write_table(tmp_path, '', query)}`", query)
