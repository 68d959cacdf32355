"""INSERT, and what a row must pass to enter a table."""

from written_table import on_delta, on_iceberg, table_of_each_format

table = table_of_each_format()

ARITY = "INSERT_COLUMN_ARITY_MISMATCH"
INCOMPATIBLE = "INCOMPATIBLE_DATA_FOR_TABLE"
DELTA_ARITY = "DELTA_INSERT_COLUMN_ARITY_MISMATCH"
DELTA_SCHEMA = "DELTA_METADATA_MISMATCH"
NOT_NULL = ("NOT_NULL_ASSERT_VIOLATION", "DELTA_NOT_NULL_CONSTRAINT_VIOLATED")
VIOLATION = "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"


def create_parts(table, rows="(1, 'a', 1), (2, 'b', 2), (3, 'c', NULL)"):
    table.create("a INT NOT NULL, b STRING, p INT", "PARTITIONED BY (p)", rows)


def test_columns_match_by_position_by_list_and_by_name(table):
    create_parts(table, rows="(1L, 1, 1.9)")
    table.run(
        "INSERT INTO $t (P, a) VALUES (2, 2)",
        "INSERT INTO $t BY NAME SELECT 3 AS p, 3 AS A",
        "INSERT INTO $t VALUES (4, DEFAULT, 4)",
        "INSERT INTO $t PARTITION (p = '05') VALUES (5, 'e')",
        "INSERT INTO $t PARTITION (p = 6) (b, a) VALUES ('f', 6)",
        "INSERT INTO $t PARTITION (p) VALUES (7, 'g', 7)",
        "WITH v AS (SELECT 8 AS n) INSERT INTO $t SELECT n, NULL, n FROM v",
    )
    texts = ["1", None, None, None, "e", "f", "g", None]
    assert table.rows() == [(n, text, n) for n, text in enumerate(texts, start=1)]


def test_columns_that_do_not_match_are_refused(table):
    create_parts(table, rows=None)
    for rest, *conditions in [
        ("VALUES (1, 'x')", f"{ARITY}.NOT_ENOUGH_DATA_COLUMNS", DELTA_ARITY),
        ("VALUES (1, 'x', 1, 1)", f"{ARITY}.TOO_MANY_DATA_COLUMNS", DELTA_SCHEMA),
        ("(a, b) VALUES (1)", f"{ARITY}.NOT_ENOUGH_DATA_COLUMNS"),
        ("(a, a) VALUES (1, 1)", "COLUMN_ALREADY_EXISTS"),
        ("(a, z) VALUES (1, 1)", "UNRESOLVED_COLUMN.WITH_SUGGESTION"),
        ("(b) VALUES ('x')", f"{INCOMPATIBLE}.CANNOT_FIND_DATA", "DELTA_INSERT_COLUMN_MISMATCH"),
        ("BY NAME SELECT 1 a, 1 z", f"{INCOMPATIBLE}.EXTRA_COLUMNS", DELTA_SCHEMA),
        ("VALUES (DEFAULT, 'x', 1)", "NO_DEFAULT_COLUMN_VALUE_AVAILABLE"),
        ("VALUES ('z', 'x', 1)", f"{INCOMPATIBLE}.CANNOT_SAFELY_CAST", "CAST_INVALID_INPUT"),
        ("VALUES (12345678901, 'x', 1)", "CAST_OVERFLOW_IN_TABLE_INSERT"),
        ("PARTITION (b = 1) VALUES (1, 1)", "NON_PARTITION_COLUMN"),
        ("PARTITION (p = 'z') VALUES (1, 'x')", "CAST_INVALID_INPUT"),
        ("PARTITION (p = 1) (a, p) VALUES (1, 1)", "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST"),
        ("SELECT z, 'x', 1 FROM range(1)", "UNRESOLVED_COLUMN.WITH_SUGGESTION"),
    ]:
        table.fails(f"INSERT INTO $t {rest}", *conditions)
    assert table.rows() == []


def test_one_late_null_fails_the_whole_insert(table):
    create_parts(table, rows=None)
    table.fails("INSERT INTO $t SELECT nullif(id, 9000), 'x', 1 FROM range(9001)", *NOT_NULL)
    table.fails("INSERT INTO $t VALUES (NULL, 'x', 1)", *NOT_NULL)
    assert table.rows() == []


