"""DELETE, UPDATE and MERGE, on each format and in each way that it removes rows."""

import itertools

import pytest
from pyspark.errors import PySparkException
from pyspark.sql import functions as F

MERGE_ON_READ = ", ".join(
    f"'write.{verb}.mode' = 'merge-on-read'" for verb in ["delete", "update", "merge"]
)
PROPERTIES = {
    "iceberg": "'format-version' = '2'",
    "iceberg-merge-on-read": MERGE_ON_READ,
    "delta": "'delta.appendOnly' = 'false'",
    "delta-deletion-vectors": "'delta.enableDeletionVectors' = 'true'",
}
STOCK = [(1, "a", 10), (2, "b", 20), (3, "a", None), (4, None, 40)]
DELIVERY = "(SELECT * FROM VALUES (2, 'x', 5), (3, 'y', 0), (7, 'z', 70) AS v(id, kind, qty))"
TWICE = "(SELECT * FROM VALUES (1, 'x', 1), (1, 'y', 2), (9, 'z', 3) AS v(id, kind, qty))"
MERGE = f"MERGE INTO $t t USING {DELIVERY} s ON t.id = s.id"
MERGE_TWICE = f"MERGE INTO $t t USING {TWICE} s ON t.id = s.id"
INVALID_ASSIGNMENTS = "DATATYPE_MISMATCH.INVALID_ROW_LEVEL_OPERATION_ASSIGNMENTS"

in_every_mode = pytest.mark.parametrize("table", PROPERTIES, indirect=True)
on_iceberg = pytest.mark.parametrize("table", ["iceberg"], indirect=True)
on_delta = pytest.mark.parametrize("table", ["delta"], indirect=True)


class Table:
    """Statements call it `$t`."""

    def __init__(self, spark, kind, folder):
        self.spark = spark
        self.is_delta = kind.startswith("delta")
        self.name = f"delta.`{folder / 't'}`" if self.is_delta else "local.db.t"
        self._kind = kind

    def create(self, columns, rows=None, clauses="", properties=""):
        provider = "delta" if self.is_delta else "iceberg"
        properties = f"TBLPROPERTIES ({properties or PROPERTIES[self._kind]})"
        self.run(f"CREATE TABLE $t ({columns}) USING {provider} {clauses} {properties}")
        if rows:
            self.run(f"INSERT INTO $t {rows}")

    def create_stock(self):
        rows = "VALUES (1, 'a', 10), (2, 'b', 20), (3, 'a', NULL), (4, NULL, 40)"
        self.create("id INT, kind STRING, qty INT", rows, "PARTITIONED BY (kind)")

    def run(self, statement):
        return [tuple(row) for row in self.spark.sql(statement.replace("$t", self.name)).collect()]

    def rows(self):
        return sorted(self.run("SELECT * FROM $t"), key=lambda row: (row[0], repr(row)))

    def types(self):
        return self.spark.table(self.name).schema.simpleString()

    def refuses(self, statement, on_iceberg, on_delta=None):
        before = self.types(), self.rows()
        with pytest.raises(PySparkException) as raised:
            self.run(statement)
        expected = on_delta if self.is_delta and on_delta else on_iceberg
        assert raised.value.getCondition() == expected, statement
        assert (self.types(), self.rows()) == before


@pytest.fixture(params=["iceberg", "delta"])
def table(request, spark, tmp_path):
    spark.conf.set("spark.sql.planChangeValidation", "true")
    spark.conf.set("spark.sql.catalog.local", "org.apache.iceberg.spark.SparkCatalog")
    spark.conf.set("spark.sql.catalog.local.type", "hadoop")
    spark.conf.set("spark.sql.catalog.local.warehouse", str(tmp_path))
    return Table(spark, request.param, tmp_path)


@in_every_mode
def test_delete_removes_the_rows_for_which_the_condition_is_true(table):
    table.create_stock()
    assert table.run("DELETE FROM $t AS x WHERE x.qty < 15") == ([(1,)] if table.is_delta else [])
    assert table.rows() == STOCK[1:]
    table.run("DELETE FROM $t WHERE kind != 'a'")
    assert table.rows() == STOCK[2:]
    table.run("DELETE FROM $t WHERE 1 = 0")
    assert table.rows() == STOCK[2:]
    assert table.run("DELETE FROM $t") == ([(2,)] if table.is_delta else [])
    assert table.rows() == []


