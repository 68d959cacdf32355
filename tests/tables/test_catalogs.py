"""How names reach catalogs, namespaces and tables, and what the session says of them."""

import pytest
from pyspark.errors import PySparkException

from tests.tables.hadoop_catalog import set_catalog
from tests.tables.statements import condition_of, rows, run


@pytest.fixture
def lake(spark, tmp_path):
    """A session with the Hadoop catalog `lake`, and in it the table `db.t`."""
    set_catalog(spark, "lake", type="hadoop", warehouse=tmp_path)
    run(
        spark,
        """CREATE TABLE lake.db.t (id INT NOT NULL COMMENT 'key', s STRING) USING iceberg
           PARTITIONED BY (s) COMMENT 'about' TBLPROPERTIES ('a' = 'b', 'my.secret' = 'x')""",
        "INSERT INTO lake.db.t VALUES (1, 'x')",
    )
    return spark


def place(session):
    (current,) = rows(session, "SHOW CURRENT NAMESPACE")
    assert rows(session, "SELECT current_catalog(), current_database()") == [current]
    assert (session.catalog.currentCatalog(), session.catalog.currentDatabase()) == current
    return current


def test_use_moves_among_catalogs(lake):
    run(lake, "CREATE DATABASE IF NOT EXISTS elsewhere")
    for statement, expected in [
        ("USE elsewhere", ("spark_catalog", "elsewhere")),
        ("USE lake", ("lake", "")),
        ("USE db", ("lake", "db")),
        ("SET CATALOG lake", ("lake", "db")),
        ("USE spark_catalog", ("spark_catalog", "default")),
        ("USE lake.db", ("lake", "db")),
        ("USE SPARK_CATALOG.elsewhere", ("spark_catalog", "elsewhere")),
        ("SET CATALOG lake", ("lake", "")),
        ("USE NAMESPACE db", ("lake", "db")),
    ]:
        run(lake, statement)
        assert place(lake) == expected, statement
    assert rows(lake, "SELECT t.id, db.t.s, lake.db.t.id FROM t") == [(1, "x", 1)]
    assert condition_of(lake, "USE nowhere") == "SCHEMA_NOT_FOUND"
    assert condition_of(lake, "USE spark_catalog.nowhere") == "SCHEMA_NOT_FOUND"
    assert condition_of(lake, "SET CATALOG nowhere") == "CATALOG_NOT_FOUND"
    assert place(lake) == ("lake", "db")


def test_default_catalog_leaves_files_and_temporary_views_within_reach(lake, tmp_path):
    lake.range(2).write.parquet(str(tmp_path / "files"))
    lake.conf.set("spark.sql.defaultCatalog", "lake")
    run(lake, "CREATE OR REPLACE GLOBAL TEMP VIEW g AS SELECT id FROM db.t")
    assert place(lake) == ("lake", "")
    assert rows(lake, "SHOW NAMESPACES LIKE 'd*'") == [("db",)]
    assert rows(lake, "SELECT * FROM global_temp.g") == [(1,)]
    assert rows(lake, f"SELECT * FROM parquet.`{tmp_path}/files`") == [(0,), (1,)]
    assert condition_of(lake, "SELECT no_such_function()") == "UNRESOLVED_ROUTINE"


def test_catalog_is_listed_once_it_is_used(lake, tmp_path):
    set_catalog(lake, "idle", type="hadoop", warehouse=tmp_path)
    assert rows(lake, "SHOW CATALOGS") == [("lake",), ("spark_catalog",)]
    assert [each.name for each in lake.catalog.listCatalogs("l*")] == ["lake"]


@pytest.mark.parametrize("name", ["other", "spark_catalog"])
def test_unknown_class_is_refused_when_it_is_needed(spark, name):
    run(spark, f"SET spark.sql.catalog.{name}=com.example.Catalog")
    assert rows(spark, "SELECT 1") == [(1,)]
    with pytest.raises(PySparkException, match=r"NOT_IMPLEMENTED.*com\.example\.Catalog"):
        run(spark, f"SELECT * FROM {name}.db.t")


@pytest.mark.parametrize("option", ["credential", "token", "s3.secret-access-key"])
def test_set_hides_secrets(spark, option):
    key = f"spark.sql.catalog.lake.{option}"
    spark.conf.set(key, "hunter2")
    assert rows(spark, f"SET `{key}`") == [(key, "*********(redacted)")]
    assert "hunter2" not in str(rows(spark, "SET"))