def test_structs_match_as_their_columns_do(table):
    table.create("s STRUCT<x: INT NOT NULL, y: INT>, l ARRAY<STRUCT<x: INT, y: BIGINT>>")
    swapped = "named_struct('y', 1, 'x', 2)"
    table.run(
        f"INSERT INTO $t VALUES ({swapped}, array({swapped}))",
        f"INSERT INTO $t BY NAME SELECT {swapped} AS s, array({swapped}) AS l",
    )
    assert table.rows("SELECT s.x, s.y, l[0].x, l[0].y FROM $t") == [(1, 2, 1, 2), (2, 1, 2, 1)]

    insert = "INSERT INTO $t VALUES ({}, NULL)".format
    table.fails(insert("struct(NULL, 1)"), *NOT_NULL)
    table.fails(insert("struct(1)"), f"{INCOMPATIBLE}.STRUCT_MISSING_FIELDS", DELTA_ARITY)
    table.fails(insert("struct(1, 2, 3)"), f"{INCOMPATIBLE}.EXTRA_STRUCT_FIELDS", DELTA_SCHEMA)
    if table.is_delta:
        table.fails(insert("NULL"), *NOT_NULL)
    else:
        table.run(insert("NULL"))


@on_iceberg
def test_not_null_holds_within_arrays_and_maps(table):
    table.create("l ARRAY<STRUCT<x: INT NOT NULL>>, m MAP<INT, ARRAY<STRUCT<x: INT NOT NULL>>>")
    bad = "array(struct(1), struct(CAST(NULL AS INT)))"
    table.fails(f"INSERT INTO $t VALUES ({bad}, NULL)", *NOT_NULL)
    table.fails(f"INSERT INTO $t VALUES (NULL, map(1, {bad}))", *NOT_NULL)
    table.run("INSERT INTO $t VALUES (array(struct(1), NULL), map(1, NULL))")
    assert table.rows("SELECT size(l), size(m) FROM $t") == [(2, 1)]


@on_delta
def test_lengths_are_checked_and_chars_are_read_padded(table):
    table.create("c CHAR(2), v VARCHAR(2), l ARRAY<VARCHAR(1)>", rows="('a', 'é€', array('x'))")
    for row in ["'abc', 'a', NULL", "'a', 'a  ', NULL", "'a', 'a', array('xy')"]:
        table.fails(f"INSERT INTO $t VALUES ({row})", "DELTA_EXCEED_CHAR_VARCHAR_LIMIT")
    assert table.rows() == [("a ", "é€", ["x"])]


@on_delta
def test_a_char_partition_is_overwritten_by_its_short_value(table):
    table.create("a INT, c CHAR(3)", "PARTITIONED BY (c)", "(1, 'x'), (2, 'y'), (3, 'z')")
    table.run("INSERT OVERWRITE $t PARTITION (c = 'x') VALUES (10)")
    table.run("INSERT INTO $t REPLACE WHERE c = 'y' VALUES (20, 'y')")
    table.writer("SELECT 30 AS a, 'z' AS c", "overwrite").option("replaceWhere", "c = 'z'").save(
        str(table.path)
    )
    assert table.rows() == [(10, "x  "), (20, "y  "), (30, "z  ")]


@on_delta
def test_a_constraint_may_read_fields_and_have_lambdas(table):
    table.create("s STRUCT<x: INT>, l ARRAY<INT>, c CHAR(3)", rows="(NULL, array(), 'a')")
    table.run("ALTER TABLE $t ADD CONSTRAINT k CHECK (forall(l, n -> n > s.x) AND c = 'a')")
    table.run("INSERT INTO $t VALUES (struct(1), array(2), 'a')")
    table.fails("INSERT INTO $t VALUES (struct(1), array(2, 1), 'a')", VIOLATION)
    table.fails("INSERT INTO $t VALUES (NULL, array(2), 'a')", VIOLATION)
    assert table.rows("SELECT count(*) FROM $t") == [(2,)]


@on_delta
def test_generated_columns_are_computed_or_checked(table):
    table.create("twice BIGINT GENERATED ALWAYS AS (a * 2), a INT", rows="(2, 1)")
    table.run("INSERT INTO $t (a) VALUES (2.9), (NULL)")
    table.fails("INSERT INTO $t VALUES (7, 3)", VIOLATION)
    assert table.rows() == [(2, 1), (4, 2), (None, None)]