@in_every_mode
def test_update_reads_the_old_row_and_may_move_it(table):
    table.create_stock()
    counts = table.run("UPDATE $t x SET x.id = qty, qty = id, kind = 'c' WHERE qty <= 20")
    assert counts == ([(2,)] if table.is_delta else [])
    assert table.rows() == [*STOCK[2:], (10, "c", 1), (20, "c", 2)]
    table.run("UPDATE $t SET qty = DEFAULT")
    assert table.run("SELECT count(*), count(qty) FROM $t") == [(4, 0)]


@in_every_mode
def test_merge_takes_the_first_clause_that_holds(table):
    table.create_stock()
    counts = table.run(f"""{MERGE}
        WHEN MATCHED AND s.qty = 0 THEN DELETE
        WHEN MATCHED THEN UPDATE SET qty = t.qty + s.qty
        WHEN NOT MATCHED BY TARGET AND qty > 100 THEN INSERT *
        WHEN NOT MATCHED THEN INSERT (qty, id) VALUES (qty, id + 1)
        WHEN NOT MATCHED BY SOURCE AND kind = 'a' THEN UPDATE SET qty = -qty""")
    assert counts == ([(4, 2, 1, 1)] if table.is_delta else [])
    assert table.rows() == [(1, "a", -10), (2, "b", 25), (4, None, 40), (8, None, 70)]


CLAUSES = {
    "WHEN MATCHED THEN UPDATE SET *": {2: (2, "x", 5), 3: (3, "y", 0)},
    "WHEN MATCHED THEN DELETE": {2: None, 3: None},
    "WHEN MATCHED AND t.qty > 0 THEN DELETE": {2: None},
    "WHEN NOT MATCHED THEN INSERT *": {7: (7, "z", 70)},
    "WHEN NOT MATCHED BY SOURCE AND t.id > 1 THEN DELETE": {4: None},
}


def test_each_mix_of_clauses(table):
    """The mix decides the type of the join."""
    table.create_stock()
    *matched, not_matched, by_source = CLAUSES
    table.spark.createDataFrame(STOCK, "id INT, kind STRING, qty INT").createTempView("stock")
    for mix in itertools.product([*matched, None], [not_matched, None], [by_source, None]):
        if not (clauses := list(filter(None, mix))):
            continue
        table.run("INSERT OVERWRITE $t SELECT * FROM stock")
        table.run(f"{MERGE} {' '.join(clauses)}")
        expected = {row[0]: row for row in STOCK}
        for clause in clauses:
            expected |= CLAUSES[clause]
        assert table.rows() == list(filter(None, expected.values())), clauses


def test_a_conjunct_of_on_decides_what_matches(table):
    table.create_stock()
    table.run(f"""{MERGE} AND t.kind = 'a' WHEN MATCHED THEN UPDATE SET qty = 1
        WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED BY SOURCE THEN UPDATE SET qty = 2""")
    assert table.rows() == [
        *[(1, "a", 2), (2, "b", 2), (2, "x", 5)],
        *[(3, "a", 1), (4, None, 2), (7, "z", 70)],
    ]


def test_a_table_can_be_its_own_source(table):
    table.create_stock()
    table.run("""MERGE INTO $t t USING $t s ON t.id = s.id + 1
        WHEN MATCHED THEN UPDATE SET qty = s.qty WHEN NOT MATCHED THEN INSERT (id) VALUES (9)""")
    assert table.rows() == [STOCK[0], (2, "b", 10), (3, "a", 20), (4, None, None), (9, None, None)]