def test_namespaces_nest(lake, tmp_path):
    run(lake, "CREATE NAMESPACE lake.a.b", "CREATE NAMESPACE IF NOT EXISTS lake.a.b")
    run(lake, "CREATE TABLE lake.a.b.t USING iceberg AS SELECT 7 AS id")
    assert rows(lake, "SHOW NAMESPACES IN lake") == [("a",), ("db",)]
    assert rows(lake, "SHOW NAMESPACES IN lake.a") == [("a.b",)]
    assert rows(lake, "SHOW TABLES IN lake.a.b LIKE 't*'") == [("a.b", "t", False)]
    assert rows(lake, "SELECT operation FROM lake.a.b.t.snapshots") == [("append",)]
    assert dict(rows(lake, "DESCRIBE NAMESPACE EXTENDED lake.a.b")) == {
        "Catalog Name": "lake",
        "Namespace Name": "a.b",
        "Location": f"{tmp_path}/a/b",
        "Properties": "",
    }
    run(lake, "DROP TABLE lake.a.b.t", "DROP NAMESPACE lake.a.b", "DROP NAMESPACE lake.a")
    run(lake, "DROP NAMESPACE IF EXISTS lake.a")
    assert rows(lake, "SHOW NAMESPACES IN lake") == [("db",)]


def test_describe_table(lake, tmp_path):
    described = [tuple(row) for row in lake.sql("DESCRIBE EXTENDED lake.db.t").collect()]
    assert described[:7] == [
        ("id", "int", "key"),
        ("s", "string", None),
        ("# Partition Information", "", ""),
        ("# col_name", "data_type", "comment"),
        ("s", "string", None),
        ("", "", ""),
        ("# Metadata Columns", "", ""),
    ]
    details = {label: text for label, text, _ in described}
    assert details["Name"] == "lake.db.t"
    assert (details["Comment"], details["Provider"]) == ("about", "iceberg")
    assert details["Location"] == f"{tmp_path}/db/t"
    assert "my.secret=*********(redacted)" in details["Table Properties"]
    assert details["Statistics"] == "24 bytes, 1 rows"
    assert dict(rows(lake, "DESCRIBE lake.db.t t.ID"))["comment"] == "key"
    assert rows(lake, "SHOW COLUMNS IN t IN lake.db") == [("id",), ("s",)]
    assert rows(lake, "SHOW TBLPROPERTIES lake.db.t ('a')") == [("a", "b")]
    ((*_, information),) = rows(lake, "SHOW TABLE EXTENDED IN lake.db LIKE 't'")
    assert information.startswith("Catalog: lake\nNamespace: db\nTable: t\nType: MANAGED\n")


def test_hidden_partitions_are_described(lake):
    run(lake, "CREATE TABLE lake.db.h (id INT, at DATE) PARTITIONED BY (bucket(4, id), days(at))")
    assert [tuple(row) for row in lake.sql("DESCRIBE lake.db.h").collect()][3:] == [
        ("# Partitioning", "", ""),
        ("Part 0", "bucket(4, id)", ""),
        ("Part 1", "days(at)", ""),
    ]
    ((statement,),) = rows(lake, "SHOW CREATE TABLE lake.db.h")
    assert statement.startswith(
        "CREATE TABLE lake.db.h (\n  id INT,\n  at DATE)\nUSING iceberg\n"
        "PARTITIONED BY (bucket(4, id), days(at))\nLOCATION "
    )


def test_catalog_calls(lake):
    catalog = lake.catalog
    catalog.setCurrentCatalog("lake")
    catalog.setCurrentDatabase("db")
    assert [(each.name, each.catalog) for each in catalog.listDatabases()] == [("db", "lake")]
    assert (catalog.databaseExists("lake.db"), catalog.databaseExists("x")) == (True, False)
    assert catalog.getDatabase("default").catalog == "spark_catalog"
    assert (catalog.tableExists("t"), catalog.tableExists("x.y.z")) == (True, False)
    table = ("t", "lake", ["db"], "about", "MANAGED", False)
    assert catalog.listTables() == [catalog.getTable("t")] == [table]
    assert [(each.name, each.nullable, each.isPartition) for each in catalog.listColumns("t")] == [
        ("id", False, False),
        ("s", True, True),
    ]
    assert [each.name for each in catalog.listFunctions(pattern="abs")] == ["abs"]
    made = catalog.createTable("made", source="iceberg", schema=lake.range(1).schema)
    assert (made.columns, made.count()) == (["id"], 0)
    assert catalog.tableExists("lake.db.made")


def test_permanent_view_keeps_its_catalog_and_namespace(lake):
    run(lake, "USE lake.db", "CREATE VIEW spark_catalog.default.of_lake AS SELECT id FROM t")
    run(lake, "USE spark_catalog", "INSERT INTO lake.db.t VALUES (2, 'y')")
    assert rows(lake, "SELECT * FROM of_lake") == [(1,), (2,)]
    details = {label: text for label, text, _ in rows(lake, "DESCRIBE EXTENDED of_lake")}
    assert details["View Catalog and Namespace"] == "lake.db"
    run(lake, "CREATE VIEW of_view AS SELECT * FROM of_lake", "USE lake.db")
    assert rows(lake, "SELECT * FROM spark_catalog.default.of_view") == [(1,), (2,)]


