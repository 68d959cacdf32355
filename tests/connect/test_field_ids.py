"""Parquet's columns, found by the ids in a schema's metadata."""

import pytest
from pyspark.errors import PySparkException
from pyspark.sql.types import ArrayType, LongType, StructField, StructType

ENABLED = "spark.sql.parquet.fieldId.read.enabled"
IGNORE_MISSING = "spark.sql.parquet.fieldId.read.ignoreMissing"


def field(name, number=None, data_type=None):
    metadata = {} if number is None else {"parquet.field.id": number}
    return StructField(name, data_type or LongType(), metadata=metadata)


@pytest.fixture
def by_ids(spark):
    spark.conf.set(ENABLED, "true")
    yield lambda path, *fields: spark.read.schema(StructType(list(fields))).parquet(path)
    spark.conf.unset(ENABLED)
    spark.conf.unset(IGNORE_MISSING)


@pytest.fixture
def path(spark, tmp_path):
    points = ArrayType(StructType([field("x", 4), field("y", 5)]))
    schema = StructType([field("a", 1), field("b", 2), field("points", 3, points)])
    spark.createDataFrame([(10, 20, [(1, 2)])], schema).write.parquet(str(tmp_path / "t"))
    return str(tmp_path / "t")


def test_an_id_alone_finds_a_field_at_any_depth(spark, by_ids, path):
    line = field("line", 3, ArrayType(StructType([field("x", 5), field("y", 9)])))
    frame = by_ids(path, field("a", 2), field("b"), line)
    assert frame.collect() == [(20, 20, [(2, None)])]
    assert frame.where("a = 20").select("line.x").collect() == [([2],)]
    spark.conf.set(ENABLED, "false")
    assert by_ids(path, field("a", 2), field("b"), line).collect() == [(10, 20, None)]


def test_reads_that_differ_only_in_their_ids_share_no_cache(by_ids, path):
    cached = by_ids(path, field("n", 1)).cache()
    assert cached.collect() == [(10,)]
    assert by_ids(path, field("n", 2)).collect() == [(20,)]
    cached.unpersist()


def test_a_file_without_ids_raises_unless_that_is_ignored(spark, by_ids, tmp_path):
    path = str(tmp_path / "plain")
    spark.sql("SELECT 1L AS n").write.parquet(path)
    assert by_ids(path, field("n")).collect() == [(1,)]
    with pytest.raises(PySparkException, match="FAILED_READ_FILE"):
        by_ids(path, field("n", 1)).collect()
    spark.conf.set(IGNORE_MISSING, "true")
    assert by_ids(path, field("n", 1)).collect() == [(None,)]