def test_a_value_or_a_condition_sees_only_the_rows_that_reach_it(table):
    table.create_stock()
    table.run(f"""{MERGE}
        WHEN MATCHED AND s.qty = 0 THEN DELETE
        WHEN MATCHED AND 100 DIV s.qty > 0 THEN UPDATE SET qty = 100 DIV s.qty
        WHEN NOT MATCHED THEN INSERT (id) VALUES (50 DIV (s.id - 2))""")
    table.run("UPDATE $t SET qty = 9 DIV (id - 1) WHERE id = 4")
    assert table.rows() == [*STOCK[:2], (4, None, 3), (10, None, None)]
    table.refuses("UPDATE $t SET kind = 9 DIV (id - 1)", "DIVIDE_BY_ZERO")


def test_one_row_may_not_match_several(table):
    table.create_stock()
    for clauses in [
        "WHEN MATCHED THEN UPDATE SET *",
        "WHEN MATCHED AND s.kind = 'x' THEN DELETE",
        "WHEN MATCHED AND s.kind = 'none' THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
    ]:
        table.refuses(
            f"{MERGE_TWICE} {clauses}",
            "MERGE_CARDINALITY_VIOLATION",
            "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE",
        )
    table.run(f"{MERGE_TWICE} WHEN NOT MATCHED THEN INSERT *")
    counts = table.run(f"{MERGE_TWICE} WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *")
    assert counts == ([(2, 0, 2, 0)] if table.is_delta else [])
    assert table.rows() == STOCK[1:]


@in_every_mode
def test_many_batches(table):
    table.create("id BIGINT, n BIGINT", "SELECT id, 0 FROM range(9000)")
    table.run("""MERGE INTO $t t USING (SELECT id FROM range(3000, 12000)) s ON t.id = s.id
        WHEN MATCHED AND s.id % 3 = 0 THEN DELETE
        WHEN MATCHED AND s.id % 3 = 1 THEN UPDATE SET n = 1
        WHEN NOT MATCHED THEN INSERT (id, n) VALUES (s.id, 2)""")
    kept = [i for i in range(9000) if i < 3000 or i % 3]
    expected = [(i, int(i >= 3000 and i % 3 == 1)) for i in kept]
    assert table.rows() == expected + [(i, 2) for i in range(9000, 12000)]


def test_the_source_is_evaluated_once(table):
    table.create("id BIGINT, n INT", "SELECT id, 0 FROM range(200)")
    table.run("""MERGE INTO $t t USING (SELECT id FROM range(200) WHERE rand() < 0.5) s
        ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = 1
        WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = 2""")
    assert [row[0] for row in table.rows()] == list(range(200))
    assert {row[1] for row in table.rows()} == {1, 2}


def test_fields_of_structs(table):
    columns = "id INT, s STRUCT<a: INT, in: STRUCT<b: STRING, c: INT>>, l ARRAY<STRUCT<x: BIGINT>>"
    table.create(columns, "VALUES (1, struct(1, struct('p', 2)), NULL), (2, NULL, NULL)")
    table.run("UPDATE $t SET s.in.b = 'q', S.A = id + 5, l = array(named_struct('x', id))")
    assert table.rows() == [(1, (6, ("q", 2)), [(1,)]), (2, (7, ("q", None)), [(2,)])]
    table.run("""UPDATE $t SET s.in = named_struct('c', 8L, 'b', 'r'),
        l = filter(l, each -> each.x > id) WHERE exists(l, each -> each.x = 2)""")
    assert table.rows()[1] == (2, (7, ("r", 8)), [])

    table.refuses("UPDATE $t SET s.d = 1", "FIELD_NOT_FOUND")
    for twice in ["id = 1, id = 2", "s.a = 1, s.a = 2", "s.in.b = 'x', s = NULL"]:
        table.refuses(f"UPDATE $t SET {twice}", INVALID_ASSIGNMENTS, "DELTA_CONFLICT_SET_COLUMN")
    table.refuses(
        "UPDATE $t SET l.x = 1", INVALID_ASSIGNMENTS, "DELTA_UNSUPPORTED_NESTED_FIELD_IN_UPDATE"
    )
    table.refuses(
        "UPDATE $t SET s = named_struct('a', 1)",
        "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA",
        "DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION",
    )
    table.refuses(
        f"{MERGE} WHEN NOT MATCHED THEN INSERT (id, t.s.a) VALUES (1, 2)",
        INVALID_ASSIGNMENTS,
        "DELTA_UNSUPPORTED_NESTED_FIELD_IN_OPERATION",
    )


