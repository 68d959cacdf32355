"""CREATE and ALTER: the metadata and the protocols that they commit, and what Delta refuses."""

import json

import pytest

from tests.tables.delta_folder import DeltaFolder, fails, field, metadata, protocol, struct_of

BASE = {"appendOnly", "invariants"}


@pytest.fixture
def table(spark, tmp_path):
    return DeltaFolder(spark, tmp_path / "t")


def protocol_of(table):
    (action,) = table.actions("protocol")
    features = [set(action.get(key, ())) for key in ("readerFeatures", "writerFeatures")]
    return action["minReaderVersion"], action["minWriterVersion"], *features


def fields_of(table):
    schema = json.loads(table.actions("metaData")[0]["schemaString"])
    return {each["name"]: each for each in schema["fields"]}


def configuration_of(table):
    return table.actions("metaData")[0]["configuration"]


@pytest.mark.parametrize(
    ("columns", "properties", "expected"),
    [
        ("id INT", {}, (1, 2, set(), set())),
        ("id INT", {"minReaderVersion": 3, "minWriterVersion": 7}, (1, 1, set(), set())),
        ("id INT", {"minReaderVersion": 2, "minWriterVersion": 5}, (2, 5, set(), set())),
        ("id INT", {"enablechangedatafeed": "true"}, (1, 7, set(), BASE | {"changeDataFeed"})),
        ("id INT", {"columnMapping_mode": "id"}, (2, 7, set(), BASE | {"columnMapping"})),
        ("t TIMESTAMP_NTZ", {}, (3, 7, {"timestampNtz"}, BASE | {"timestampNtz"})),
        ("v VARIANT", {}, (3, 7, {"variantType"}, BASE | {"variantType"})),
        (
            "id INT",
            {"feature_domainMetadata": "supported"},
            (1, 7, set(), BASE | {"domainMetadata"}),
        ),
    ],
)
def test_the_protocol_of_a_new_table(table, columns, properties, expected):
    table.create(columns, **properties)
    assert protocol_of(table) == expected
    assert not any("Version" in key or "feature" in key for key in configuration_of(table))


def test_a_protocol_grows_with_what_the_table_uses_and_never_shrinks(table):
    table.create().sql("ALTER TABLE @t ADD CONSTRAINT Pos CHECK (id > 0)")
    assert protocol_of(table) == (1, 3, set(), set())
    assert configuration_of(table) == {"delta.constraints.pos": "id > 0"}
    table.sql("ALTER TABLE @t SET TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')")
    assert protocol_of(table) == (
        3,
        7,
        {"deletionVectors"},
        BASE | {"checkConstraints", "deletionVectors"},
    )
    table.sql("REPLACE TABLE @t (x INT) USING delta")
    assert (table.actions("protocol"), configuration_of(table)) == ([], {})


def test_the_sessions_defaults_give_way_to_a_tables_own(spark, table):
    spark.conf.set("spark.databricks.delta.properties.defaults.appendOnly", "true")
    spark.conf.set("spark.databricks.delta.properties.defaults.checkpointInterval", "3")
    table.create(checkpointInterval=5)
    assert configuration_of(table) == {"delta.appendOnly": "true", "delta.checkpointInterval": "5"}


