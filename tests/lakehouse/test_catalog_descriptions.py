"""What SHOW and DESCRIBE say of tables and namespaces that Spark made, beside what Spark says."""

from scripts import lakehouse
from tests.tables.statements import rows, run


def answers(session, statements):
    return {each: [tuple(row) for row in session.sql(each).collect()] for each in statements}


def test_iceberg_tables(spark, oracle):
    run(
        oracle,
        """CREATE TABLE local.db.t (id INT NOT NULL COMMENT 'key', s STRING, at TIMESTAMP,
             point STRUCT<x: INT COMMENT 'east'>) USING iceberg
           PARTITIONED BY (s, bucket(4, id), days(at)) COMMENT 'about'
           TBLPROPERTIES ('my.secret' = 'x', 'option.k' = 'v')""",
        "CREATE TABLE local.db.p USING iceberg PARTITIONED BY (s) AS SELECT 1 AS id, 'x' AS s",
    )
    verbs = ["DESCRIBE EXTENDED", "SHOW CREATE TABLE", "SHOW TBLPROPERTIES", "SHOW COLUMNS IN"]
    statements = [f"{verb} local.db.{table}" for verb in verbs for table in "tp"]
    statements += ["DESCRIBE local.db.t id", "DESCRIBE NAMESPACE EXTENDED local.db"]
    assert answers(spark, statements) == answers(oracle, statements)


def test_namespaces_of_a_rest_catalog(spark, oracle, rest_catalog, unique_name):
    for session in (spark, oracle):
        for key, value in lakehouse.catalog_settings("rest", rest_catalog).items():
            session.conf.set(key, value)
    name = f"rest.{unique_name}"
    run(
        spark,
        f"CREATE NAMESPACE {name} COMMENT 'first' WITH PROPERTIES (a = 1, b = 2)",
        f"CREATE NAMESPACE {name}.inner",
        f"ALTER NAMESPACE {name} SET PROPERTIES (c = 3)",
        f"ALTER NAMESPACE {name} UNSET PROPERTIES (a)",
        f"COMMENT ON NAMESPACE {name} IS 'second'",
        f"CREATE TABLE {name}.inner.t AS SELECT 1 AS id",
    )
    statements = [
        f"DESCRIBE NAMESPACE EXTENDED {name}",
        f"SHOW NAMESPACES IN {name}",
        f"SHOW TABLES IN {name}.inner",
        f"SELECT record_count FROM {name}.inner.t.files",
    ]
    assert answers(spark, statements) == answers(oracle, statements)
    run(spark, f"DROP TABLE {name}.inner.t PURGE", f"DROP NAMESPACE {name}.inner")
    run(spark, f"DROP NAMESPACE {name}")
    assert rows(oracle, f"SHOW NAMESPACES IN rest LIKE '{unique_name}'") == []


def test_session_table_on_an_object_store(spark, s3, unique_name):
    for key, value in s3.spark_settings().items():
        spark.conf.set(key, value)
    path = f"s3a://{s3.bucket}/{unique_name}"
    run(spark, f"CREATE TABLE {unique_name} USING delta LOCATION '{path}' AS SELECT 1 AS id")
    run(spark, f"CACHE TABLE {unique_name}", f"INSERT INTO delta.`{path}` VALUES (2)")
    assert rows(spark, f"TABLE {unique_name}") == [(1,), (2,)]
    run(spark, f"DROP TABLE {unique_name}")
    assert rows(spark, f"SELECT * FROM delta.`{path}@v0`") == [(1,)]
