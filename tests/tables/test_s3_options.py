"""Tables on S3 that a reader's, a writer's or a statement's options lead to."""

import pytest
from pyspark.errors import PySparkException

from tests.tables.mock_s3 import MockS3
from tests.tables.s3_scenarios import rows

PATH = "s3a://lake/t"


@pytest.fixture
def unused(spark):
    """The store of the session's settings, which no request may reach."""
    with MockS3().running() as mock:
        for key, value in mock.settings().items():
            spark.conf.set(key, value)
        yield mock
        assert [(each.method, each.target) for each in mock.requests] == []


@pytest.fixture
def store(unused):
    with MockS3().running() as mock:
        yield mock
        assert not any(b"hidden-secret" in content for content in mock.objects.values())


@pytest.fixture
def options(store):
    return {key.removeprefix("spark.hadoop."): value for key, value in store.settings().items()}


@pytest.fixture
def table(spark):
    yield "reached"
    spark.sql("DROP TABLE IF EXISTS reached")


def clause_of(options):
    return f"OPTIONS ({', '.join(f'{key!r} {value!r}' for key, value in options.items())})"


@pytest.mark.parametrize("source", ["delta", "parquet"])
def test_a_writer_saves_where_its_options_say(spark, options, source):
    def save(number, mode, **others):
        spark.range(number, number + 1).write.save(PATH, source, mode, **options, **others)
        return [row[0] for row in rows(spark.read.load(PATH, source, **options))]

    assert save(1, "error") == [1]
    with pytest.raises(PySparkException, match=r"PATH_(ALREADY_)?EXISTS"):
        save(2, "error")
    assert save(3, "ignore") == [1]
    assert save(4, "append") == [1, 4]
    assert save(5, "overwrite") == [5]
    assert save(6, "overwrite", overwriteSchema=True) == [6]


def test_a_reader_looks_for_a_missing_table_there(spark, options):
    with pytest.raises(PySparkException, match="PATH_NOT_FOUND"):
        spark.read.load(PATH, "delta", **options).collect()


def test_a_view_keeps_the_options(spark, options):
    spark.range(1).write.save(PATH, "delta", **options)
    spark.read.load(PATH, "delta", **options).createTempView("of_frame")
    spark.sql(f"CREATE TEMP VIEW of_path USING delta {clause_of(options | {'path': PATH})}")
    spark.sql("INSERT INTO of_frame VALUES (1)")
    spark.sql("INSERT INTO of_path VALUES (2)")
    assert rows(spark.table("of_frame")) == rows(spark.table("of_path")) == [(0,), (1,), (2,)]


def test_a_statement_keeps_the_options_out_of_the_log(spark, options, table):
    place = f"USING delta {clause_of(options)} LOCATION '{PATH}'"
    spark.sql(f"CREATE TABLE {table} {place} AS SELECT 1 AS n")
    spark.sql(f"DROP TABLE {table}")
    spark.sql(f"CREATE TABLE {table} {place}")
    spark.sql(f"UPDATE {table} SET n = 2")
    assert rows(spark.table(table)) == [(2,)]
    spark.sql(f"REPLACE TABLE {table} USING delta AS SELECT 3 AS n")
    assert rows(spark.table(table)) == [(3,)]
    for statement in ["DESC DETAIL", "DESC HISTORY", "DESC EXTENDED", "SHOW TBLPROPERTIES"]:
        assert "hidden-secret" not in str(spark.sql(f"{statement} {table}").collect())


def test_an_overwrite_names_the_table_that_its_options_find(spark, options, table):
    spark.range(1).write.save(PATH, "delta", **options)
    spark.range(1, 2).write.saveAsTable(table, "delta", "overwrite", path=PATH, **options)
    spark.range(2, 3).writeTo(table).append()
    assert rows(spark.table(table)) == [(1,), (2,)]
    assert rows(spark.sql(f"SELECT * FROM {table} VERSION AS OF 0")) == [(0,)]


def test_a_managed_table_is_dropped_where_it_was_made(spark, store, options):
    spark.conf.set("cerium.catalog.store", "MEMORY")
    spark.conf.set("spark.sql.warehouse.dir", "s3a://lake/warehouse")
    spark.range(1).write.saveAsTable("t", "delta", **options)
    assert any(key.startswith("warehouse/t/_delta_log/") for key in store.objects)
    spark.sql("DROP TABLE t")
    assert store.objects == {}


@pytest.mark.parametrize("source", ["parquet", "delta", "iceberg"])
def test_a_warehouse_that_cannot_hold_the_catalog_is_left_alone(spark, unused, source):
    spark.conf.set("spark.sql.warehouse.dir", "s3a://lake/warehouse")
    with pytest.raises(PySparkException, match=r"cerium\.catalog\.store to MEMORY"):
        spark.sql(f"CREATE TABLE t (n INT) USING {source}")
