"""CREATE, REPLACE, ALTER and DROP TABLE."""

from written_table import on_delta, on_iceberg, table_of_each_format

table = table_of_each_format()

MAPPED = "TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"
UNRESOLVED = "UNRESOLVED_COLUMN.WITH_SUGGESTION"
NOT_FOUND = "TABLE_OR_VIEW_NOT_FOUND"
UNSUPPORTED = "UNSUPPORTED_FEATURE.TABLE_OPERATION"
FAILING_QUERY = "SELECT 1 DIV (id - 5000) AS a FROM range(9000)"


def test_partition_columns_keep_their_places(table):
    table.create("p INT, a INT", "PARTITIONED BY (P) COMMENT 'c' OPTIONS (o 'v')", "(1, 2)")
    assert table.schema() == "p:int,a:int"
    assert table.rows() == [(1, 2)]
    assert table.properties()["o"] == "v"
    table.fails("CREATE TABLE $t (a INT) USING $format", "TABLE_OR_VIEW_ALREADY_EXISTS")
    table.run("CREATE TABLE IF NOT EXISTS $t USING $format AS SELECT 1 AS z")
    assert table.rows() == [(1, 2)]


@on_iceberg
def test_transforms_have_several_spellings(table):
    transforms = "truncate(s, 2), truncate(3, n), bucket(4, n), year(a), date(b), date_hour(c), r.x"
    columns = "s STRING, n INT, a DATE, b TIMESTAMP, c TIMESTAMP, r STRUCT<x: INT>"
    table.create(columns, f"PARTITIONED BY ({transforms})")
    parts = [row[1] for row in table.sql("DESCRIBE $t").collect() if row[0].startswith("Part ")]
    assert parts == [
        *["truncate(2, s)", "truncate(3, n)", "bucket(4, n)"],
        *["years(a)", "days(b)", "hours(c)", "r.x"],
    ]


def test_wrong_definitions_are_refused(table):
    for rest, condition in [
        ("(a INT, A INT) USING $format", "COLUMN_ALREADY_EXISTS"),
        ("(a STRUCT<x: INT, X: INT>) USING $format", "COLUMN_ALREADY_EXISTS"),
        ("USING $format AS SELECT 1 a, 2 a", "COLUMN_ALREADY_EXISTS"),
        ("(a INT, b INTERVAL) USING $format", "_LEGACY_ERROR_TEMP_1183"),
        ("(a INT) USING $format PARTITIONED BY (z)", "_LEGACY_ERROR_TEMP_3060"),
        ("(a INT, b INT) USING $format PARTITIONED BY (a, a)", "_LEGACY_ERROR_TEMP_3058"),
        ("(a INT) USING $format PARTITIONED BY (bucket(a, 4))", "_LEGACY_ERROR_TEMP_0031"),
    ]:
        table.fails(f"CREATE TABLE $t {rest}", condition)
    table.fails("SELECT * FROM $t", NOT_FOUND)


def test_generated_columns_are_checked(table):
    create = "CREATE TABLE $t (a INT, b INT GENERATED ALWAYS AS ({})) USING {}".format
    for expression in ["b + 1", "'text'", "CAST(rand() AS INT)", "(SELECT 1)"]:
        table.fails(
            create(expression, "$format"), UNSUPPORTED, "UNSUPPORTED_EXPRESSION_GENERATED_COLUMN"
        )
    table.fails(create("a", "parquet"), UNSUPPORTED)


def test_a_failing_query_leaves_no_table_and_keeps_the_old_one(table):
    table.fails(f"CREATE TABLE $t USING $format AS {FAILING_QUERY}", "DIVIDE_BY_ZERO")
    table.fails("SELECT * FROM $t", NOT_FOUND)
    table.run("CREATE TABLE $t USING $format AS SELECT 'old' AS b")
    table.fails(f"REPLACE TABLE $t USING $format AS {FAILING_QUERY}", "DIVIDE_BY_ZERO")
    assert table.rows() == [("old",)]


