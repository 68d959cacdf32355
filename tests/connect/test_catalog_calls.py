"""spark.catalog, the views of DataFrames, writeTo, and the catalog in memory."""

import pytest
from pyspark import StorageLevel
from pyspark.errors import PySparkException
from pyspark.sql import functions as F
from pyspark.sql import types as T
from pyspark.sql.connect.session import SparkSession

from scripts.server import serve

oracle = pytest.mark.oracle


@pytest.fixture
def catalog(spark):
    spark.sql("CREATE DATABASE calls COMMENT 'ours'")
    spark.sql(
        "CREATE TABLE calls.t (a INT COMMENT 'x', c CHAR(2), p INT) USING parquet "
        "PARTITIONED BY (p) CLUSTERED BY (a) INTO 2 BUCKETS COMMENT 'a table'"
    )
    spark.sql("CREATE VIEW calls.v AS SELECT a FROM calls.t")
    spark.range(3).createTempView("Temp")
    yield spark.catalog
    spark.sql("DROP DATABASE calls CASCADE")


@oracle
def test_catalogs_and_databases(catalog):
    assert catalog.currentCatalog() == "spark_catalog"
    assert catalog.listCatalogs() == [("spark_catalog", None)]
    assert catalog.listCatalogs("x*") == []
    assert [each[:3] for each in catalog.listDatabases("call*|default")] == [
        ("calls", "spark_catalog", "ours"),
        ("default", "spark_catalog", "default database"),
    ]
    assert catalog.getDatabase("spark_catalog.CALLS").locationUri.endswith("/calls.db")
    names = ["`calls`", "no", "a.b", "global_temp", "spark_catalog"]
    assert [name for name in names if catalog.databaseExists(name)] == ["`calls`"]
    catalog.setCurrentDatabase("calls")
    assert catalog.currentDatabase() == "calls"
    assert catalog.getTable("v").namespace == ["calls"]


@oracle
def test_tables_and_columns(catalog):
    assert catalog.listTables("calls") == [
        ("t", "spark_catalog", ["calls"], "a table", "MANAGED", False),
        ("v", "spark_catalog", ["calls"], None, "VIEW", False),
        ("temp", None, [], None, "TEMPORARY", True),
    ]
    assert [table.name for table in catalog.listTables("calls", "t*")] == ["t", "temp"]
    names = ["TEMP", "spark_catalog.calls.t", "default.temp", "no.such", "`a b`"]
    assert [name for name in names if catalog.tableExists(name)] == names[:2]
    assert catalog.listColumns("calls.t") == [
        ("a", "x", "int", True, False, True, False),
        ("c", None, "string", True, False, False, False),
        ("p", None, "int", True, True, False, False),
    ]
    assert catalog.listColumns("temp") == [("id", None, "bigint", False, False, False, False)]


@oracle
def test_functions(spark, catalog):
    spark.sql("CREATE FUNCTION calls.a_stored AS 'a.B'")
    spark.udf.register("myUdf", lambda: 1)
    listed = catalog.listFunctions("calls", "a_stored|abs|myudf")
    assert [(each.name, each.namespace, each.isTemporary) for each in listed] == [
        ("abs", None, True),
        ("myudf", None, True),
        ("a_stored", ["calls"], False),
    ]
    assert listed[0].description.startswith("abs(")
    assert catalog.getFunction("calls.a_stored") == listed[2]
    assert listed[2].className == "a.B"
    names = ["ABS", "MYUDF", "calls.a_stored", "a_stored", "default.abs"]
    assert [name for name in names if catalog.functionExists(name)] == names[:3]


