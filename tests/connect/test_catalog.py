"""What sessions share of the catalog, and what each has to itself."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from pyspark.sql.connect.session import SparkSession

from scripts.build import PROGRAM


@pytest.mark.oracle
def test_sessions_share_tables_and_global_views(new_session: Callable[[], SparkSession]) -> None:
    first, second = new_session(), new_session()
    first.sql("CREATE DATABASE common")
    first.sql("USE common")
    first.sql("CREATE TABLE numbers USING parquet AS SELECT 1 AS n")
    first.sql("CREATE GLOBAL TEMP VIEW doubled AS SELECT n * 2 AS n FROM numbers")
    second.sql("INSERT INTO common.numbers VALUES (2)")
    assert second.sql("SELECT current_database()").collect() == [("default",)]
    assert second.sql("SELECT sum(n) FROM global_temp.doubled").collect() == [(6,)]
    second.sql("DROP VIEW global_temp.doubled")
    second.sql("DROP DATABASE common CASCADE")


def test_a_session_may_have_a_warehouse_of_its_own(
    new_session: Callable[[], SparkSession], tmp_path: Path
) -> None:
    key = "spark.sql.warehouse.dir"
    first, second = new_session(), new_session()
    before = first.conf.get(key)
    first.conf.set(key, str(tmp_path))
    first.sql("CREATE TABLE apart AS SELECT 1 AS n")
    assert len(list(tmp_path.glob("apart/*.parquet"))) == 1
    assert second.sql("SHOW TABLES LIKE 'apart'").collect() == []
    first.conf.unset(key)
    assert first.conf.get(key) == before


@pytest.mark.oracle
def test_reads_a_table_that_the_program_has_changed(spark: SparkSession, tmp_path: Path) -> None:
    script = """
        CREATE DATABASE shop;
        CREATE TABLE shop.sales (code CHAR(2), n INT DEFAULT 7, k INT) PARTITIONED BY (k);
        INSERT INTO shop.sales VALUES ('a', 1, 1), ('b', 2, 2), ('c', 3, 3), ('d', 4, NULL);
        INSERT OVERWRITE shop.sales PARTITION (k = 2) (code) VALUES ('e');
        TRUNCATE TABLE shop.sales PARTITION (k = 3)"""
    subprocess.run([PROGRAM, "sql", "-e", script], cwd=tmp_path, check=True)
    folder = tmp_path / "spark-warehouse" / "shop.db" / "sales"
    rows = spark.sql(f"SELECT * FROM parquet.`{folder}` ORDER BY code").collect()
    assert rows == [("a ", 1, 1), ("d ", 4, None), ("e ", 7, 2)]