@pytest.mark.parametrize(
    ("definition", "condition"),
    [
        ("(i INTERVAL DAY) USING delta", "DELTA_UNSUPPORTED_DATA_TYPES"),
        ("(`a b` INT) USING delta", "DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES"),
        ("(a ARRAY<STRUCT<x: INT NOT NULL>>) USING delta", "DELTA_NESTED_NOT_NULL_CONSTRAINT"),
        ("(a INT) USING delta PARTITIONED BY (a)", "ALL_PARTITION_COLUMNS_NOT_ALLOWED"),
        ("(a INT, d DATE) USING delta PARTITIONED BY (years(d))", "DELTA_OPERATION_NOT_ALLOWED"),
        ("(a INT) USING delta TBLPROPERTIES ('delta.nope' = 1)", "DELTA_UNKNOWN_CONFIGURATION"),
        ("(a INT) USING delta TBLPROPERTIES ('delta.appendOnly' = 1)", "INVALID_TABLE_PROPERTY"),
        (
            "(a INT) USING delta TBLPROPERTIES ('delta.logRetentionDuration' = '1 month')",
            "INVALID_TABLE_PROPERTY",
        ),
        (
            "(a INT) USING delta TBLPROPERTIES ('delta.enableRowTracking' = true)",
            "DELTA_UNSUPPORTED_FEATURES_FOR_WRITE",
        ),
        (
            "(a INT) USING delta TBLPROPERTIES ('delta.feature.x' = 'supported')",
            "DELTA_UNSUPPORTED_FEATURES_IN_CONFIG",
        ),
        ("(a INT DEFAULT 1) USING delta", "WRONG_COLUMN_DEFAULTS_FOR_DELTA_FEATURE_NOT_ENABLED"),
    ],
)
def test_tables_that_cannot_be_made(table, definition, condition):
    with fails(condition):
        table.sql(f"CREATE TABLE @t {definition}")
    assert not table.log.exists()


def test_a_new_table_takes_over_no_files(table):
    table.add([1])
    with fails("DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION"):
        table.create()


@pytest.mark.parametrize(
    ("mode", "change", "condition"),
    [
        ("none", "RENAME COLUMN s TO x", "DELTA_UNSUPPORTED_RENAME_COLUMN"),
        ("none", "DROP COLUMN s", "DELTA_UNSUPPORTED_DROP_COLUMN"),
        ("none", "ALTER COLUMN p TYPE BIGINT", "DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP"),
        ("none", "ADD COLUMN x INT NOT NULL", "DELTA_OPERATION_NOT_ALLOWED"),
        ("none", "ADD COLUMN x TIMESTAMP_NTZ", "DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT"),
        ("none", "ADD CONSTRAINT POS CHECK (id > 1)", "DELTA_CONSTRAINT_ALREADY_EXISTS"),
        ("none", "SET TBLPROPERTIES ('delta.constraints.x' = 'id < 0')", "DELTA_ADD_CONSTRAINTS"),
        (
            "none",
            "SET TBLPROPERTIES ('delta.columnMapping.mode' = 'id')",
            "DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE",
        ),
        (
            "none",
            "SET TBLPROPERTIES ('delta.dataSkippingStatsColumns' = 'x')",
            "DELTA_COLUMN_NOT_FOUND_IN_SCHEMA",
        ),
        (
            "name",
            "UNSET TBLPROPERTIES ('delta.columnMapping.mode')",
            "DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE",
        ),
        ("name", "DROP COLUMN p", "DELTA_UNSUPPORTED_DROP_PARTITION_COLUMN"),
        ("name", "DROP COLUMN s.a", "DELTA_DROP_COLUMN_ON_SINGLE_FIELD_SCHEMA"),
        ("name", "RENAME COLUMN id TO x", "DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE"),
    ],
)
def test_changes_that_are_refused(table, mode, change, condition):
    table.create(
        "id INT, s STRUCT<a: INT>, p INT",
        "PARTITIONED BY (p)",
        columnMapping_mode=mode,
        constraints_pos="id > 0",
    )
    with fails(condition):
        table.sql(f"ALTER TABLE @t {change}")
    assert table.version() == 0


def test_column_mapping_begins_under_the_names_that_files_have(table):
    table.create(
        "id INT, s STRUCT<a: INT, b: INT>, p INT",
        "PARTITIONED BY (p)",
        dataSkippingStatsColumns="id,s.a",
    )
    table.sql(
        "INSERT INTO @t VALUES (1, named_struct('a', 2, 'b', 3), 4)",
        "ALTER TABLE @t SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')",
        "ALTER TABLE @t RENAME COLUMN s TO `the s`",
        "ALTER TABLE @t RENAME COLUMN p TO q",
        "ALTER TABLE @t DROP COLUMN id",
        "ALTER TABLE @t ADD COLUMN id INT FIRST",
    )
    assert configuration_of(table)["delta.dataSkippingStatsColumns"] == "`the s`.a"
    assert fields_of(table)["id"]["metadata"]["delta.columnMapping.id"] == 6
    table.sql("INSERT INTO @t VALUES (5, named_struct('a', 6, 'b', 7), 8)")
    assert table.actions("add")[0]["partitionValues"] == {"p": "8"}
    assert table.sql("SELECT id, `the s`.a, q FROM @t WHERE q > 0") == [(5, 6, 8), (None, 2, 4)]