def test_new_rows_are_cast_and_checked(table):
    table.create("id INT NOT NULL, qty INT", "VALUES (1, 1), (2, 2), (3, 3)")
    not_null = "NOT_NULL_ASSERT_VIOLATION", "DELTA_NOT_NULL_CONSTRAINT_VIOLATED"
    table.refuses("UPDATE $t SET id = nullif(id, 2)", *not_null)
    table.refuses("UPDATE $t SET id = DEFAULT", "NO_DEFAULT_COLUMN_VALUE_AVAILABLE")
    table.refuses(
        f"{MERGE} WHEN NOT MATCHED THEN INSERT (qty) VALUES (1)", INVALID_ASSIGNMENTS, not_null[1]
    )
    table.refuses(
        "UPDATE $t SET qty = id * 10000000000",
        "CAST_OVERFLOW_IN_TABLE_INSERT",
        "DELTA_CAST_OVERFLOW_IN_TABLE_WRITE",
    )
    table.refuses(
        "UPDATE $t SET qty = 'x'",
        "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
        "CAST_INVALID_INPUT",
    )
    # A row that is deleted or kept has no new values to check.
    table.run(f"""{MERGE} WHEN MATCHED AND t.id = 2 THEN DELETE
        WHEN NOT MATCHED THEN INSERT (id, qty) VALUES (s.id, 4.9)""")
    assert table.rows() == [(1, 1), (3, 3), (7, 4)]


UNRESOLVED = "UNRESOLVED_COLUMN.WITH_SUGGESTION", "DELTA_MERGE_UNRESOLVED_EXPRESSION"
REFUSED = {
    "DELETE FROM $t x(a) WHERE a = 1": ["COLUMN_ALIASES_NOT_ALLOWED"],
    "DELETE FROM $t WHERE nope = 1": UNRESOLVED[:1],
    "DELETE FROM $t WHERE rand() < 0.5": ["INVALID_NON_DETERMINISTIC_EXPRESSIONS"],
    "DELETE FROM $t WHERE max(id) > 1": [
        "INVALID_WHERE_CONDITION",
        "UNSUPPORTED_EXPR_FOR_OPERATOR",
    ],
    "UPDATE $t SET nope = 1": UNRESOLVED[:1],
    "UPDATE $t SET qty = DEFAULT + 1": ["DEFAULT_PLACEMENT_INVALID"],
    "UPDATE $t SET qty = 1 WHERE rand() < 0.5": ["INVALID_NON_DETERMINISTIC_EXPRESSIONS"],
    MERGE: ["MERGE_WITHOUT_WHEN"],
    f"{MERGE} WHEN MATCHED THEN DELETE WHEN MATCHED THEN DELETE": [
        "NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION"
    ],
    f"{MERGE} WHEN NOT MATCHED THEN INSERT * WHEN MATCHED THEN DELETE": ["PARSE_SYNTAX_ERROR"],
    f"{MERGE} WHEN NOT MATCHED BY SOURCE THEN UPDATE SET *": ["PARSE_SYNTAX_ERROR"],
    f"{MERGE} WHEN NOT MATCHED THEN INSERT (id, qty) VALUES (1)": ["_LEGACY_ERROR_TEMP_0006"],
    f"{MERGE} WHEN NOT MATCHED THEN INSERT (id) VALUES (t.id)": UNRESOLVED,
    f"{MERGE} WHEN NOT MATCHED BY SOURCE AND s.id = 1 THEN DELETE": UNRESOLVED,
    "MERGE INTO $t USING (SELECT 1 AS id) ON true WHEN MATCHED THEN UPDATE SET *": UNRESOLVED,
    f"{MERGE} WHEN MATCHED THEN UPDATE SET qty = qty": ["AMBIGUOUS_REFERENCE"],
    f"{MERGE} WHEN MATCHED THEN UPDATE SET qty = max(s.qty)": ["UNSUPPORTED_EXPR_FOR_OPERATOR"],
    f"{MERGE} WHEN NOT MATCHED THEN INSERT (id, id) VALUES (1, 2)": [
        INVALID_ASSIGNMENTS,
        "DELTA_DUPLICATE_COLUMNS_ON_INSERT",
    ],
    f"{MERGE} AND rand() < 0.5 WHEN MATCHED THEN DELETE": [
        "UNSUPPORTED_MERGE_CONDITION.NON_DETERMINISTIC",
        "DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED",
    ],
    f"{MERGE} WHEN MATCHED AND t.id IN (SELECT 1) THEN DELETE": [
        "UNSUPPORTED_MERGE_CONDITION.SUBQUERY",
        "DELTA_UNSUPPORTED_SUBQUERY",
    ],
    f"{MERGE} AND max(s.id) > 0 WHEN MATCHED THEN DELETE": [
        "UNSUPPORTED_MERGE_CONDITION.AGGREGATE",
        "DELTA_AGGREGATION_NOT_SUPPORTED",
    ],
}


