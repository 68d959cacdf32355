"""What Cerium lacks is refused in the words of the client's API."""

import grpc
import pytest
from pyspark import errors
from pyspark.sql.connect import proto
from pyspark.sql.datasource import DataSource

from tests.connect.raw_client import RawClient, first_column


class Source(DataSource):
    pass


def with_state(spark):
    groups = spark.range(1).groupBy("id")
    groups.applyInPandasWithState(print, "id long", "n long", "update", "NoTimeout").collect()


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda spark: spark.readStream.format("rate").load().columns, "readStream.*spark.read"),
        (lambda spark: spark.range(1).writeStream.start(), "df.writeStream"),
        (lambda spark: spark.streams.active, "spark.streams"),
        (with_state, "applyInPandasWithState.*Use applyInPandas"),
        (lambda spark: spark.dataSource.register(Source), "dataSource.register.*mapInArrow"),
        (lambda spark: spark.udf.registerJavaFunction("f", "a.F"), "registerJavaFunction.*no JVM"),
        (lambda spark: spark.client._get_ml_cache_info(), "pyspark.ml"),
    ],
)
def test_a_missing_feature_is_named(spark, action, words):
    with pytest.raises(errors.UnsupportedOperationException, match=words):
        action(spark)


def with_field(message, number):
    """As a newer client would send it, with a field that 4.1's message lacks."""
    assert 16 <= number < 2048
    tag = bytes([(number << 3) & 0x7F | 0x82, number >> 4])
    return type(message).FromString(message.SerializeToString() + tag + b"\0")


@pytest.mark.parametrize(
    ("relation", "words"),
    [
        (with_field(proto.Relation(), 48), "df.zip"),
        ({"catalog": with_field(proto.Catalog(), 27)}, "spark.catalog.dropTable.*DROP TABLE"),
        ({"parse": {"format": 3}}, "spark.read.xml"),
        (
            {"limit": {"input": {"sql": with_field(proto.SQL(query="SELECT 1"), 77)}}},
            "number 77 of spark.connect.SQL.*newer than Spark 4.1",
        ),
    ],
)
def test_what_a_newer_client_adds_is_never_passed_over(url, relation, words):
    with RawClient(url) as raw:
        with pytest.raises(grpc.RpcError, match=words):
            list(raw.execute(relation))
        with pytest.raises(grpc.RpcError, match=words):
            raw.call("AnalyzePlan", schema={"plan": {"root": relation}})


def test_a_newer_origin_changes_no_answer(url):
    relation = {"common": {"origin": with_field(proto.Origin(), 77)}, "sql": {"query": "SELECT 1"}}
    with RawClient(url) as raw:
        assert first_column(raw.execute(relation)) == [1]
