"""Results, settings and errors, as the stock client sees them."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest
from pyspark import errors
from pyspark.sql import Row

pytestmark = pytest.mark.oracle


@pytest.mark.parametrize(
    ("literal", "sql_type", "value"),
    [
        ("NULL", "void", None),
        ("true", "boolean", True),
        ("-3Y", "tinyint", -3),
        ("300S", "smallint", 300),
        ("CAST(NULL AS INT)", "int", None),
        ("5000000000", "bigint", 5_000_000_000),
        ("1.5F", "float", 1.5),
        ("2.25D", "double", 2.25),
        ("-12.50", "decimal(4,2)", Decimal("-12.50")),
        ("CAST(-7 AS DECIMAL(30, 1))", "decimal(30,1)", Decimal("-7.0")),
        ("'longer than twelve bytes: é'", "string", "longer than twelve bytes: é"),
        ("X'00FF'", "binary", b"\x00\xff"),
        ("DATE '1969-12-31'", "date", date(1969, 12, 31)),
        ("TIMESTAMP_NTZ '2024-02-29 01:02:03'", "timestamp_ntz", datetime(2024, 2, 29, 1, 2, 3)),
        ("INTERVAL '36' HOUR", "interval hour", timedelta(hours=36)),
    ],
)
def test_a_value_arrives_with_its_type(spark, literal, sql_type, value):
    frame = spark.sql(f"SELECT {literal} AS x")
    assert frame.schema.simpleString() == f"struct<x:{sql_type}>"
    assert frame.collect() == [Row(x=value)]


def test_timestamps_follow_the_session_time_zone(spark):
    spark.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
    frame = spark.sql("SELECT TIMESTAMP '2024-01-01 09:00:00' AS t")
    assert frame.toArrow()["t"].to_pylist() == [datetime(2024, 1, 1, tzinfo=UTC)]
    assert frame.toPandas()["t"].tolist() == [datetime(2024, 1, 1, 9)]


def test_a_large_result_arrives_whole_and_in_order(spark):
    ids = spark.sql("SELECT id FROM range(200000)").toArrow()["id"]
    assert ids.num_chunks > 1
    assert ids.equals(pa.chunked_array([range(200_000)]))


def test_a_batch_is_cut_into_the_chunks_that_the_client_prefers(spark):
    spark.client._preferred_arrow_chunk_size = 1024
    assert spark.sql("SELECT id FROM range(1000)").toArrow()["id"].to_pylist() == list(range(1000))


def test_an_empty_result_keeps_its_columns(spark):
    frame = spark.sql("SELECT id, 'a' AS letter FROM range(5) WHERE id < 0")
    assert frame.collect() == []
    assert frame.toArrow().schema.types == [pa.int64(), pa.string()]
    assert list(frame.toPandas().columns) == ["id", "letter"]


def test_a_command_runs_once_and_keeps_its_rows(spark):
    created = spark.sql("CREATE TEMPORARY VIEW one AS SELECT 1 AS x")
    assert spark.sql("SELECT x FROM one").collect() == [Row(x=1)]
    assert created.collect() == []

    setting = spark.sql("SET my.key = first")
    spark.conf.set("my.key", "second")
    assert setting.collect() == [Row(key="my.key", value="first")]
    assert spark.conf.get("my.key") == "second"


def test_explain_prints_the_stages(spark, capsys):
    spark.sql("SELECT id FROM range(3)").explain(extended=True)
    titles = [line for line in capsys.readouterr().out.splitlines() if line.startswith("==")]
    assert titles[0] == "== Parsed Logical Plan =="
    assert titles[-1] == "== Physical Plan =="


def test_settings(spark):
    key = "spark.sql.shuffle.partitions"
    assert (spark.conf.get(key), spark.conf.get(key, "5")) == ("200", "5")
    spark.conf.set(key, 7)
    assert (spark.conf.get(key, "5"), spark.conf.getAll[key]) == ("7", "7")
    spark.conf.unset(key)
    assert spark.conf.get(key) == "200"
    assert spark.conf.isModifiable(key)
    assert not spark.conf.isModifiable("no.such.key")
    assert spark.conf.get("no.such.key", None) is None
    with pytest.raises(errors.SparkNoSuchElementException, match="SQL_CONF_NOT_FOUND"):
        spark.conf.get("no.such.key")
    with pytest.raises(errors.IllegalArgumentException, match="INVALID_CONF_VALUE"):
        spark.conf.set(key, "many")


def test_sessions_are_apart(new_session):
    first, second = new_session(), new_session()
    first.conf.set("my.key", "mine")
    first.sql("CREATE TEMPORARY VIEW mine AS SELECT 1")
    assert second.conf.get("my.key", None) is None
    with pytest.raises(errors.AnalysisException, match="TABLE_OR_VIEW_NOT_FOUND"):
        second.sql("SELECT * FROM mine")


@pytest.mark.parametrize(
    ("sql", "exception", "condition", "sql_state"),
    [
        ("SELEC 1", errors.ParseException, "PARSE_SYNTAX_ERROR", "42601"),
        ("SELECT * FROM absent", errors.AnalysisException, "TABLE_OR_VIEW_NOT_FOUND", "42P01"),
        ("SELECT 1 / id FROM range(3)", errors.ArithmeticException, "DIVIDE_BY_ZERO", "22012"),
        ("SELECT CAST('x' AS INT)", errors.NumberFormatException, "CAST_INVALID_INPUT", "22018"),
        ("SELECT CAST('x' AS DATE)", errors.DateTimeException, "CAST_INVALID_INPUT", "22018"),
    ],
)
def test_an_error_has_its_class_and_condition(spark, sql, exception, condition, sql_state):
    with pytest.raises(exception) as raised:
        spark.sql(sql).collect()
    assert (raised.value.getCondition(), raised.value.getSqlState()) == (condition, sql_state)
    assert spark.sql("SELECT 1 AS x").collect() == [Row(x=1)]