def test_what_is_refused(table):
    table.create_stock()
    for statement, conditions in REFUSED.items():
        table.refuses(statement, *conditions)


@on_iceberg
def test_subqueries_in_conditions_and_values(table):
    table.create_stock()
    with_s = f"WITH s AS {DELIVERY}"
    table.run(f"""{with_s} UPDATE $t t SET qty = (SELECT max(qty) FROM s WHERE s.id = t.id)
        WHERE EXISTS (SELECT 1 FROM s WHERE s.id >= t.id AND s.qty < 9)""")
    assert [row[2] for row in table.rows()] == [None, 5, 0, 40]
    table.run("DELETE FROM $t WHERE id NOT IN (SELECT qty FROM $t)")
    assert len(table.rows()) == 4
    table.run(f"{with_s} DELETE FROM $t WHERE id IN (SELECT id FROM s) OR qty IS NULL")
    assert table.rows() == [(4, None, 40)]


def test_a_with_reaches_the_source_and_the_values(table):
    table.create_stock()
    table.run(f"""WITH s AS {DELIVERY}, most(n) AS (SELECT max(qty) FROM s)
        MERGE INTO $t t USING s ON t.id = s.id
        WHEN MATCHED THEN UPDATE SET qty = (SELECT n FROM most)""")
    table.run("WITH unused AS (SELECT 1) DELETE FROM $t WHERE id = 1")
    assert table.rows() == [(2, "b", 70), (3, "a", 70), (4, None, 40)]


@on_delta
def test_delta_takes_no_subquery_in_a_condition(table):
    table.create_stock()
    for statement in ["DELETE FROM $t", "UPDATE $t SET qty = 1"]:
        table.refuses(f"{statement} WHERE id IN (SELECT 1)", "DELTA_UNSUPPORTED_SUBQUERY")


def test_python_functions(table):
    table.create_stock()
    table.spark.udf.register("twice", lambda n: n and 2 * n, "INT")
    table.run("DELETE FROM $t WHERE twice(id) = 2")
    table.run(f"{MERGE} WHEN MATCHED AND twice(s.qty) = 10 THEN UPDATE SET qty = twice(t.qty)")
    assert table.rows() == [(2, "b", 40), *STOCK[2:]]


def test_a_temporary_view_stands_for_its_table(table):
    table.create_stock()
    table.run("CREATE TEMP VIEW whole AS SELECT * FROM $t")
    table.run("CREATE TEMP VIEW renamed AS SELECT qty AS id FROM $t")
    table.spark.table(table.name).createTempView("frame")
    table.run("DELETE FROM renamed WHERE id = 10")
    table.run("UPDATE whole SET qty = 0 WHERE whole.id = 2")
    table.run(
        f"MERGE INTO frame t USING {DELIVERY} s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *"
    )
    assert table.rows() == [(2, "b", 0), *STOCK[2:], (7, "z", 70)]


