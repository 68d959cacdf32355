"""Delta and Iceberg tables in the session catalog, and at paths."""

import shutil
import uuid

import pytest
from pyspark.errors import PySparkException

from tests.tables.statements import condition_of, rows, rows_of, run

FORMATS = pytest.mark.parametrize("provider", ["delta", "iceberg"])


@pytest.fixture
def folder(spark, tmp_path):
    """That of a new database, which is the current one."""
    name = f"d{uuid.uuid4().hex}"
    run(spark, f"CREATE DATABASE {name} LOCATION '{tmp_path}/db'", f"USE {name}")
    return tmp_path / "db"


@FORMATS
def test_managed_table_takes_its_folder_with_it(spark, folder, provider):
    run(spark, f"CREATE TABLE t USING {provider} AS SELECT 1 AS id")
    assert rows(spark, "SELECT * FROM T") == [(1,)]
    assert [(each.name, each.tableType) for each in spark.catalog.listTables()] == [
        ("t", "MANAGED")
    ]
    assert condition_of(spark, "DROP VIEW t") == "WRONG_COMMAND_FOR_OBJECT_TYPE"
    run(spark, "DROP TABLE t")
    assert not list(folder.iterdir())
    run(spark, f"CREATE TABLE t USING {provider} AS SELECT 2 AS id")
    run(spark, f"DROP DATABASE {spark.catalog.currentDatabase()} CASCADE")
    assert not folder.exists()


@pytest.mark.parametrize(("provider", "home"), [("delta", "u"), ("iceberg", "t")])
def test_renamed_table_frees_its_name(spark, folder, provider, home):
    run(spark, f"CREATE TABLE t USING {provider} AS SELECT 1 AS id", "ALTER TABLE t RENAME TO u")
    assert [each.name for each in folder.iterdir()] == [home]
    run(spark, f"CREATE TABLE t USING {provider} AS SELECT 2 AS id")
    assert (rows(spark, "TABLE u"), rows(spark, "TABLE t")) == ([(1,)], [(2,)])
    run(spark, "DROP TABLE u")
    assert rows(spark, "TABLE t") == [(2,)]
    run(spark, "DROP TABLE t")
    assert not list(folder.iterdir())


@FORMATS
def test_failed_create_leaves_nothing(spark, folder, provider):
    create = f"CREATE TABLE t USING {provider} PARTITIONED BY (p) AS SELECT id % 2 AS p, "
    failing = create + "1 DIV (id - 9999) AS q FROM range(10000)"
    assert condition_of(spark, failing) == "DIVIDE_BY_ZERO"
    assert not spark.catalog.tableExists("t")
    assert not list(folder.iterdir())


def test_managed_table_does_not_take_over_files(spark, folder):
    (folder / "t").mkdir()
    (folder / "t/precious").write_text("x")
    refused = condition_of(spark, "CREATE TABLE t (id INT) USING delta")
    assert refused == "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION"
    assert [each.name for each in (folder / "t").iterdir()] == ["precious"]


@FORMATS
@pytest.mark.usefixtures("folder")
def test_external_table_adopts_what_is_there(spark, tmp_path, provider):
    using = f"USING {provider} LOCATION '{tmp_path}/x'"
    run(spark, f"CREATE TABLE a {using} AS SELECT 1 AS id", "DROP TABLE a")
    run(spark, f"CREATE TABLE b {using}", f"CREATE TABLE c (id INT) {using}")
    run(spark, "INSERT INTO b VALUES (2)")
    assert rows(spark, "TABLE c") == [(1,), (2,)]
    assert spark.catalog.getTable("c").tableType == "EXTERNAL"
    assert rows_of(spark.read.format(provider).load(f"{tmp_path}/x")) == [(1,), (2,)]


@pytest.mark.usefixtures("folder")
def test_what_is_said_of_an_adopted_table_must_be_true(spark, tmp_path):
    using = f"USING delta LOCATION '{tmp_path}/x'"
    run(spark, f"CREATE TABLE a (id INT, p INT) {using}")
    expected = {
        f"(id INT) {using}": "DELTA_CREATE_TABLE_SCHEME_MISMATCH",
        f"(id INT, p INT) {using} PARTITIONED BY (p)": (
            "DELTA_CREATE_TABLE_WITH_DIFFERENT_PARTITIONING"
        ),
        f"{using} TBLPROPERTIES ('a' = 'b')": "DELTA_CREATE_TABLE_WITH_DIFFERENT_PROPERTY",
        f"{using} AS SELECT 1 AS id, 2 AS p": "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
        f"USING delta LOCATION '{tmp_path}'": "DELTA_CREATE_EXTERNAL_TABLE_WITHOUT_TXN_LOG",
    }
    assert {rest: condition_of(spark, f"CREATE TABLE b {rest}") for rest in expected} == expected
    assert not spark.catalog.tableExists("b")


