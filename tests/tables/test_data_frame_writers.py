"""`df.write` and `df.writeTo`."""

from pyspark.sql import functions as F
from pyspark.sql.functions import partitioning
from written_table import on_delta, on_iceberg, table_of_each_format

table = table_of_each_format()

MISMATCH = "DELTA_METADATA_MISMATCH"
TWO_PARTS = "SELECT * FROM VALUES (1, 1), (2, 2) AS v(a, p)"


def rows_at(table, path):
    return sorted(map(tuple, table.spark.read.format("delta").load(path).collect()), key=repr)


def test_save_as_table_in_each_mode(table):
    table.writer(TWO_PARTS).partitionBy("p").saveAsTable(table.name)
    with table.raises("TABLE_OR_VIEW_ALREADY_EXISTS"):
        table.writer(TWO_PARTS, "error").saveAsTable(table.name)
    table.writer(TWO_PARTS, "ignore").saveAsTable(table.name)
    table.writer("SELECT 3L AS p, 4L AS a").saveAsTable(table.name)
    assert table.rows() == [(1, 1), (2, 2), (4, 3)]
    table.writer("SELECT 5 AS a, 5 AS p", "overwrite").saveAsTable(table.name)
    assert table.rows() == [(5, 5)]


def test_insert_into_goes_by_position(table):
    table.create("a INT, p INT", "PARTITIONED BY (p)", "(1, 1)")
    table.spark.sql("SELECT 2 AS p, 3 AS a").write.insertInto(table.name)
    table.spark.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
    table.spark.sql("SELECT 4, 1").write.insertInto(table.name, overwrite=True)
    assert table.rows() == [(2, 3), (4, 1)]


def test_write_to_in_each_mode(table):
    create = table.write_to(TWO_PARTS).using(table.provider).partitionedBy("p")
    with table.raises("TABLE_OR_VIEW_NOT_FOUND"):
        create.replace()
    create.tableProperty("kept", "yes").option("passed", "yes").create()
    assert {"kept", "passed"} & table.properties().keys() == {"kept"}

    table.write_to("SELECT 3 AS p").append()
    table.write_to("SELECT 10 AS a, 1 AS p").overwrite(F.col("p") == 1)
    table.write_to("SELECT 20 AS a, 2 AS p").overwritePartitions()
    assert table.rows() == [(10, 1), (20, 2), (None, 3)]
    table.write_to("SELECT 7 AS a, 7 AS p").overwrite(F.lit(True))
    with table.raises("_LEGACY_ERROR_TEMP_1109"):
        table.write_to(TWO_PARTS).overwrite(F.udf(lambda a: a > 0, "boolean")("a"))
    assert table.rows() == [(7, 7)]
    table.write_to("SELECT 'x' AS b").using(table.provider).createOrReplace()
    assert table.rows() == [("x",)]


@on_delta
def test_write_to_takes_the_location_and_the_comment_as_properties(table):
    path = str(table.folder / "saved")
    rows = table.write_to(TWO_PARTS).using("delta")
    rows.tableProperty("location", path).tableProperty("comment", "said").create()
    assert rows_at(table, path) == [(1, 1), (2, 2)]
    assert table.spark.catalog.getTable(table.name).description == "said"


@on_iceberg
def test_write_to_takes_transforms(table):
    rows = table.write_to("SELECT 1 AS a, DATE '2024-01-02' AS d")
    rows.partitionedBy(partitioning.months("d"), partitioning.bucket(4, "a")).create()
    described = [row[:2] for row in table.rows("DESCRIBE $t")]
    assert {("Part 0", "months(d)"), ("Part 1", "bucket(4, a)")} <= set(described)


@on_iceberg
def test_save_takes_an_iceberg_name_or_path(table):
    with table.raises("TABLE_OR_VIEW_NOT_FOUND"):
        table.writer(TWO_PARTS).save(table.name)
    table.writer(TWO_PARTS, "error").partitionBy("p").save(table.name)
    dynamic = table.writer("SELECT 3 AS a, 1 AS p", "overwrite").option("overwrite-mode", "dynamic")
    dynamic.save(table.name)
    table.writer("SELECT 4 AS a, 4 AS p").save(str(table.path))
    assert table.rows() == [(2, 2), (3, 1), (4, 4)]


@on_iceberg
def test_iceberg_merges_schemas_only_if_table_and_write_agree(table):
    table.create("a INT", rows="(1)")
    wider = table.write_to("SELECT 2L AS a, 'x' AS b").option("mergeSchema", "true")
    with table.raises("INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS"):
        wider.append()
    table.run("ALTER TABLE $t SET TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')")
    wider.append()
    assert (table.schema(), table.rows()) == ("a:bigint,b:string", [(1, None), (2, "x")])