def test_other_targets_are_refused(table):
    table.create_stock()
    unsupported = "UNSUPPORTED_FEATURE.TABLE_OPERATION"
    table.run("CREATE TEMP VIEW some_rows AS SELECT * FROM $t WHERE id = 1")
    table.run("CREATE TEMP VIEW swapped AS SELECT qty AS id, kind, id AS qty FROM $t")
    table.run("CREATE TABLE IF NOT EXISTS plain (id INT) USING parquet")
    table.run("CREATE OR REPLACE VIEW lasting AS SELECT * FROM $t")
    table.refuses("DELETE FROM some_rows", unsupported, "DELTA_UNEXPECTED_PARTIAL_SCAN")
    table.refuses("UPDATE swapped SET id = 0", unsupported)
    table.refuses("WITH w AS (SELECT * FROM $t) DELETE FROM w", unsupported)
    for target in ["plain", "lasting"]:
        table.refuses(f"DELETE FROM {target}", unsupported)
        table.refuses(f"UPDATE {target} SET id = 0", unsupported)
        table.refuses(f"MERGE INTO {target} USING $t ON true WHEN MATCHED THEN DELETE", unsupported)


def test_a_cached_table_is_cached_anew(table):
    table.create_stock()
    table.run("CACHE TABLE $t")
    table.run("UPDATE $t SET qty = 0 WHERE id = 1")
    table.run("DELETE FROM $t WHERE id > 1")
    assert table.rows() == [(1, "a", 0)]


def test_explain_runs_nothing(table):
    table.create_stock()
    [(plan,)] = table.run(f"EXPLAIN {MERGE} AND t.kind = 'a' WHEN MATCHED THEN UPDATE SET *")
    assert "WriteDelta" in plan
    assert "qty" not in next(line for line in plan.splitlines() if "BatchScan" in line)
    [(plan,)] = table.run("EXPLAIN EXTENDED DELETE FROM $t WHERE id = 1")
    assert "DeleteFromTableWithFilters" in plan
    assert table.rows() == STOCK


@on_iceberg
def test_merge_takes_the_cheapest_join(table):
    table.create_stock()
    update, delete, _, insert, by_source = CLAUSES
    for clauses, join_type in {
        update: "Inner",
        delete: "LeftSemi",
        insert: "LeftAnti",
        by_source: "LeftAnti",
        f"{update} {insert}": "RightOuter",
        f"{update} {by_source}": "LeftOuter",
        f"{insert} {by_source}": "FullOuter",
    }.items():
        assert join_type in table.run(f"EXPLAIN {MERGE} {clauses}")[0][0], clauses


def test_schema_evolution_adds_what_is_stored(table):
    table.create("id INT, s STRUCT<a: INT>, n INT", "VALUES (1, struct(1), 1), (2, struct(2), 2)")
    source = "(SELECT 1 AS id, named_struct('a', 5, 'b', 6, 'c', 7) AS s, 'p' AS x, 'q' AS y) v"
    merge = f"INTO $t t USING {source} ON t.id = v.id WHEN MATCHED THEN UPDATE SET"
    table.refuses(f"MERGE {merge} x = v.x", *UNRESOLVED)
    table.refuses(f"MERGE WITH SCHEMA EVOLUTION {merge} z = v.x", *UNRESOLVED)
    table.run(f"MERGE WITH SCHEMA EVOLUTION {merge} x = v.x, s.b = v.s.b")
    assert table.types() == "struct<id:int,s:struct<a:int,b:int>,n:int,x:string>"
    assert table.rows() == [(1, (1, 6), 1, "p"), (2, (2, None), 2, None)]

    table.run(f"""MERGE WITH SCHEMA EVOLUTION {merge} *
        WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = 0""")
    assert table.rows() == [(1, (5, 6, 7), 1, "p", "q"), (2, (2, None, None), 0, None, None)]
    table.run("""MERGE WITH SCHEMA EVOLUTION INTO $t t USING (SELECT 9 AS id, 1 AS z) v
        ON t.id = v.id WHEN MATCHED THEN UPDATE SET *""")
    assert table.types().endswith("y:string,z:int>")