@on_delta
def test_defaults_fill_what_is_left_out(table):
    feature = "TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported')"
    table.create("a INT, b STRING NOT NULL DEFAULT 'x'", feature, "(1, DEFAULT)")
    table.run("ALTER TABLE $t ALTER b SET DEFAULT 'y'", "INSERT INTO $t (a) VALUES (2)")
    assert table.rows() == [(1, "x"), (2, "y")]


def test_static_overwrite_replaces_the_named_partitions(table):
    create_parts(table)
    table.run("INSERT OVERWRITE $t PARTITION (p = 1) VALUES (4, 'd')")
    table.run("INSERT OVERWRITE $t PARTITION (p = NULL) SELECT 1, 'x' WHERE false")
    assert table.rows() == [(2, "b", 2), (4, "d", 1)]
    table.run("INSERT OVERWRITE $t SELECT a + 1, b, 7 FROM $t WHERE p = 2")
    assert table.rows() == [(3, "b", 7)]


def test_dynamic_overwrite_replaces_the_partitions_that_get_rows(table):
    create_parts(table)
    table.spark.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
    table.run("INSERT OVERWRITE $t VALUES (4, 'd', 1), (5, 'e', 5)")
    assert table.rows() == [(2, "b", 2), (3, "c", None), (4, "d", 1), (5, "e", 5)]


def test_replace_where_reads_the_table_and_not_the_query(table):
    create_parts(table)
    table.run("INSERT INTO $t REPLACE WHERE p BETWEEN 2 AND 1 + 2 SELECT 9 AS p, 'i', 3 AS a")
    assert table.rows() == [(1, "a", 1), (3, "c", None), (9, "i", 3)]
    for condition, error in [
        ("z = 1", "UNRESOLVED_COLUMN.WITH_SUGGESTION"),
        ("p IN (SELECT 1)", "UNSUPPORTED_FEATURE.OVERWRITE_BY_SUBQUERY"),
        ("p > rand()", "INVALID_NON_DETERMINISTIC_EXPRESSIONS"),
    ]:
        table.fails(f"INSERT INTO $t REPLACE WHERE {condition} VALUES (1, 'x', 1)", error)


@on_iceberg
def test_a_condition_that_no_row_meets_replaces_none(table):
    create_parts(table, rows="(1, 'a', 1)")
    table.run("INSERT INTO $t REPLACE WHERE 1 = 0 VALUES (2, 'b', 2)")
    assert table.rows() == [(1, "a", 1), (2, "b", 2)]


def test_one_source_feeds_several_inserts(table):
    table.create("a BIGINT")
    table.run("CREATE TABLE $t_copy (a BIGINT) USING $format")
    table.run("FROM range(2) INSERT INTO $t SELECT id INSERT INTO $t_copy SELECT id + 5")
    assert table.rows("SELECT * FROM $t UNION ALL SELECT * FROM $t_copy") == [
        (0,),
        (1,),
        (5,),
        (6,),
    ]


@on_delta
def test_auto_merge_lets_an_insert_add_columns_and_fields(table):
    table.create("a INT, s STRUCT<x: INT>", rows="(1, struct(1))")
    table.spark.conf.set("spark.databricks.delta.schema.autoMerge.enabled", "true")
    table.run("INSERT INTO $t SELECT 2L, named_struct('k', 2, 'y', 'new'), true AS extra")
    assert table.schema() == "a:int,s:struct<x:int,y:string>,extra:boolean"
    assert table.rows() == [(1, (1, None), None), (2, (2, "new"), True)]


def test_truncate_keeps_the_table(table):
    create_parts(table)
    table.fails(
        "TRUNCATE TABLE $t PARTITION (p = 1)",
        "INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED",
        "DELTA_TRUNCATE_TABLE_PARTITION_NOT_SUPPORTED",
    )
    table.run("TRUNCATE TABLE $t")
    assert table.rows() == []


@on_iceberg
def test_explain_names_the_write_and_runs_nothing(table):
    create_parts(table, rows=None)
    for verb, node in [("INTO", "AppendData"), ("OVERWRITE", "OverwriteByExpression")]:
        [(plan,)] = table.rows(f"EXPLAIN INSERT {verb} $t VALUES (1, 'a', 1)")
        assert node in plan
        assert table.name in plan
    assert table.rows() == []