def test_widening_is_noted_in_the_nearest_field(table):
    table.create(
        "id INT, d DATE, m MAP<INT, ARRAY<DECIMAL(3, 1)>>",
        enableTypeWidening="true",
        feature_timestampNtz="supported",
    )
    table.sql(
        "INSERT INTO @t VALUES (1, DATE '2020-01-02', map(1, array(1.5)))",
        "ALTER TABLE @t ALTER COLUMN id TYPE BIGINT",
        "ALTER TABLE @t ALTER COLUMN id TYPE DECIMAL(22, 2)",
        "ALTER TABLE @t ALTER COLUMN d TYPE TIMESTAMP_NTZ",
        "ALTER TABLE @t ALTER COLUMN m.value.element TYPE DECIMAL(9, 3)",
    )
    assert fields_of(table)["m"]["metadata"]["delta.typeChanges"] == [
        {"fromType": "decimal(3,1)", "toType": "decimal(9,3)", "fieldPath": "value.element"}
    ]
    query = "SELECT concat_ws(' ', string(id), string(d), string(m)) FROM @t WHERE id = 1"
    assert table.sql(query) == [("1.00 2020-01-02 00:00:00 {1 -> [1.500]}",)]


def test_lengths_and_comments_follow_a_nested_change(table):
    table.create("s STRUCT<a: VARCHAR(2) COMMENT 'first', b: INT>", columnMapping_mode="name")
    table.sql("ALTER TABLE @t RENAME COLUMN s.a TO c", "ALTER TABLE @t ALTER COLUMN s.c AFTER b")
    column = fields_of(table)["s"]
    assert column["metadata"]["__CHAR_VARCHAR_TYPE_STRING"] == "struct<b:int,c:varchar(2)>"
    assert column["type"]["fields"][1]["metadata"]["comment"] == "first"


def test_clustering_columns_are_kept_by_their_physical_names(table):
    table.create("a INT, b INT", "CLUSTER BY (b)", columnMapping_mode="name")
    (domain,) = table.actions("domainMetadata")
    physical = fields_of(table)["b"]["metadata"]["delta.columnMapping.physicalName"]
    assert json.loads(domain["configuration"])["clusteringColumns"] == [[physical]]
    table.sql("ALTER TABLE @t RENAME COLUMN b TO c")
    assert ("clusteringColumns", '[["c"]]') in table.sql("SHOW TBLPROPERTIES @t")
    with fails("DELTA_UNSUPPORTED_DROP_CLUSTERING_COLUMN"):
        table.sql("ALTER TABLE @t DROP COLUMN c")


def test_clustering_columns_get_statistics_though_they_are_not_indexed(table):
    table.create("a INT, s STRUCT<b: INT, c: INT>", "CLUSTER BY (s.c)")
    table.sql("ALTER TABLE @t SET TBLPROPERTIES (delta.dataSkippingNumIndexedCols = 1)")
    table.sql("INSERT INTO @t VALUES (1, struct(2, 3))")
    assert json.loads(table.actions("add")[0]["stats"])["minValues"] == {"a": 1, "s": {"c": 3}}


def test_no_table_becomes_both_clustered_and_partitioned(table):
    table.create("a INT, b INT", "PARTITIONED BY (b)")
    with fails("DELTA_ALTER_TABLE_SET_CLUSTERING_TABLE_FEATURE_NOT_ALLOWED"):
        table.sql("ALTER TABLE @t SET TBLPROPERTIES (delta.feature.clustering = 'supported')")
    table.sql("REPLACE TABLE @t (a INT) USING delta CLUSTER BY (a)")
    with fails("DELTA_CLUSTERING_REPLACE_TABLE_WITH_PARTITIONED_TABLE"):
        table.sql("RESTORE @t TO VERSION AS OF 0")


