"""What the optimizer pushes into the scans of Iceberg and Delta tables, and what they then skip."""

import re

import pyarrow.parquet as pq
import pytest
from hadoop_catalog import set_catalog
from statements import rows, run

COUNTS = "(SELECT id, count(*) AS n FROM {} GROUP BY id)"


@pytest.fixture(params=["iceberg", "delta"])
def table(request, spark, tmp_path):
    """Two commits of a hundred ids, each with a file in each of four partitions."""
    spark.conf.set("spark.sql.planChangeValidation", "true")
    set_catalog(spark, "local", type="hadoop", warehouse=tmp_path / "tables")
    name = "local.db.t" if request.param == "iceberg" else f"delta.`{tmp_path / 'tables/t'}`"
    columns = "id BIGINT, p INT, s STRUCT<a: INT, b: STRING>"
    run(spark, f"CREATE TABLE {name} ({columns}) USING {request.param} PARTITIONED BY (p)")
    for ids in ("range(0, 100, 1, 1)", "range(100, 200, 1, 1)"):
        run(spark, f"INSERT INTO {name} SELECT id, id % 4, struct(7, 'x') FROM {ids}")
    keys = spark.sql("SELECT * FROM VALUES (5L, 1, 'one'), (106L, 2, 'two') AS v(id, p, name)")
    keys.write.parquet(str(tmp_path / "keys"))
    spark.read.parquet(str(tmp_path / "keys")).createTempView("keys")
    return name


def plan_of(spark, query):
    return re.sub(r"#\d+L?", "", rows(spark, f"EXPLAIN {query}")[0][0])


def scan_of(spark, query):
    [scan] = [
        line for line in plan_of(spark, f"ANALYZE {query}").split("\n") if "BatchScan" in line
    ]
    return scan


def first_version(spark, table):
    if table.startswith("delta"):
        return f"{table} VERSION AS OF 1"
    [(first,)] = rows(spark, f"SELECT snapshot_id FROM {table}.snapshots WHERE parent_id IS NULL")
    return f"{table} VERSION AS OF {first}"


def test_a_scan_takes_the_filters_and_reads_only_the_fields_in_use(spark, table):
    query = f"SELECT s.a FROM {table} WHERE p = 1 AND id > 100"
    scan = scan_of(spark, query)
    assert "EqualTo(p,1), GreaterThan(id,100)]" in scan
    assert "ReadSchema: struct<s:struct<a:int>,id:bigint,p:int>" in scan
    assert "files=1, skippedFiles=7" in scan
    assert "- Filter" not in plan_of(spark, query)
    assert rows(spark, query) == [(7,)] * 25


def test_a_nondeterministic_filter_stays_above_the_scan(spark, table):
    query = f"SELECT id FROM {table} WHERE rand(1) < 2 * id"
    assert "rand" in plan_of(spark, query)
    assert "rand" not in scan_of(spark, query)


def test_a_join_prunes_partitions(spark, table):
    query = f"SELECT count(*) FROM {table} JOIN keys USING (p) WHERE name = 'one'"
    scan = scan_of(spark, query)
    assert "RuntimeFilters: [dynamicpruningexpression(p IN" in scan
    assert "files=2, skippedFiles=6" in scan
    assert rows(spark, query) == [(50,)]


def test_a_join_skips_files_by_their_bounds(spark, table):
    query = f"SELECT count(*) FROM {table} JOIN keys USING (id) WHERE name = 'one'"
    assert "files=4, skippedFiles=4" in scan_of(spark, query)
    assert rows(spark, query) == [(1,)]


@pytest.mark.parametrize(
    "clauses",
    [
        "WHEN MATCHED THEN DELETE",
        "WHEN MATCHED THEN UPDATE SET s.a = 8",
        "WHEN NOT MATCHED THEN INSERT (id) VALUES (k.id)",
        "WHEN MATCHED THEN UPDATE SET s.a = 8 WHEN NOT MATCHED THEN INSERT (id) VALUES (k.id)",
    ],
)
def test_a_merge_opens_no_file_that_its_source_cannot_match(spark, table, tmp_path, clauses):
    paths = list((tmp_path / "tables").rglob("p=*/*.parquet"))
    others = [path for path in paths if 5 not in pq.ParquetFile(path).read()["id"].to_pylist()]
    assert (len(paths), len(others)) == (8, 7)
    for path in others:
        path.unlink()
    source = "(SELECT * FROM keys WHERE name = 'one')"
    run(spark, f"MERGE INTO {table} t USING {source} k ON t.id = k.id AND t.p = k.p {clauses}")
    expected = [] if "DELETE" in clauses else [(8 if "UPDATE" in clauses else 7,)]
    assert rows(spark, f"SELECT s.a FROM {table} WHERE id = 5 AND p = 1") == expected


def test_an_exchange_is_reused_only_for_the_same_version(spark, table):
    def joined(other):
        left, right = COUNTS.format(table), COUNTS.format(other)
        return f"SELECT count(a.n), count(b.n) FROM {left} a FULL JOIN {right} b USING (id)"

    assert "ReusedExchange" in plan_of(spark, joined(table))
    assert rows(spark, joined(table)) == [(200, 200)]
    across_versions = joined(first_version(spark, table))
    assert "ReusedExchange" not in plan_of(spark, across_versions)
    assert rows(spark, across_versions) == [(200, 100)]


def test_a_subquery_is_reused_only_for_the_same_version(spark, table):
    old = first_version(spark, table)
    query = f"SELECT (SELECT max(id) FROM {table}), (SELECT max(id) FROM {old})"
    assert rows(spark, query) == [(199, 99)]
