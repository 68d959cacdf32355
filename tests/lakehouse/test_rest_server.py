"""Iceberg's own REST catalog server, with its tables on S3, shared with Spark and pyiceberg."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from pyiceberg.catalog.rest import RestCatalog
from pyspark.errors import PySparkException

from scripts import lakehouse
from tests.tables.s3_scenarios import rows


def connected(session, rest_catalog):
    for key, value in lakehouse.catalog_settings("rest", rest_catalog).items():
        session.conf.set(key, value)
    return session


@pytest.fixture
def db(spark, rest_catalog, unique_name):
    connected(spark, rest_catalog).sql(f"CREATE NAMESPACE rest.{unique_name}")
    return f"rest.{unique_name}"


def test_keeps_namespaces(spark, db, unique_name):
    inner = f"{db}.`a b+é`"
    spark.sql(f"CREATE NAMESPACE {inner} WITH PROPERTIES ('k' = 'v')")
    assert rows(spark.sql(f"SHOW NAMESPACES IN {db}")) == [(f"{unique_name}.`a b+é`",)]
    with pytest.raises(PySparkException, match="SCHEMA_ALREADY_EXISTS"):
        spark.sql(f"CREATE NAMESPACE {inner}")
    spark.sql(f"ALTER NAMESPACE {inner} SET PROPERTIES ('k' = 'w')")
    assert "(k,w)" in dict(rows(spark.sql(f"DESCRIBE NAMESPACE EXTENDED {inner}")))["Properties"]
    spark.sql(f"CREATE TABLE {inner}.t (n INT)")
    with pytest.raises(PySparkException, match="NOT_EMPTY"):
        spark.sql(f"DROP NAMESPACE {inner}")
    spark.sql(f"DROP TABLE {inner}.t")
    spark.sql(f"DROP NAMESPACE {inner}")
    with pytest.raises(PySparkException, match="SCHEMA_NOT_FOUND"):
        spark.sql(f"SHOW TABLES IN {inner}").collect()


def test_keeps_tables(spark, db):
    spark.conf.set("spark.sql.catalog.rest.rest-page-size", "1")
    spark.sql(f"CREATE TABLE {db}.t AS SELECT 1 AS n")
    spark.sql(f"CREATE TABLE {db}.other (n INT)")
    spark.sql(f"REPLACE TABLE {db}.t PARTITIONED BY (s) AS SELECT 'a b' AS s, 2 AS n")
    with pytest.raises(PySparkException, match="ALREADY_EXISTS"):
        spark.sql(f"ALTER TABLE {db}.t RENAME TO other")
    spark.sql(f"ALTER TABLE {db}.t RENAME TO u")
    assert [row[1] for row in rows(spark.sql(f"SHOW TABLES IN {db}"))] == ["other", "u"]
    assert rows(spark.table(f"{db}.u")) == [("a b", 2)]
    spark.sql(f"DROP TABLE {db}.u PURGE")
    with pytest.raises(PySparkException, match="TABLE_OR_VIEW_NOT_FOUND"):
        spark.table(f"{db}.u").collect()


def test_a_query_that_fails_makes_no_table(spark, db):
    with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
        spark.sql(f"CREATE TABLE {db}.t AS SELECT 1 / id AS n FROM range(2)")
    assert rows(spark.sql(f"SHOW TABLES IN {db}")) == []


def test_shares_a_table(spark, oracle, rest_catalog, db, unique_name):
    connected(oracle, rest_catalog)
    spark.sql(f"CREATE TABLE {db}.t PARTITIONED BY (bucket(2, id)) AS SELECT * FROM range(3)")
    oracle.sql(f"INSERT INTO {db}.t VALUES (3)")
    spark.sql(f"ALTER TABLE {db}.t ADD COLUMN s STRING")
    spark.sql(f"INSERT INTO {db}.t VALUES (4, 'new')")
    spark.sql(f"DELETE FROM {db}.t WHERE id < 3")
    expected = [(3, None), (4, "new")]
    assert rows(spark.table(f"{db}.t")) == rows(oracle.table(f"{db}.t")) == expected
    table = RestCatalog("rest", **rest_catalog).load_table((unique_name, "t"))
    assert sorted(table.scan().to_arrow()["id"].to_pylist()) == [3, 4]


def test_concurrent_writers_lose_no_row(spark, new_session, rest_catalog, db):
    def write(session, first):
        for n in range(first, first + 3):
            session.sql(f"INSERT INTO {db}.t VALUES ({n})")

    spark.sql(f"CREATE TABLE {db}.t (n INT) TBLPROPERTIES ('commit.retry.num-retries' = '20')")
    sessions = [connected(new_session(), rest_catalog) for _ in range(4)]
    with ThreadPoolExecutor(len(sessions)) as writers:
        list(writers.map(write, sessions, range(0, 12, 3)))
    assert rows(spark.table(f"{db}.t")) == [(n,) for n in range(12)]