def test_replace(table):
    table.fails("REPLACE TABLE $t (a INT) USING $format", NOT_FOUND)
    table.run("CREATE OR REPLACE TABLE $t USING $format AS SELECT 1 AS a")
    assert table.spark.table(table.name).schema["a"].nullable
    table.run("REPLACE TABLE $t USING $format PARTITIONED BY (b) AS SELECT 'x' AS b, a FROM $t")
    assert table.rows() == [("x", 1)]
    table.run("CREATE OR REPLACE TABLE $t (c DATE) USING $format")
    assert (table.schema(), table.rows()) == ("c:date", [])


@on_delta
def test_like_crosses_formats(table):
    table.create("p INT, a INT", f"PARTITIONED BY (p) {MAPPED}", "(1, 2)")
    table.run("ALTER TABLE $t ADD CONSTRAINT positive CHECK (a > 0)")
    table.run("CREATE TABLE $t_same LIKE $t", "CREATE TABLE $t_files LIKE $t USING parquet")
    table.run("CREATE TABLE $t_back LIKE $t_files USING delta")
    assert ("delta.columnMapping.mode", "name") in table.rows("SHOW TBLPROPERTIES $t_same")
    table.fails("INSERT INTO $t_same VALUES (1, 0)", "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES")
    for name, provider in [("same", "delta"), ("files", "parquet"), ("back", "delta")]:
        described = {row[:2] for row in table.rows(f"DESCRIBE EXTENDED $t_{name}")}
        assert {("Provider", provider), ("# Partition Information", "")} <= described
        assert table.rows(f"SELECT * FROM $t_{name}") == []


def test_drop(table):
    table.create("a INT", rows="(1)")
    table.run("DROP TABLE $t PURGE", "DROP TABLE IF EXISTS $t")
    table.fails("DROP TABLE $t", NOT_FOUND)
    assert not list(table.path.rglob("*.parquet"))


@on_delta
def test_rename(table):
    table.create("a INT", rows="(1)")
    table.run("ALTER TABLE $t RENAME TO $t_new")
    assert table.rows("SELECT * FROM $t_new") == [(1,)]
    table.fails("SELECT * FROM $t", NOT_FOUND)


def test_columns_and_fields_come_move_and_go(table):
    columns = "a INT NOT NULL, s STRUCT<x: INT, y: INT>, l ARRAY<STRUCT<x: INT>>"
    table.create(columns, MAPPED, "(1, struct(2, 3), array(struct(4)))")
    table.run(
        "ALTER TABLE $t ADD COLUMNS (f INT FIRST, g INT AFTER F, S.z INT AFTER x, l.element.y INT)",
        "ALTER TABLE $t RENAME COLUMN s.Y TO w",
        "ALTER TABLE $t DROP COLUMNS IF EXISTS (s.x, absent)",
        "ALTER TABLE $t ALTER COLUMN a DROP NOT NULL, g AFTER l, s.w FIRST",
        "ALTER TABLE $t CHANGE COLUMN f f INT COMMENT 'first'",
        "INSERT INTO $t (f) VALUES (5)",
    )
    assert table.schema() == (
        "f:int,a:int,s:struct<w:int,z:int>,l:array<struct<x:int,y:int>>,g:int"
    )
    assert table.rows() == [(5, None, None, None, None), (None, 1, (3, None), [(4, None)], None)]
    assert ("f", "int", "first") in table.rows("DESCRIBE $t")


