"""What writes leave in a Delta table's log and folder."""

import json
from urllib.parse import unquote

import pyarrow.parquet as pq
import pytest

from tests.tables.delta_folder import DeltaFolder, fails, field, metadata, protocol

ONE_FILE = "INSERT INTO @t SELECT id, id % 2 FROM range(0, 6, 1, 1)"


@pytest.fixture
def table(spark, tmp_path):
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    return DeltaFolder(spark, tmp_path / "t")


def save(table, query, mode="append", **options):
    table.spark.sql(query).write.format("delta").mode(mode).options(**options).save(str(table.path))


def stats(table):
    (add,) = table.actions("add")
    return json.loads(add["stats"], parse_float=str)


def metrics(table, *names):
    return [int(table.info()["operationMetrics"][name]) for name in names]


def changes(table):
    files = [pq.ParquetFile(table.path / unquote(cdc["path"])) for cdc in table.actions("cdc")]
    rows = [row for file in files for row in file.read().to_pylist()]
    return sorted((row["id"], row["_change_type"]) for row in rows)


def test_statistics_of_each_type(table):
    table.sql(
        """CREATE TABLE @t USING delta AS SELECT /*+ COALESCE(1) */ * FROM VALUES
        (1, 12345678901234567890.10, double('NaN'), repeat('a', 40), DATE '2020-01-02',
         TIMESTAMP '1969-12-31 23:59:59.999999', named_struct('x', 1, 'a', array(1)), true),
        (NULL, 0.01, -1D, repeat('é', 40), NULL, TIMESTAMP '2020-01-01', NULL, NULL)
        AS v(i, n, f, s, d, t, st, b)"""
    )
    both = {"i": 1, "d": "2020-01-02", "st": {"x": 1}}
    assert stats(table) == {
        "numRecords": 2,
        "minValues": both
        | {"n": "0.01", "f": "-1.0", "s": "a" * 32, "t": "1969-12-31T23:59:59.999Z"},
        "maxValues": both
        | {
            "n": "12345678901234567890.10",
            "f": "NaN",
            "s": "é" * 31 + "ê",
            "t": "2020-01-01T00:00:00.000Z",
        },
        "nullCount": {
            "i": 1,
            "n": 0,
            "f": 0,
            "s": 0,
            "d": 1,
            "t": 0,
            "st": {"x": 1, "a": 1},
            "b": 1,
        },
    }
    assert table.info()["operation"] == "CREATE TABLE AS SELECT"


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"dataSkippingNumIndexedCols": 2}, {"a": 1, "s": {"x": 2}}),
        ({"dataSkippingNumIndexedCols": 0}, {}),
        ({"dataSkippingStatsColumns": "B, s.`y`"}, {"s": {"y": 3}, "b": 4}),
    ],
)
def test_which_columns_get_statistics(table, properties, expected):
    table.create(
        "p INT, a INT, s STRUCT<x: INT, y: INT>, b INT", "PARTITIONED BY (p)", **properties
    )
    table.sql("INSERT INTO @t VALUES (0, 1, named_struct('x', 2, 'y', 3), 4)")
    assert stats(table)["minValues"] == expected


def test_partition_values_and_paths(table):
    table.create("s STRING, t TIMESTAMP, n DECIMAL(10, 9), id INT", "PARTITIONED BY (s, t, n)")
    table.sql("INSERT INTO @t VALUES ('a b/é', TIMESTAMP '2020-01-01 01:02:03.5', 0.00000001, 1)")
    (add,) = table.actions("add")
    assert add["partitionValues"] == {
        "s": "a b/é",
        "t": "2020-01-01T01:02:03.500000Z",
        "n": "0.000000010",
    }
    assert add["path"].startswith("s=a%20b%252F%C3%A9/t=2020-01-01%2001%253A02%253A03.5/")
    table.sql("INSERT INTO @t VALUES ('', NULL, NULL, 2)")
    assert table.ids("WHERE s IS NULL") == [2]
    before = table.files()
    with fails("INVALID_PARTITION_VALUE"):
        table.sql("INSERT INTO @t VALUES (CAST(X'FF' AS STRING), NULL, NULL, 3)")
    assert table.files() == before