@on_delta
def test_save_to_a_path_in_each_mode(table):
    path = str(table.folder / "saved")
    table.writer(TWO_PARTS, "error").partitionBy("p").save(path)
    with table.raises("DELTA_PATH_EXISTS"):
        table.writer(TWO_PARTS, "error").save(path)
    with table.raises(MISMATCH):
        table.writer(TWO_PARTS).partitionBy("a").save(path)
    table.writer(TWO_PARTS, "ignore").save(path)
    table.writer("SELECT 3 AS p, 3S AS a").save(path)
    assert rows_at(table, path) == [(1, 1), (2, 2), (3, 3)]
    table.writer("SELECT 4 AS a, 4 AS p", "overwrite").save(path)
    assert rows_at(table, path) == [(4, 4)]


@on_delta
def test_options_narrow_an_overwrite(table):
    table.create("a INT, p INT", "PARTITIONED BY (p)", "(1, 1), (2, 2), (3, 2)")

    def overwrite(a, p, **options):
        writer = table.writer(f"SELECT {a} AS a, {p} AS p", "overwrite")
        writer.options(**options).saveAsTable(table.name)

    overwrite(30, 2, replaceWhere="a >= 3")
    overwrite(10, 1, partitionOverwriteMode="dynamic")
    with table.raises("DELTA_REPLACE_WHERE_MISMATCH"):
        overwrite(0, 1, replaceWhere="p = 2")
    with table.raises("DELTA_REPLACE_WHERE_WITH_DYNAMIC_PARTITION_OVERWRITE"):
        overwrite(0, 1, replaceWhere="p = 1", partitionOverwriteMode="dynamic")
    assert table.rows() == [(10, 1), (2, 2), (30, 2)]


@on_delta
def test_merge_schema_adds_and_widens_but_never_casts(table):
    table.create("a TINYINT, s STRUCT<x: INT>", rows="(1, struct(1))")
    wider = table.writer("SELECT 300 AS a, named_struct('y', 2) AS s, 'x' AS b")
    with table.raises(MISMATCH):
        wider.save(str(table.path))
    wider.option("mergeSchema", "true").save(str(table.path))
    with table.raises("DELTA_FAILED_TO_MERGE_FIELDS"):
        table.writer("SELECT 1L AS a").option("mergeSchema", "true").save(str(table.path))
    assert table.schema() == "a:int,s:struct<x:int,y:int>,b:string"
    assert table.rows() == [(1, (1, None), None), (300, (None, 2), "x")]


@on_delta
def test_a_failed_write_does_not_evolve_the_schema(table):
    table.create("a INT NOT NULL")
    with table.raises("DELTA_NOT_NULL_CONSTRAINT_VIOLATED"):
        table.write_to("SELECT INT(NULL) AS a, 1 AS b").option("mergeSchema", "true").append()
    assert table.schema() == "a:int"


@on_delta
def test_overwrite_schema_keeps_the_properties(table):
    table.create("a INT, p INT", "PARTITIONED BY (p) TBLPROPERTIES ('k' = 'v')", "(1, 1)")
    other = table.writer("SELECT 'x' AS b", "overwrite")
    with table.raises(MISMATCH):
        other.saveAsTable(table.name)
    other.option("overwriteSchema", "true").saveAsTable(table.name)
    assert (table.rows(), table.properties()["k"]) == ([("x",)], "v")


@on_delta
def test_an_overwrite_names_the_table_that_is_at_its_path(table):
    path = str(table.folder / "saved")
    table.writer(TWO_PARTS).partitionBy("p").save(path)
    writer = table.writer("SELECT 20 AS a, 2 AS p", "overwrite")
    writer.options(path=path, replaceWhere="p = 2").saveAsTable(table.name)
    assert table.rows() == [(1, 1), (20, 2)]


@on_delta
def test_a_writer_of_another_format_may_only_replace_the_table(table):
    table.create("id BIGINT", rows="(7)")
    with table.raises("_LEGACY_ERROR_TEMP_1159"):
        table.spark.range(1).write.mode("append").saveAsTable(table.name)
    table.spark.range(1).write.mode("overwrite").saveAsTable(table.name)
    assert table.rows() == [(0,)]
    assert not (table.path / "_delta_log").exists()


@on_delta
def test_a_new_table_keeps_the_metadata_of_columns(table):
    rows = table.spark.range(1).withMetadata("id", {"unit": "kg", "comment": "weight"})
    rows.write.format("delta").saveAsTable(table.name)
    assert table.spark.table(table.name).schema["id"].metadata == rows.schema["id"].metadata


@on_delta
def test_a_temporary_view_of_a_table_takes_rows(table):
    table.create("a INT")
    table.run(f"CREATE TEMPORARY VIEW v USING delta OPTIONS (path '{table.path}')")
    table.run("INSERT INTO v VALUES (1)")
    assert table.rows() == [(1,)]


@on_delta
def test_plain_files_in_its_folder_are_no_part_of_a_delta_table(table):
    table.create("id BIGINT", rows="(7)")
    table.spark.range(1).write.mode("append").parquet(str(table.path))
    assert table.rows() == [(7,)]