def test_table_whose_files_are_gone_can_be_listed_and_dropped(spark, folder):
    run(spark, "CREATE TABLE t (id INT) USING delta")
    shutil.rmtree(folder / "t")
    assert condition_of(spark, "TABLE t") == "DELTA_TABLE_NOT_FOUND"
    assert [each.name for each in spark.catalog.listTables()] == ["t"]
    run(spark, "DROP TABLE t")
    assert not spark.catalog.listTables()


@pytest.mark.usefixtures("folder")
def test_delta_can_be_the_default_source(spark, tmp_path):
    spark.conf.set(
        "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog"
    )
    spark.conf.set("spark.sql.sources.default", "delta")
    run(spark, "CREATE TABLE t (id INT)")
    assert ("Provider", "delta", "") in rows(spark, "DESCRIBE EXTENDED t")
    spark.range(2).write.save(f"{tmp_path}/x")
    assert (tmp_path / "x/_delta_log").is_dir()
    assert spark.read.load(f"{tmp_path}/x").count() == 2


@pytest.mark.usefixtures("folder")
def test_iceberg_table_has_its_metadata_tables(spark):
    run(spark, "CREATE TABLE t USING iceberg AS SELECT 1 AS id")
    database = spark.catalog.currentDatabase()
    assert rows(spark, f"SELECT record_count FROM {database}.t.files") == [(1,)]
    assert condition_of(spark, f"TABLE {database}.t.nothing") == "TABLE_OR_VIEW_NOT_FOUND"


@pytest.mark.usefixtures("folder")
def test_char_columns_are_padded(spark):
    run(spark, "CREATE TABLE t (c CHAR(3)) USING delta", "INSERT INTO t VALUES ('a')")
    assert rows(spark, "SELECT c, _metadata.file_size > 0 FROM t WHERE c = 'a'") == [("a  ", True)]


def test_partitions_of_a_delta_table(spark, tmp_path):
    values = (
        "SELECT * FROM VALUES (1, 2, 'a'), (2, NULL, 'b'), (3, 7, 'b'), (4, 7, 'b') t(id, p, q)"
    )
    spark.sql(values).write.format("delta").partitionBy("p", "q").save(str(tmp_path))
    show = f"SHOW PARTITIONS delta.`{tmp_path}`"
    assert spark.sql(show).dtypes == [("p", "int"), ("q", "string")]
    assert rows(spark, show) == [(2, "a"), (7, "b"), (None, "b")]
    assert rows(spark, f"{show} PARTITION (p = 7)") == [(7, "b")]
    no_partition = condition_of(spark, f"{show} PARTITION (id = 1)")
    assert no_partition == "DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_COLUMN"
    assert rows_of(spark.read.format("delta").load(f"{tmp_path}/p=7")) == [(3, 7, "b"), (4, 7, "b")]


def test_delta_folder_as_files_and_as_a_view(spark, tmp_path):
    path = str(tmp_path / "x")
    spark.range(1).write.format("delta").save(path)
    spark.range(1, 2).write.format("delta").mode("overwrite").save(path)
    (current,) = spark.read.format("delta").load(path).inputFiles()
    assert rows_of(spark.read.parquet(current)) == [(1,)]
    assert rows_of(spark.read.parquet(path)) == [(0,), (1,)]
    run(spark, f"CREATE TEMP VIEW v USING delta OPTIONS (path '{path}')", "INSERT INTO v SELECT 2")
    run(spark, f"CREATE TEMP VIEW old USING delta OPTIONS (path '{path}', versionAsOf 0)")
    assert condition_of(spark, "INSERT INTO old SELECT 3").startswith("EXPECT_TABLE_NOT_VIEW")
    run(spark, "REFRESH TABLE v", f"DROP TABLE delta.`{path}`")
    assert (rows(spark, "TABLE v"), rows(spark, "TABLE old")) == ([(1,), (2,)], [(0,)])


def test_readers_name_what_is_wrong(spark, tmp_path):
    def reader():
        return spark.read.format("delta")

    path = str(tmp_path / "x")
    spark.range(1).write.format("delta").save(path)
    for frame, condition in [
        (reader().load(f"{tmp_path}/nothing"), "PATH_NOT_FOUND"),
        (reader().load(str(tmp_path)), "DELTA_TABLE_NOT_FOUND"),
        (reader().load([path, path]), "DATA_SOURCE_OPTION_IS_REQUIRED"),
        (reader().schema("id long").load(path), "_LEGACY_ERROR_TEMP_2242"),
        (reader().load(path, versionAsOf=0, timestampAsOf="2020"), "DELTA_ONEOF_IN_TIMETRAVEL"),
        (reader().load(path, timestampAsOf="x"), "DELTA_TIMESTAMP_INVALID"),
        (reader().load(f"{path}@v0", versionAsOf=0), "TIME_TRAVEL_MULTIPLE_FORMATS"),
        (spark.table("delta.relative"), "UNSUPPORTED_DATASOURCE_FOR_DIRECT_QUERY"),
    ]:
        with pytest.raises(PySparkException) as raised:
            frame.collect()
        assert raised.value.getCondition().endswith(condition)