def test_wrong_changes_are_refused(table):
    table.create("a INT, b STRING, s STRUCT<x: INT, y: INT>, m MAP<INT, INT>", MAPPED)
    for change, condition in [
        ("ADD COLUMN s.X INT", "FIELD_ALREADY_EXISTS"),
        ("ADD COLUMNS (q INT, Q INT)", "COLUMN_ALREADY_EXISTS"),
        ("ADD COLUMN z.x INT", UNRESOLVED),
        ("ADD COLUMN m.x INT", "INVALID_FIELD_NAME"),
        ("ADD COLUMN q INT AFTER z", "FIELD_NOT_FOUND"),
        ("DROP COLUMN z", UNRESOLVED),
        ("RENAME COLUMN s.x TO y", "FIELD_ALREADY_EXISTS"),
        ("ALTER a TYPE SMALLINT", "NOT_SUPPORTED_CHANGE_COLUMN"),
        ("ALTER b TYPE VARCHAR(5)", "NOT_SUPPORTED_CHANGE_COLUMN"),
        ("ALTER s TYPE STRUCT<x: INT>", "CANNOT_UPDATE_FIELD.STRUCT_TYPE"),
        ("ALTER a SET NOT NULL", "_LEGACY_ERROR_TEMP_2330"),
        ("ALTER a SET DEFAULT 'x'", "INVALID_DEFAULT_VALUE.DATA_TYPE"),
        ("ALTER a AFTER z", UNRESOLVED),
        ("ALTER s COMMENT 'c', s.x FIRST", "NOT_SUPPORTED_CHANGE_SAME_COLUMN"),
        ("REPLACE COLUMNS (a INT NOT NULL)", "_LEGACY_ERROR_TEMP_0034"),
        ("ADD CONSTRAINT k PRIMARY KEY (a)", UNSUPPORTED),
        (
            "ADD PARTITION (a = 1)",
            "INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED",
        ),
        ("RECOVER PARTITIONS", "NOT_SUPPORTED_COMMAND_FOR_V2_TABLE"),
    ]:
        table.fails(f"ALTER TABLE $t {change}", condition)


def test_replace_columns_keeps_values_only_in_delta(table):
    table.create("a INT, b INT", rows="(1, 2)")
    table.run("ALTER TABLE $t REPLACE COLUMNS (b INT, n STRING, a INT COMMENT 'kept')")
    assert table.schema() == "b:int,n:string,a:int"
    assert table.rows() == [(2, None, 1) if table.is_delta else (None, None, None)]


def test_properties_and_comment(table):
    table.create("a INT", "TBLPROPERTIES ('old' = '1')")
    table.run(
        "ALTER TABLE $t SET TBLPROPERTIES ('new' = '2')",
        "ALTER TABLE $t UNSET TBLPROPERTIES ('old', 'absent')",
        "COMMENT ON TABLE $t IS 'said'",
    )
    properties = table.properties()
    assert (properties.get("old"), properties.get("new")) == (None, "2")
    assert ("Comment", "said") in [row[:2] for row in table.rows("DESCRIBE EXTENDED $t")]


@on_delta
def test_a_constraint_holds_for_old_rows_and_new_ones(table):
    table.create("a INT", rows="(1), (NULL)")
    add = "ALTER TABLE $t ADD CONSTRAINT positive CHECK ({})".format
    table.fails(add("a > 0"), "DELTA_NEW_CHECK_CONSTRAINT_VIOLATION")
    table.fails(add("a"), "DELTA_NON_BOOLEAN_CHECK_CONSTRAINT")
    table.fails(add("z > 0"), UNRESOLVED)
    table.run(add("a IS NULL OR a > 0"))
    table.fails("INSERT INTO $t VALUES (2), (-1)", "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES")
    table.run("ALTER TABLE $t DROP CONSTRAINT Positive", "INSERT INTO $t VALUES (-1)")
    table.run("ALTER TABLE $t DROP CONSTRAINT IF EXISTS positive")
    assert table.rows() == [(-1,), (1,), (None,)]


@on_iceberg
def test_partition_fields_evolve(table):
    table.create("a INT, d DATE", "PARTITIONED BY (a)", "(1, DATE '2024-01-02')")
    table.run(
        "ALTER TABLE $t ADD PARTITION FIELD days(d) AS day",
        "ALTER TABLE $t REPLACE PARTITION FIELD day WITH months(d)",
        "ALTER TABLE $t DROP PARTITION FIELD a",
        "INSERT INTO $t VALUES (2, DATE '2024-02-03')",
    )
    assert ("Part 0", "months(d)") in [row[:2] for row in table.rows("DESCRIBE $t")]
    assert table.rows("SELECT a FROM $t") == [(1,), (2,)]