@oracle
def test_errors(catalog):
    for call, argument, condition in [
        (catalog.setCurrentCatalog, "no", "CATALOG_NOT_FOUND"),
        (catalog.setCurrentDatabase, "no", "SCHEMA_NOT_FOUND"),
        (catalog.getDatabase, "a.b", "SCHEMA_NOT_FOUND"),
        (catalog.listTables, "no", "SCHEMA_NOT_FOUND"),
        (catalog.listFunctions, "no", "SCHEMA_NOT_FOUND"),
        (catalog.getTable, "no", "TABLE_OR_VIEW_NOT_FOUND"),
        (catalog.listColumns, "no.such", "TABLE_OR_VIEW_NOT_FOUND"),
        (catalog.isCached, "no", "TABLE_OR_VIEW_NOT_FOUND"),
        (catalog.uncacheTable, "no", "TABLE_OR_VIEW_NOT_FOUND"),
        (catalog.refreshTable, "no", "TABLE_OR_VIEW_NOT_FOUND"),
        (catalog.tableExists, "a.b.c", "REQUIRES_SINGLE_PART_NAMESPACE"),
        (catalog.tableExists, "a-b", "INVALID_IDENTIFIER"),
        (catalog.tableExists, "", "PARSE_EMPTY_STATEMENT"),
        (catalog.getFunction, "no", "UNRESOLVED_ROUTINE"),
        (catalog.recoverPartitions, "calls.v", "EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE"),
        (catalog.createTable, "calls.t", "TABLE_OR_VIEW_ALREADY_EXISTS"),
        (catalog.createTable, "calls.bare", "UNABLE_TO_INFER_SCHEMA"),
    ]:
        with pytest.raises(PySparkException) as raised:
            call(argument)
        assert raised.value.getCondition() == condition, (call, argument)


@oracle
def test_caching(spark, catalog):
    catalog.cacheTable("temp", StorageLevel.DISK_ONLY)
    assert catalog.isCached("TEMP")
    assert spark.table("temp").storageLevel == StorageLevel.DISK_ONLY
    catalog.uncacheTable("temp")
    assert not catalog.isCached("temp")
    catalog.cacheTable("temp")
    assert catalog.dropTempView("temp")
    assert not spark.range(3).storageLevel.useMemory
    assert not catalog.dropTempView("temp")


@oracle
def test_create_table(spark, catalog, tmp_path):
    spark.range(3).write.json(str(tmp_path / "j"))
    df = catalog.createTable("calls.e", str(tmp_path / "j"), "json", description="outside")
    assert (df.count(), df.columns) == (3, ["id"])
    assert catalog.getTable("calls.e")[3:5] == ("outside", "EXTERNAL")

    schema = T.StructType().add("a", T.CharType(2), metadata={"comment": "c"})
    catalog.createTable("calls.m", source="csv", schema=schema, header="true")
    statement = spark.sql("SHOW CREATE TABLE calls.m").first()[0]
    assert "a CHAR(2) COMMENT 'c')\nUSING csv\nOPTIONS (\n  'header' = 'true')" in statement


@oracle
def test_a_view_keeps_the_plan_that_it_was_given(spark):
    spark.range(2).createTempView("db.v")
    spark.sql("SELECT id + 1 AS id, id FROM v").createOrReplaceTempView("v")
    assert spark.table("v").collect() == [(1, 0), (2, 1)]
    with pytest.raises(PySparkException, match="TEMP_TABLE_OR_VIEW_ALREADY_EXISTS"):
        spark.range(1).createTempView("V")
    with pytest.raises(PySparkException, match="Invalid view name: a-b"):
        spark.range(1).createTempView("a-b")


@oracle
def test_a_view_sees_writes_to_its_table(spark, catalog):
    spark.table("calls.t").where("a IN (SELECT a FROM calls.t)").createTempView("v")
    for count in [1, 2]:
        spark.sql(f"INSERT INTO calls.t VALUES (1, 'x', {count})")
        assert spark.table("v").count() == count


@oracle
def test_a_view_keeps_its_files_until_it_is_refreshed(spark, tmp_path):
    writer = spark.range(1).write.mode("append")
    writer.parquet(str(tmp_path))
    spark.read.parquet(str(tmp_path)).where("id >= 0").createTempView("v")
    writer.parquet(str(tmp_path))
    assert spark.table("v").count() == 1
    spark.catalog.refreshTable("v")
    assert spark.table("v").count() == 2


@oracle
def test_a_view_can_be_joined_to_itself(spark):
    spark.createDataFrame([(1,), (2,)], "n int").where("n > 0").createTempView("v")
    assert spark.sql("SELECT * FROM v a JOIN v b ON a.n < b.n").collect() == [(1, 2)]