def test_a_delete_of_partitions_reads_no_file(table):
    table.create("id BIGINT, p INT", "PARTITIONED BY (p)").sql(ONE_FILE)
    for name in table.files():
        (table.path / name).unlink()
    assert table.sql("DELETE FROM @t WHERE p + 1 = 2") == [(3,)]
    assert [each["partitionValues"] for each in table.actions("remove")] == [{"p": "1"}]


def test_a_statement_that_changes_nothing_commits_nothing(table):
    table.create("id BIGINT, p INT").sql(ONE_FILE)
    table.sql(
        "DELETE FROM @t WHERE id * id = 3",
        "UPDATE @t SET p = 0 WHERE id > 9",
        "INSERT INTO @t SELECT * FROM @t WHERE id < 0",
    )
    assert table.version() == 1


def test_rewriting_a_file(table):
    table.create("id BIGINT, p INT").sql(ONE_FILE, "UPDATE @t SET id = id + 10 WHERE id < 2")
    assert table.ids() == [2, 3, 4, 5, 10, 11]
    assert metrics(table, "numUpdatedRows", "numCopiedRows", "numRemovedFiles") == [2, 4, 1]
    assert (table.info()["operation"], table.info()["isBlindAppend"]) == ("UPDATE", False)


def test_deletion_vectors_grow_until_the_file_goes(table):
    table.create("id BIGINT, p INT", enableDeletionVectors="true").sql(ONE_FILE)
    table.sql("DELETE FROM @t WHERE id = 0", "DELETE FROM @t WHERE p = 0")
    assert table.ids() == [1, 3, 5]
    assert table.actions("add")[0]["deletionVector"]["cardinality"] == 3
    assert table.actions("remove")[0]["deletionVector"]["cardinality"] == 1
    assert (stats(table)["numRecords"], stats(table)["tightBounds"]) == (6, False)
    assert metrics(table, "numDeletedRows", "numDeletionVectorsUpdated") == [2, 1]
    table.sql("DELETE FROM @t WHERE p = 1")
    assert (table.ids(), table.actions("add")) == ([], [])


@pytest.mark.parametrize("enabled", ["true", "false"])
def test_files_without_statistics_are_counted_and_rewritten(table, enabled):
    definition = metadata(configuration={"delta.enableDeletionVectors": enabled})
    table.commit(
        0, protocol(both=["deletionVectors"]), definition, table.add([1, 2]), table.add([3])
    )
    assert table.sql("DELETE FROM @t WHERE id = 1") == [(1,)]
    assert "deletionVector" not in table.actions("add")[0]
    assert table.sql("DELETE FROM @t") == [(2,)]


@pytest.mark.parametrize("vectors", ["true", "false"])
def test_change_data_files(table, vectors):
    table.create(
        "id BIGINT, p INT",
        "PARTITIONED BY (p)",
        enableChangeDataFeed="true",
        enableDeletionVectors=vectors,
    )
    table.sql(ONE_FILE)
    assert changes(table) == []
    table.sql(
        """MERGE INTO @t t USING (SELECT explode(array(0, 1, 9)) id) s ON t.id = s.id
        WHEN MATCHED AND s.id = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET id = 11
        WHEN NOT MATCHED THEN INSERT (id, p) VALUES (id, 1)"""
    )
    assert changes(table) == [
        (0, "delete"),
        (1, "update_preimage"),
        (9, "insert"),
        (11, "update_postimage"),
    ]
    save(table, "SELECT 3L AS id, 0 AS p", "overwrite", replaceWhere="p = 0 OR id = 3")
    assert changes(table) == [(2, "delete"), (3, "delete"), (3, "insert"), (4, "delete")]
    table.sql("DELETE FROM @t WHERE p = 0")
    assert (changes(table), table.ids()) == ([], [5, 9, 11])