@on_delta
def test_auto_merge_keeps_the_fields_that_the_source_lacks(table):
    table.create("id INT, s STRUCT<a: INT, b: INT>", "VALUES (1, (1, 2)), (2, (3, 4)), (3, NULL)")
    table.spark.conf.set("spark.databricks.delta.schema.autoMerge.enabled", "true")
    table.run("""MERGE INTO $t t USING (SELECT * FROM VALUES (1, named_struct('a', 5, 'c', 6)),
            (2, NULL), (3, NULL), (4, named_struct('a', 7, 'c', 8)) AS v(id, s)) v
        ON t.id = v.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""")
    assert table.rows() == [(1, (5, 2, 6)), (2, (None, 4, None)), (3, None), (4, (7, None, 8))]


@on_delta
def test_constraints_and_generated_columns(table):
    columns = "id INT, qty INT, twice INT GENERATED ALWAYS AS (qty * 2), code VARCHAR(2)"
    table.create(columns, "(id, qty) VALUES (1, 1), (2, 2), (3, 3)")
    table.run("ALTER TABLE $t ADD CONSTRAINT small CHECK (qty < 100)")
    table.run("UPDATE $t SET qty = 4 WHERE id = 1")
    table.run(f"""{MERGE} WHEN MATCHED AND t.id = 3 THEN DELETE
        WHEN MATCHED THEN UPDATE SET qty = s.qty, twice = 10
        WHEN NOT MATCHED THEN INSERT (id, qty) VALUES (s.id, s.qty)""")
    assert table.rows() == [(1, 4, 8, None), (2, 5, 10, None), (7, 70, 140, None)]
    table.refuses("UPDATE $t SET qty = qty + 50", "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES")
    table.refuses("UPDATE $t SET twice = 8", "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES")
    table.refuses("UPDATE $t SET code = 'long'", "DELTA_EXCEED_CHAR_VARCHAR_LIMIT")


@on_delta
def test_defaults_and_char_columns(table):
    properties = "'delta.feature.allowColumnDefaults' = 'supported'"
    rows = "VALUES (1, 1, 'a'), (2, 2, 'b'), (3, 3, 'c')"
    table.create("id INT, qty INT DEFAULT 9, code CHAR(3)", rows, properties=properties)
    table.run("UPDATE $t SET qty = DEFAULT WHERE code = 'a'")
    table.run("DELETE FROM $t WHERE code = 'b'")
    table.run(f"{MERGE} AND t.code = 'c' WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)")
    assert table.run("SELECT id, qty FROM $t ORDER BY id") == [(1, 9), (2, 9), (3, 3), (7, 9)]


def test_merge_into_of_a_data_frame(table):
    table.create_stock()
    source = table.spark.sql(f"SELECT *, 'new' AS note FROM {DELIVERY}").alias("s")
    target = table.name if table.is_delta else "t"
    merge = source.mergeInto(table.name, F.col(f"{target}.id") == source.id).withSchemaEvolution()
    merge.whenMatched(source.qty == 0).delete()
    merge.whenMatched().update({"qty": source.qty})
    merge.whenNotMatched().insertAll()
    merge.whenNotMatchedBySource(F.col("kind").isNull()).delete().merge()
    assert table.rows() == [(1, "a", 10, None), (2, "b", 5, None), (7, "z", 70, "new")]
    with pytest.raises(PySparkException, match="NO_MERGE_ACTION_SPECIFIED"):
        source.mergeInto(table.name, F.lit(True)).merge()


@pytest.mark.parametrize("join", ["BROADCAST", "MERGE", "NESTED_LOOP"])
@on_iceberg
def test_every_join_operator(table, join):
    table.spark.conf.set("cerium.join.force", join)
    test_merge_takes_the_first_clause_that_holds(table)


def test_sides_that_the_optimizer_knows_all_about(table):
    table.create("id INT, n INT NOT NULL")
    clauses = """s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = 1
        WHEN NOT MATCHED THEN INSERT (id, n) VALUES (s.id, 2)
        WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = n + 10"""
    for source, expected in [
        ("SELECT 1 AS id", [(1, 2)]),
        ("SELECT 2 AS id", [(1, 12), (2, 2)]),
        ("SELECT 1 AS id", [(1, 1), (2, 12)]),
        ("SELECT 1 AS id WHERE false", [(1, 11), (2, 22)]),
    ]:
        table.run(f"MERGE INTO $t t USING ({source}) {clauses}")
        assert table.rows() == expected
    table.run(
        "MERGE INTO $t USING (SELECT 3 AS id, 0 AS n) ON false WHEN NOT MATCHED THEN INSERT *"
    )
    assert len(table.rows()) == 3