@oracle
def test_global_views(spark, new_session):
    spark.range(2).createGlobalTempView("calls_g")
    other = new_session()
    assert other.table("global_temp.calls_g").count() == 2
    assert other.catalog.listTables("global_temp", "calls_g")[0].namespace == ["global_temp"]
    assert not other.catalog.dropTempView("global_temp.calls_g")
    assert other.catalog.dropGlobalTempView("CALLS_G")
    assert not spark.catalog.tableExists("global_temp.calls_g")


@oracle
def test_write_to_creates_tables(spark, catalog):
    df = spark.range(3).selectExpr("id % 2 AS p", "id")
    writer = df.writeTo("calls.w").using("csv").option("sep", ";").tableProperty("k", "v")
    writer.partitionedBy("p", F.partitioning.bucket(2, "id")).create()
    assert sorted(spark.table("calls.w").collect()) == [(0, 0), (1, 1), (2, 0)]
    statement = spark.sql("SHOW CREATE TABLE calls.w").first()[0]
    for clause in ["USING csv", "'sep' = ';'", "PARTITIONED BY (p)", "INTO 2 BUCKETS", "'k' = 'v'"]:
        assert clause in statement


@oracle
def test_what_write_to_cannot_do(spark, catalog):
    to = spark.range(1).writeTo
    for action, condition in [
        (to("calls.t").create, "TABLE_OR_VIEW_ALREADY_EXISTS"),
        (to("calls.t").append, "_LEGACY_ERROR_TEMP_1012"),
        (to("calls.v").overwritePartitions, "_LEGACY_ERROR_TEMP_1011"),
        (to("temp").append, "_LEGACY_ERROR_TEMP_1007"),
        (to("calls.no").append, "TABLE_OR_VIEW_NOT_FOUND"),
        (to("calls.no").createOrReplace, "UNSUPPORTED_FEATURE.TABLE_OPERATION"),
        (to("calls.no").partitionedBy(F.col("id") + 1).create, "_LEGACY_ERROR_TEMP_1316"),
        (
            to("calls.no").partitionedBy(F.partitioning.days("id")).create,
            "UNSUPPORTED_PARTITION_TRANSFORM",
        ),
    ]:
        with pytest.raises(PySparkException) as raised:
            action()
        assert raised.value.getCondition() == condition


@oracle
def test_a_read_adds_to_a_tables_options(spark, catalog):
    spark.sql("CREATE TABLE calls.c USING csv OPTIONS (sep ';') AS SELECT 'none' AS s, 1 AS n")
    assert spark.read.option("nullValue", "none").table("calls.c").collect() == [(None, 1)]
    assert spark.read.option("sep", ",").table("temp").count() == 3
    for key, condition in [("sep", "_LEGACY_ERROR_TEMP_1151"), ("versionAsOf", "TIME_TRAVEL")]:
        with pytest.raises(PySparkException) as raised:
            spark.read.option(key, "1").table("calls.c").collect()
        assert condition in raised.value.getCondition()


def test_writes_that_are_refused_by_name(spark):
    df = spark.range(1)
    with pytest.raises(PySparkException, match="the jdbc data source"):
        df.write.jdbc("jdbc:none", "t")
    with pytest.raises(PySparkException, match="the jdbc data source"):
        spark.read.jdbc("jdbc:none", "t").collect()


def test_a_catalog_in_memory_ends_with_its_process(tmp_path):
    settings = ["--conf", f"spark.sql.warehouse.dir={tmp_path}"]
    settings += ["--conf", "cerium.catalog.store=memory"]
    with serve(*settings) as server:
        first, second = (SparkSession.builder.remote(server.url).create() for _ in range(2))
        first.range(3).write.saveAsTable("t")
        first.stop()
        assert second.table("t").count() == 3
        second.stop()
    assert [path.name for path in tmp_path.iterdir()] == ["t"]

    with serve(*settings) as server:
        spark = SparkSession.builder.remote(server.url).create()
        assert spark.catalog.listTables() == []
        for mode in ["error", "overwrite"]:
            with pytest.raises(PySparkException, match="LOCATION_ALREADY_EXISTS"):
                spark.range(1).write.saveAsTable("t", mode=mode)
        assert spark.read.parquet(str(tmp_path / "t")).count() == 3
        spark.stop()
