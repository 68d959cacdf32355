"""Which state of a table a query sees: time travel, kept plans and caches."""

import os

import pytest
from pyspark.errors import PySparkException

from tests.tables.hadoop_catalog import set_catalog
from tests.tables.statements import condition_of, rows, rows_of, run


@pytest.fixture(params=["delta", "iceberg"])
def table(request, spark, tmp_path):
    """The name of a table that got the row 1, and then the row 2."""
    set_catalog(spark, "lake", type="hadoop", warehouse=tmp_path)
    name = "lake.db.t" if request.param == "iceberg" else f"delta.`{tmp_path}/db/t`"
    run(spark, f"CREATE TABLE {name} USING {request.param} AS SELECT 1 AS id")
    run(spark, f"INSERT INTO {name} VALUES (2)")
    yield name
    spark.catalog.clearCache()


@pytest.fixture
def first(spark, table):
    """The version that has only the row 1."""
    if table.startswith("delta"):
        return 0
    return rows(spark, f"SELECT snapshot_id FROM {table}.history WHERE parent_id IS NULL")[0][0]


def is_read_from_cache(session, query):
    return "Scan In-memory table" in rows(session, f"EXPLAIN {query}")[0][0]


def test_ways_to_name_a_version(spark, table, first):
    for clause in [
        f"VERSION AS OF {first}",
        f"FOR SYSTEM_VERSION AS OF '{first}' AS x",
        f"WITH ('VERSIONASOF' = {first}) x",
    ]:
        assert rows(spark, f"SELECT id FROM {table} {clause}") == [(1,)], clause
    assert rows_of(spark.sql(f"SELECT id FROM {table} VERSION AS OF ?", [first])) == [(1,)]
    assert rows_of(spark.read.option("versionAsOf", first).table(table)) == [(1,)]
    both = f"TABLE {table} EXCEPT SELECT * FROM {table} VERSION AS OF {first}"
    assert rows(spark, both) == [(2,)]


def test_ways_to_name_a_time(spark, tmp_path):
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    for day in (1, 2, 3):
        spark.range(day, day + 1).write.format("delta").mode("overwrite").save(str(tmp_path))
        os.utime(tmp_path / f"_delta_log/{day - 1:020}.json", (day * 86400,) * 2)
    name = f"delta.`{tmp_path}`"
    for relation in [
        f"{name} TIMESTAMP AS OF '1970-01-03 12:00'",
        f"{name} FOR SYSTEM_TIME AS OF date_add(DATE'1970-01-01', 2) x",
        f"{name} TIMESTAMP AS OF 172800 + year(now()) % 2",
        f"{name} TIMESTAMP AS OF (SELECT timestamp_seconds(max(id) * 86400) FROM range(3))",
        f"{name} WITH (timestampAsOf = '1970-01-03')",
        f"delta.`{tmp_path}@19700103000000000`",
        f"delta.`{tmp_path}@v1`",
    ]:
        assert rows(spark, f"SELECT * FROM {relation}") == [(2,)], relation


def test_what_cannot_travel(spark, tmp_path):
    spark.range(1).write.format("delta").save(str(tmp_path))
    run(spark, "CREATE TABLE IF NOT EXISTS of_files (id INT)", "CREATE TEMP VIEW v AS SELECT 1")
    name, invalid = f"delta.`{tmp_path}`", "INVALID_TIME_TRAVEL_TIMESTAMP_EXPR"
    expected = {
        "of_files VERSION AS OF 1": "UNSUPPORTED_FEATURE.TIME_TRAVEL",
        "v TIMESTAMP AS OF now()": "UNSUPPORTED_FEATURE.TIME_TRAVEL",
        "cte VERSION AS OF 1": "UNSUPPORTED_FEATURE.TIME_TRAVEL",
        "nothing VERSION AS OF 1": "TABLE_OR_VIEW_NOT_FOUND",
        "cte WITH (a = 1), v WITH (a = 1), of_files WITH (mergeSchema = true)": None,
        f"{name} VERSION AS OF -1": "PARSE_SYNTAX_ERROR",
        f"{name} TIMESTAMP AS OF id": "_LEGACY_ERROR_TEMP_0056",
        f"{name} TIMESTAMP AS OF 'x'": f"{invalid}.INPUT",
        f"{name} TIMESTAMP AS OF true": f"{invalid}.INPUT",
        f"{name} TIMESTAMP AS OF rand()": f"{invalid}.NON_DETERMINISTIC",
        f"{name} TIMESTAMP AS OF max(1)": f"{invalid}.UNEVALUABLE",
        f"{name} WITH (timestampAsOf = 'x')": f"{invalid}.OPTION",
        f"{name} WITH (timestampAsOf = '2020', versionAsOf = 0)": "INVALID_TIME_TRAVEL_SPEC",
        f"{name} VERSION AS OF 0 WITH (versionAsOf = 0)": "MULTIPLE_TIME_TRAVEL_SPEC",
    }
    query = "WITH cte AS (SELECT 1) SELECT * FROM "
    assert {each: condition_of(spark, query + each) for each in expected} == expected