def test_metadata_columns(table):
    table.create("id INT, n BIGINT", "SELECT /*+ COALESCE(1) */ id, 9 FROM range(3)")
    position = "_metadata.row_index" if table.is_delta else "_pos"
    table.run(f"UPDATE $t SET n = {position} WHERE {position} > 0")
    assert table.rows() == [(0, 9), (1, 1), (2, 2)]
    table.run(f"""MERGE WITH SCHEMA EVOLUTION INTO $t t USING $t s
        ON t.id = s.id AND t.{position} = s.{position} WHEN MATCHED THEN UPDATE SET *""")
    assert table.types() == "struct<id:int,n:bigint>"
    table.run(f"DELETE FROM $t WHERE {position} >= 0 AND id < 2")
    assert table.rows() == [(2, 2)]


def test_an_older_version_cannot_be_changed(table):
    table.create_stock()
    version = 1 if table.is_delta else table.run("SELECT snapshot_id FROM $t.snapshots")[0][0]
    table.run("INSERT INTO $t VALUES (5, 'c', 50)")
    table.run(f"CREATE TEMP VIEW past AS SELECT * FROM $t VERSION AS OF {version}")
    for statement in ["DELETE FROM past", "UPDATE past SET qty = 0"]:
        with pytest.raises(PySparkException):
            table.run(statement)
    assert table.rows() == [*STOCK, (5, "c", 50)]


@in_every_mode
@pytest.mark.parametrize("now", ["now()", "CAST('now' AS TIMESTAMP)", "to_timestamp('now')"])
def test_a_condition_and_its_query_have_one_time(table, now):
    table.create("id INT, at TIMESTAMP")
    # Each row is the current one for a tenth of the time, and lies in a file of its own.
    for number in range(10):
        table.run(f"INSERT INTO $t VALUES ({number}, NULL)")
    is_current = f"id = CAST(unix_micros({now}) % 10 AS INT)"
    for _ in range(3):
        table.run(f"UPDATE $t SET at = {now} WHERE {is_current}")
        table.run(f"""MERGE INTO $t USING (SELECT 1 AS one) ON {is_current}
            WHEN MATCHED THEN UPDATE SET at = {now}""")
    assert table.run("SELECT DISTINCT unix_micros(at) % 10 = id FROM $t WHERE at < now()") == [
        (True,)
    ]
    table.run(f"DELETE FROM $t WHERE {is_current}")
    assert len(table.rows()) == 9


@on_delta
@pytest.mark.parametrize("now", ["now()", "CAST('now' AS TIMESTAMP)"])
def test_an_overwrite_and_its_rows_have_one_time(table, now):
    table.create("id INT, at TIMESTAMP", "VALUES (1, NULL)")
    table.run(f"INSERT INTO $t REPLACE WHERE at = {now} SELECT 2, {now}")
    assert table.run("SELECT count(*), count(at) FROM $t") == [(2, 1)]


def test_a_cached_source_keeps_its_own_time(table):
    table.create("id INT, micros BIGINT", "VALUES (1, NULL)")
    table.run("CACHE TABLE s AS SELECT 1 AS id, unix_micros(now()) AS micros")
    table.run("MERGE INTO $t t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *")
    assert table.rows() == table.run("SELECT * FROM s")


def test_only_a_constant_word_is_a_special_date(table):
    table.create("id INT, word STRING, day DATE", "VALUES (1, '2020-01-02', NULL), (2, '', NULL)")
    table.run("""UPDATE $t SET day = if(id = 1, to_date(word), CAST(nvl(NULL, 'epoch') AS DATE))
        WHERE to_date('yesterday') < current_date()""")
    assert table.run("SELECT string(day) FROM $t ORDER BY id") == [("2020-01-02",), ("1970-01-01",)]