def test_missing_table_gets_a_suggestion(lake):
    run(lake, "CREATE TABLE lake.db.orders (id INT)")
    with pytest.raises(PySparkException, match=r"TABLE_OR_VIEW_NOT_FOUND.*orders"):
        run(lake, "SELECT * FROM lake.db.ordres")


def test_statements_that_do_not_apply(lake):
    unsupported = "NOT_SUPPORTED_COMMAND_FOR_V2_TABLE"
    unmanaged = "INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED"
    expected = {
        "ANALYZE TABLE lake.db.t COMPUTE STATISTICS": unsupported,
        "ANALYZE TABLE lake.db.t PARTITION (s = 'x') COMPUTE STATISTICS": unsupported,
        "ANALYZE TABLE lake.db.t COMPUTE STATISTICS FOR ALL COLUMNS": unsupported,
        "ANALYZE TABLES IN lake.db COMPUTE STATISTICS": unsupported,
        "DESCRIBE EXTENDED lake.db.t AS JSON": unsupported,
        "SHOW CREATE TABLE lake.db.t AS SERDE": unsupported,
        "MSCK REPAIR TABLE lake.db.t": unsupported,
        "LOAD DATA INPATH '/nowhere' INTO TABLE lake.db.t": unsupported,
        "SHOW PARTITIONS lake.db.t": unmanaged,
        "SHOW PARTITIONS lake.db.t PARTITION (s = 'x')": unmanaged,
        "SHOW TABLE EXTENDED IN lake.db LIKE 't' PARTITION (s = 'x')": unmanaged,
        "ALTER TABLE lake.db.t ADD PARTITION (s = 'y')": unmanaged,
        "DESCRIBE lake.db.t PARTITION (s = 'x')": "_LEGACY_ERROR_TEMP_1111",
        "DESCRIBE lake.db.t nothing": "UNRESOLVED_COLUMN.WITH_SUGGESTION",
        "SHOW COLUMNS IN lake.db.t IN other": "SHOW_COLUMNS_WITH_CONFLICT_NAMESPACE",
        "CREATE VIEW lake.db.v AS SELECT 1 AS a": "MISSING_CATALOG_ABILITY.VIEWS",
        "ALTER VIEW lake.db.t AS SELECT 1 AS a": "UNSUPPORTED_FEATURE.CATALOG_OPERATION",
        "DROP VIEW lake.db.t": "VIEW_NOT_FOUND",
        "CREATE FUNCTION lake.db.f AS 'a.B'": "MISSING_CATALOG_ABILITY.CREATE_FUNCTION",
        "DROP FUNCTION lake.db.f": "UNRESOLVED_ROUTINE",
        "CREATE NAMESPACE lake.db": "SCHEMA_ALREADY_EXISTS",
        "DROP NAMESPACE lake.db": "SCHEMA_NOT_EMPTY",
        "DROP NAMESPACE lake.db CASCADE": "SCHEMA_NOT_EMPTY",
        "DROP NAMESPACE lake.nowhere": "SCHEMA_NOT_FOUND",
        "SHOW TABLES IN lake.nowhere": "SCHEMA_NOT_FOUND",
    }
    assert {statement: condition_of(lake, statement) for statement in expected} == expected
    assert rows(lake, "SELECT * FROM lake.db.t") == [(1, "x")]


def test_session_catalog_can_keep_its_iceberg_tables_in_a_hadoop_catalog(spark, tmp_path):
    key = "spark.sql.catalog.spark_catalog"
    spark.conf.set(key, "org.apache.iceberg.spark.SparkSessionCatalog")
    spark.conf.set(f"{key}.type", "hadoop")
    spark.conf.set(f"{key}.warehouse", str(tmp_path))
    run(spark, "CREATE TABLE ice USING iceberg AS SELECT 1 AS id")
    run(spark, "CREATE TABLE plain USING parquet AS SELECT 2 AS id")
    assert (tmp_path / "default/ice/metadata").is_dir()
    assert rows(spark, "TABLE ice UNION ALL TABLE plain") == [(1,), (2,)]
    assert rows(spark, "SELECT count(*) FROM default.ice.snapshots") == [(1,)]
    taken = condition_of(spark, "CREATE TABLE ice (id INT) USING parquet")
    assert taken == "TABLE_OR_VIEW_ALREADY_EXISTS"
    run(spark, "DROP TABLE ice", "DROP TABLE plain")
    assert not spark.catalog.tableExists("ice")