def test_replace_where_checks_the_new_rows(table):
    table.create("id BIGINT, p INT").sql(ONE_FILE)
    before = table.files()
    with fails("DELTA_REPLACE_WHERE_MISMATCH"):
        save(table, "SELECT 1L AS id, NULL AS p", "overwrite", replaceWhere="p = 0")
    assert (table.version(), table.files()) == (1, before)


def test_dynamic_overwrite_compares_values_and_not_their_texts(table):
    definition = metadata(field("id", "long"), field("p", "timestamp"), partitions="p")
    days = [{"p": f"2020-01-0{day} 00:00:00"} for day in (1, 2)]
    table.commit(
        0,
        protocol(),
        definition,
        *(table.add([n], partitionValues=day) for n, day in enumerate(days)),
    )
    save(
        table,
        "SELECT 7L id, TIMESTAMP '2020-01-01' p",
        "overwrite",
        partitionOverwriteMode="dynamic",
    )
    assert table.ids() == [1, 7]


def test_a_repeated_write_does_nothing_even_after_a_checkpoint(table):
    table.create(checkpointInterval=1)
    save(table, "SELECT 1L AS id", txnAppId="app", txnVersion="5", userMetadata="first")
    assert table.info()["userMetadata"] == "first"
    table.entry(0).unlink()
    for version in (4, 5, 6):
        save(table, f"SELECT {version}L AS id", txnAppId="app", txnVersion=version)
    assert table.ids() == [1, 6]
    with fails("DELTA_INVALID_IDEMPOTENT_WRITES_OPTIONS"):
        save(table, "SELECT 1L AS id", txnAppId="app")


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM @t WHERE id = 1",
        "UPDATE @t SET id = 1",
        "INSERT OVERWRITE @t VALUES (1, 1)",
        "REPLACE TABLE @t (id INT) USING delta",
        "MERGE INTO @t t USING (SELECT 0 id) s ON t.id = s.id WHEN MATCHED THEN DELETE",
    ],
)
def test_an_append_only_table(table, statement):
    table.create("id BIGINT, p INT", appendOnly="true").sql(ONE_FILE)
    before = table.files()
    with fails("DELTA_CANNOT_MODIFY_APPEND_ONLY"):
        table.sql(statement)
    assert (table.version(), table.files()) == (1, before)


def test_an_old_writers_invariant_holds(table):
    invariant = json.dumps({"expression": {"expression": "id > 3"}})
    table.commit(0, protocol(), metadata(field("id", "long", **{"delta.invariants": invariant})))
    with fails("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"):
        table.sql("INSERT INTO @t VALUES (3)")
    table.sql("INSERT INTO @t VALUES (4)")


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO @t VALUES (2, {p}, {q})",
        "INSERT INTO @t PARTITION (p = {p}, q = {q}) VALUES (2)",
        "UPDATE @t SET p = {p}, q = {q}",
        "MERGE INTO @t USING (SELECT 1) ON false WHEN NOT MATCHED THEN "
        "INSERT (id, p, q) VALUES (2, {p}, {q})",
    ],
)
def test_constraints_see_an_empty_partition_value_as_the_null_that_it_becomes(table, statement):
    table.create("id INT, p STRING NOT NULL, q STRING", "PARTITIONED BY (p, q)")
    table.sql("ALTER TABLE @t ADD CONSTRAINT c CHECK (Q IS NOT NULL)")
    table.sql("INSERT INTO @t VALUES (1, 'a', 'b')")
    with fails("DELTA_NOT_NULL_CONSTRAINT_VIOLATED", "column: p"):
        table.sql(statement.format(p="''", q="'b'"))
    with fails("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"):
        table.sql(statement.format(p="'a'", q="''"))
    assert table.sql("SELECT * FROM @t") == [(1, "a", "b")]


IDENTITY = field("id", "long", **{"delta.identity.start": 1})