def test_fields_that_only_other_writers_make_block_no_change(table):
    element = struct_of(field("x y", "long") | {"nullable": False})
    array = {"type": "array", "elementType": element, "containsNull": True}
    table.commit(0, protocol(), metadata(field("a b", "long"), field("e", array)))
    table.sql("ALTER TABLE @t ADD COLUMN c INT")
    with fails("DELTA_INVALID_CHARACTERS_IN_COLUMN_NAME", "c d"):
        table.sql("ALTER TABLE @t ADD COLUMN e.element.`c d` INT")
    with fails("DELTA_NESTED_NOT_NULL_CONSTRAINT"):
        table.sql("ALTER TABLE @t ADD COLUMN f ARRAY<STRUCT<x: INT NOT NULL>>")
    table.sql(
        "ALTER TABLE @t SET TBLPROPERTIES (delta.columnMapping.mode = 'name')",
        "ALTER TABLE @t RENAME COLUMN e TO f",
    )
    assert list(fields_of(table)) == ["a b", "f", "c"]


def test_a_variant_is_not_generated(table):
    with fails("DELTA_UNSUPPORTED_DATA_TYPE_IN_GENERATED_COLUMN"):
        table.create("s STRING, v VARIANT GENERATED ALWAYS AS (parse_json(s))")


def test_merging_small_integers_is_noted_where_widening_is_supported(spark, table):
    table.create("a TINYINT", feature_typeWidening="supported")
    writer = spark.sql("SELECT 1000 AS a").write.format("delta").mode("append")
    writer.option("mergeSchema", "true").save(str(table.path))
    changes = fields_of(table)["a"]["metadata"]["delta.typeChanges"]
    assert changes == [{"fromType": "byte", "toType": "integer"}]


def test_compatibility_with_iceberg_limits_widening(table):
    table.create("a INT", enableTypeWidening="true", feature_icebergCompatV2="supported")
    with fails("DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP"):
        table.sql("ALTER TABLE @t ALTER COLUMN a TYPE DOUBLE")
    table.sql("ALTER TABLE @t ALTER COLUMN a TYPE BIGINT")
    assert fields_of(table)["a"]["type"] == "long"


def test_a_protocol_that_begins_in_commit_timestamps_notes_where(table):
    table.create()
    enabled = {"configuration": {"delta.enableInCommitTimestamps": "true"}}
    table.commit(1, {"metaData": table.actions("metaData")[0] | enabled})
    table.sql("ALTER TABLE @t SET TBLPROPERTIES (delta.feature.inCommitTimestamp = 'supported')")
    assert configuration_of(table)["delta.inCommitTimestampEnablementVersion"] == "2"
    assert len(table.sql("DESCRIBE HISTORY @t")) == 3


def test_overwriting_the_schema_keeps_the_properties_and_the_count_of_ids(spark, table):
    table.create("a INT", "COMMENT 'kept'", columnMapping_mode="id", checkpointInterval=7)
    before = configuration_of(table)
    writer = spark.range(2).write.format("delta").mode("overwrite")
    writer.option("overwriteSchema", "true").save(str(table.path))
    assert configuration_of(table) == before | {"delta.columnMapping.maxColumnId": "2"}
    assert table.actions("metaData")[0]["description"] == "kept"
    assert (table.ids(), table.info()["operation"]) == ([0, 1], "WRITE")


def test_a_table_can_be_made_with_the_properties_of_another(table):
    table.create("a INT", columnMapping_mode="name", columnMapping_maxColumnId=9)
    assert configuration_of(table)["delta.columnMapping.maxColumnId"] == "1"
    with fails("TABLE_OR_VIEW_ALREADY_EXISTS"):
        table.create("a INT")