def test_metadata_columns_are_hidden_until_they_are_named(spark, table):
    file = "_metadata.file_path" if table.startswith("delta") else "_file"
    assert spark.sql(f"SELECT * FROM {table} WHERE {file} IS NOT NULL").columns == ["id"]
    assert len(spark.sql(f"SELECT x.*, {file} FROM {table} x").columns) == 2
    assert rows(spark, f"SELECT count(DISTINCT {file}) FROM {table}") == [(2,)]
    pairs = f"SELECT a.id, b.id FROM {table} a JOIN {table} b ON a.{file} = b.{file}"
    assert rows(spark, pairs) == [(1, 1), (2, 2)]
    assert spark.table(table).filter("id = 1").select(file).first()[0].endswith(".parquet")
    hidden = condition_of(spark, f"SELECT {file} FROM (SELECT id FROM {table})")
    assert hidden == "UNRESOLVED_COLUMN.WITH_SUGGESTION"


def test_view_of_a_data_frame_follows_its_table(spark, table, first):
    spark.table(table).createTempView("current")
    spark.read.option("versionAsOf", first).table(table).createTempView("pinned")
    run(spark, f"ALTER TABLE {table} ADD COLUMN s STRING FIRST")
    run(spark, f"INSERT INTO {table} VALUES ('x', 3)")
    assert rows(spark, "TABLE current") == [(1,), (2,), (3,)]
    assert rows(spark, "TABLE pinned") == [(1,)]
    run(spark, f"REPLACE TABLE {table} (id STRING) USING {'delta' if first == 0 else 'iceberg'}")
    with pytest.raises(PySparkException, match=r"column `id` .* has changed"):
        run(spark, "TABLE current")


def test_cache_is_renewed_by_our_own_writes(spark, table, first):
    query = f"SELECT * FROM {table}"
    run(spark, f"CACHE TABLE {table}")
    doubled = spark.table(table).selectExpr("id * 2").cache()
    assert rows_of(doubled) == [(2,), (4,)]
    assert rows(spark, f"{query} VERSION AS OF {first}") == [(1,)]
    for write, ids in [
        (f"INSERT INTO {table} VALUES (3)", [1, 2, 3]),
        (f"DELETE FROM {table} WHERE id = 1", [2, 3]),
        (f"UPDATE {table} SET id = 4 WHERE id = 2", [3, 4]),
        (f"INSERT OVERWRITE {table} VALUES (1)", [1]),
        (f"TRUNCATE TABLE {table}" if first else f"DELETE FROM {table}", []),
    ]:
        run(spark, write)
        assert is_read_from_cache(spark, query), write
        assert rows(spark, query) == [(each,) for each in ids], write
        assert rows_of(doubled) == [(each * 2,) for each in ids], write
    run(spark, f"UNCACHE TABLE {table}")
    assert not is_read_from_cache(spark, query)


def test_cache_of_a_name_sees_writes_by_path_and_ends_with_the_table(spark, tmp_path):
    run(spark, f"CREATE TABLE cached USING delta LOCATION '{tmp_path}' AS SELECT 1L AS id")
    run(spark, "CACHE TABLE CACHED")
    spark.range(2, 3).write.format("delta").mode("append").save(str(tmp_path))
    assert spark.catalog.isCached("cached")
    assert rows(spark, "TABLE cached") == [(1,), (2,)]
    run(spark, "DROP TABLE cached", f"CREATE TABLE cached USING delta LOCATION '{tmp_path}'")
    assert not spark.catalog.isCached("cached")


def test_refresh_shows_what_others_wrote(spark, tmp_path):
    name = f"delta.`{tmp_path}`"
    run(spark, f"CREATE TABLE {name} USING delta AS SELECT 1 AS id")
    run(spark, f"INSERT INTO {name} VALUES (2)")
    commit = tmp_path / f"_delta_log/{1:020}.json"
    aside = commit.rename(tmp_path / "aside")
    run(spark, f"CACHE TABLE {name}")
    aside.rename(commit)
    assert rows(spark, f"TABLE {name}") == [(1,)]
    run(spark, f"REFRESH TABLE {name}")
    assert rows(spark, f"TABLE {name}") == [(1,), (2,)]