@pytest.mark.parametrize(
    ("actions", "name"),
    [
        ((protocol(1, 8), metadata()), "writer version 8"),
        ((protocol(writers=["rowTracking"]), metadata()), "rowTracking"),
        ((protocol(writers=["future"]), metadata()), "future"),
        ((protocol(1, 6), metadata(IDENTITY)), "identityColumns"),
        (
            (
                protocol(writers=["icebergCompatV2"]),
                metadata(configuration={"delta.enableIcebergCompatV2": "true"}),
            ),
            "icebergCompatV2",
        ),
    ],
)
def test_what_cannot_be_kept_up_is_read_and_not_written(table, actions, name):
    table.commit(0, *actions, table.add([1]))
    assert table.ids() == [1]
    for statement in (
        "INSERT INTO @t VALUES (2)",
        "DELETE FROM @t",
        "ALTER TABLE @t ADD COLUMN x INT",
    ):
        with fails("DELTA_(INVALID_PROTOCOL_VERSION|UNSUPPORTED_FEATURES_FOR_WRITE)", name):
            table.sql(statement)
    assert (table.version(), len(table.files())) == (0, 1)


def test_a_feature_that_is_not_in_use_binds_nobody(table):
    table.commit(0, protocol(writers=["identityColumns", "icebergCompatV2"]), metadata())
    table.sql("INSERT INTO @t VALUES (1)")
    assert (table.ids(), table.actions("protocol")) == ([1], [])


def test_a_checkpoint_keeps_what_has_not_expired(table):
    domain = {"domain": "other.engine", "configuration": "{}", "removed": False}
    table.commit(
        0,
        protocol(both=["v2Checkpoint"], writers=["domainMetadata"]),
        metadata(configuration={"delta.checkpointInterval": "2"}),
        {"domainMetadata": domain},
        {"remove": {"path": "old", "deletionTimestamp": 1}},
        table.add([1], "a"),
        table.add([2], "b", tags={"k": "v"}),
    )
    table.sql("DELETE FROM @t WHERE id = 1", "INSERT INTO @t VALUES (3)")
    rows = pq.read_table(table.entry(2, "checkpoint.parquet")).to_pydict()
    kept = {kind: [each for each in column if each] for kind, column in rows.items()}
    assert kept["domainMetadata"] == [domain]
    assert kept["checkpointMetadata"] == [{"version": 2}]
    assert [each["path"] for each in kept["remove"]] == ["a"]
    assert not {"stats", "tags"} & kept["remove"][0].keys()
    assert [each["tags"] for each in kept["add"]] == [[("k", "v")], None]
    hint = json.loads((table.log / "_last_checkpoint").read_text())
    assert (hint["version"], hint["size"]) == (2, 7)


def test_in_commit_timestamps_rise_from_where_they_begin(table):
    table.create().sql("ALTER TABLE @t SET TBLPROPERTIES ('delta.enableInCommitTimestamps' = true)")
    configuration = table.actions("metaData")[0]["configuration"]
    assert configuration["delta.inCommitTimestampEnablementVersion"] == "1"
    since = int(configuration["delta.inCommitTimestampEnablementTimestamp"])
    assert since == table.info()["inCommitTimestamp"]
    table.commit(2, {"commitInfo": {"inCommitTimestamp": 2 * since}})
    table.sql("ALTER TABLE @t ADD COLUMN x INT")
    assert table.info()["inCommitTimestamp"] == 2 * since + 1
    assert table.actions("metaData")[0]["configuration"] == configuration


def test_a_void_column_can_get_a_type_later(table):
    table.sql("CREATE TABLE @t USING delta AS SELECT NULL AS v, 1 AS id")
    table.sql("ALTER TABLE @t ALTER COLUMN v TYPE INT", "INSERT INTO @t VALUES (5, 2)")
    assert table.sql("SELECT * FROM @t WHERE v IS NULL") == [(None, 1)]
    table.sql("UPDATE @t SET v = 6 WHERE id = 1")
    assert table.sql("SELECT * FROM @t") == [(5, 2), (6, 1)]
