"""Delta's own statements."""

import json
import os

import pytest
from pyspark.errors import PySparkException


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "a table"


@pytest.fixture
def table(spark, folder):
    """Version 2 has the ids up to 8, in two files for each of two partitions."""
    name = f"delta.`{folder}`"
    spark.sql(f"CREATE TABLE {name} (id BIGINT, p BIGINT) USING delta PARTITIONED BY (p)")
    spark.sql(f"INSERT INTO {name} SELECT id, id % 2 FROM range(4)")
    spark.sql(f"INSERT INTO {name} SELECT id, id % 2 FROM range(4, 8)")
    spark.conf.set("spark.databricks.delta.retentionDurationCheck.enabled", "false")
    return name


def ids(spark, table):
    return sorted(row.id for row in spark.sql(f"SELECT id FROM {table}").collect())


def condition_of(spark, sql):
    with pytest.raises(PySparkException) as raised:
        spark.sql(sql).collect()
    return raised.value.getCondition()


def actions(folder, version, kind):
    lines = (folder / "_delta_log" / f"{version:020}.json").read_text().splitlines()
    return [action[kind] for action in map(json.loads, lines) if kind in action]


def data_files(folder):
    return set(folder.glob("p=*/*.parquet"))


def test_history_is_newest_first(spark, table, folder):
    history = spark.sql(f"DESCRIBE HISTORY {table}").collect()
    assert [(row.version, row.operation, row.readVersion) for row in history] == [
        (2, "WRITE", 1),
        (1, "WRITE", 0),
        (0, "CREATE TABLE", None),
    ]
    assert history[0].operationMetrics["numOutputRows"] == "4"
    assert history[0].timestamp > history[1].timestamp
    assert spark.sql(f"DESC HISTORY '{folder}' LIMIT 1").collect() == history[:1]


def test_detail(spark, table, folder):
    detail = spark.sql(f"DESCRIBE DETAIL {table}").first()
    assert (detail.format, detail.name, detail.location) == ("delta", None, f"file:{folder}")
    assert (detail.partitionColumns, detail.numFiles) == (["p"], 4)
    assert detail.sizeInBytes == sum(file.stat().st_size for file in data_files(folder))
    assert detail.tableFeatures == ["appendOnly", "invariants"]


def test_a_table_may_be_named_history(spark):
    spark.sql("CREATE TEMPORARY VIEW history AS SELECT 1 AS a")
    assert spark.sql("DESCRIBE history").first().col_name == "a"
    assert spark.sql("DESCRIBE history a").first().info_value == "a"


@pytest.mark.parametrize("statement", ["DESCRIBE HISTORY", "DESCRIBE DETAIL", "VACUUM", "OPTIMIZE"])
def test_other_tables_are_refused(spark, tmp_path, statement):
    spark.range(1).write.parquet(str(tmp_path / "plain"))
    assert condition_of(spark, f"{statement} '{tmp_path}/plain'") == "DELTA_TABLE_ONLY_OPERATION"
    assert condition_of(spark, f"{statement} nothing") == "TABLE_OR_VIEW_NOT_FOUND"


def test_optimize_compacts_the_chosen_partitions_once(spark, table, folder):
    metrics = spark.sql(f"OPTIMIZE {table} WHERE p = 0").first().metrics
    assert (metrics.numFilesRemoved, metrics.numFilesAdded) == (2, 1)
    changes = actions(folder, 3, "add") + actions(folder, 3, "remove")
    assert [each["dataChange"] for each in changes] == [False] * 3
    assert spark.sql(f"OPTIMIZE {table} WHERE p = 0").first().metrics.numFilesAdded == 0
    assert ids(spark, table) == list(range(8))
    wrong = f"OPTIMIZE {table} WHERE id = 0"
    assert condition_of(spark, wrong) == "DELTA_NON_PARTITION_COLUMN_REFERENCE"


@pytest.mark.parametrize("clause", ["", "ZORDER BY id"])
def test_optimize_brings_back_no_deleted_row(spark, table, folder, clause):
    spark.sql(f"ALTER TABLE {table} SET TBLPROPERTIES (delta.enableDeletionVectors = true)")
    spark.sql(f"DELETE FROM {table} WHERE id IN (0, 7)")
    spark.sql(f"OPTIMIZE {table} {clause}")
    assert ids(spark, table) == [1, 2, 3, 4, 5, 6]
    assert [each.get("deletionVector") for each in actions(folder, 5, "add")] == [None, None]


@pytest.mark.parametrize("clause", ["", "ZORDER BY id"])
@pytest.mark.parametrize("setting", ["ignoreCorruptFiles", "ignoreMissingFiles"])
def test_optimize_passes_over_no_file(spark, table, folder, clause, setting):
    spark.conf.set(f"spark.sql.files.{setting}", "true")
    file = min(data_files(folder))
    if setting == "ignoreMissingFiles":
        file.unlink()
    else:
        file.write_bytes(bytes(file.stat().st_size))
    assert condition_of(spark, f"OPTIMIZE {table} {clause}").startswith("FAILED_READ_FILE")
    assert spark.sql(f"DESCRIBE HISTORY {table}").first().version == 2


def test_z_order_keeps_neighbours_together(spark, folder):
    grid = spark.range(256).selectExpr("id % 16 AS x", "id DIV 16 AS y")
    grid.write.format("delta").save(str(folder))
    spark.sql(f"OPTIMIZE '{folder}' ZORDER BY (x, y)")
    rows = spark.read.format("delta").load(str(folder)).collect()
    quarters = [{(x // 8, y // 8) for x, y in rows[at : at + 64]} for at in range(0, 256, 64)]
    assert quarters == [{(0, 0)}, {(0, 1)}, {(1, 0)}, {(1, 1)}]


def test_restore_brings_back_rows_and_columns(spark, table):
    spark.sql(f"ALTER TABLE {table} SET TBLPROPERTIES (delta.enableDeletionVectors = true)")
    spark.sql(f"DELETE FROM {table} WHERE id = 1")
    spark.sql(f"ALTER TABLE {table} ADD COLUMN note STRING")
    result = spark.sql(f"RESTORE TABLE {table} TO VERSION AS OF 1").first()
    assert (result.num_removed_files, result.num_restored_files) == (3, 1)
    assert (ids(spark, table), spark.table(table).columns) == ([0, 1, 2, 3], ["id", "p"])
    assert spark.sql(f"DESCRIBE DETAIL {table}").first().minReaderVersion == 3
    spark.sql(f"RESTORE {table} VERSION AS OF 4")
    assert ids(spark, table) == [0, 2, 3, 4, 5, 6, 7]


def test_restore_brings_back_the_clustering(spark, folder):
    table = f"delta.`{folder}`"
    spark.sql(f"CREATE TABLE {table} (id INT) USING delta")
    spark.sql(f"ALTER TABLE {table} ADD COLUMN c INT")
    spark.sql(f"ALTER TABLE {table} CLUSTER BY (c)")
    for version, columns in [(0, []), (2, ["c"])]:
        spark.sql(f"RESTORE {table} TO VERSION AS OF {version}")
        assert spark.sql(f"DESCRIBE DETAIL {table}").first().clusteringColumns == columns


@pytest.mark.parametrize(
    "statement", ["RESTORE {} TO VERSION AS OF 0", "REPLACE TABLE {} (a INT) USING delta"]
)
def test_checkpoints_stay_protected(spark, table, folder, statement):
    key = "delta.requireCheckpointProtectionBeforeVersion"
    spark.conf.set("spark.databricks.delta.allowArbitraryProperties.enabled", "true")
    feature = "delta.feature.checkpointProtection = 'supported'"
    spark.sql(f"ALTER TABLE {table} SET TBLPROPERTIES ({feature}, {key} = 2)")
    spark.sql(statement.format(table))
    assert spark.sql(f"DESCRIBE DETAIL {table}").first().properties == {key: "2"}


def test_vacuum_takes_only_what_no_version_within_the_period_needs(spark, table, folder):
    spark.sql(f"DELETE FROM {table} WHERE p = 1")
    old, young = folder / "p=0/old.parquet", folder / "p=0/young.parquet"
    hidden = folder / "_checkpoints/offsets"
    hidden.parent.mkdir()
    for file in (old, young, hidden):
        file.touch()
    for file in {*data_files(folder), hidden} - {young}:
        os.utime(file, (0, 0))

    assert [row.path for row in spark.sql(f"VACUUM {table} DRY RUN").collect()] == [f"file:{old}"]
    spark.sql(f"VACUUM {table}")
    assert (old.exists(), young.exists()) == (False, True)
    assert ids(spark, f"{table} VERSION AS OF 2") == list(range(8))

    spark.sql(f"VACUUM {table} RETAIN 0 HOURS")
    assert (len(data_files(folder)), hidden.exists()) == (2, True)
    assert ids(spark, table) == [0, 2, 4, 6]
    assert condition_of(spark, f"RESTORE {table} TO VERSION AS OF 2") == "DELTA_FILE_NOT_FOUND"


def test_vacuum_keeps_deletion_vectors_and_files_that_the_log_spells_otherwise(
    spark, table, folder
):
    spark.sql(f"ALTER TABLE {table} SET TBLPROPERTIES (delta.enableDeletionVectors = true)")
    spark.sql(f"DELETE FROM {table} WHERE id = 1")
    (link := folder.with_name("link")).symlink_to(folder)
    commit = folder / "_delta_log" / f"{2:020}.json"
    commit.write_text(commit.read_text().replace('"path":"', f'"path":"file://{link}/'))
    spark.sql(f"VACUUM {table} RETAIN 0 HOURS")
    assert ids(spark, table) == [0, 2, 3, 4, 5, 6, 7]


def test_vacuum_and_generate_go_by_the_latest_version_whatever_the_path_names(spark, table, folder):
    spark.sql(f"VACUUM '{folder}@v1' RETAIN 0 HOURS")
    assert ids(spark, table) == list(range(8))
    spark.sql(f"GENERATE symlink_format_manifest FOR TABLE delta.`{folder}@v1`")
    assert len((folder / "_symlink_format_manifest/p=0/manifest").read_text().splitlines()) == 2


def test_vacuum_takes_nothing_through_a_link_or_from_an_inner_table(spark, table, folder):
    (folder / "newest").symlink_to(folder / "p=1")
    (folder / "log").symlink_to(folder / "_delta_log")
    spark.range(3).write.format("delta").save(str(folder / "inner"))
    (garbage := folder / "inner.parquet").touch()
    os.utime(garbage, (0, 0))
    spark.sql(f"VACUUM {table} RETAIN 0 HOURS")
    assert not garbage.exists()
    assert ids(spark, table) == list(range(8))
    assert ids(spark, f"delta.`{folder}/inner`") == [0, 1, 2]


def test_vacuum_can_retain_more_than_checkpoints_remember(spark, table, folder):
    properties = "delta.deletedFileRetentionDuration = '0 hours', delta.checkpointInterval = 1"
    spark.sql(f"ALTER TABLE {table} SET TBLPROPERTIES ({properties})")
    spark.sql(f"DELETE FROM {table} WHERE p = 1")
    for file in data_files(folder):
        os.utime(file, (0, 0))
    spark.sql(f"VACUUM {table} RETAIN 1 HOURS")
    assert ids(spark, f"{table} VERSION AS OF 2") == list(range(8))
    spark.sql(f"VACUUM {table}")
    assert len(data_files(folder)) == 2


def test_vacuum_refuses_a_short_period(spark, table):
    spark.conf.unset("spark.databricks.delta.retentionDurationCheck.enabled")
    short = f"VACUUM {table} RETAIN 167.5 HOURS"
    assert condition_of(spark, short) == "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT"


def test_generate_lists_each_partitions_files(spark, table, folder):
    generate = f"GENERATE symlink_format_manifest FOR TABLE {table}"
    spark.sql(generate)
    spark.sql(f"DELETE FROM {table} WHERE p = 1")
    spark.sql(generate)
    [manifest] = folder.glob("_symlink_format_manifest/*/manifest")
    assert set(manifest.read_text().splitlines()) == {
        f"file:{each}" for each in folder.glob("p=0/*")
    }


def test_convert_takes_the_partition_types_that_it_is_given(spark, folder):
    rows = [(1, "007"), (2, "a b/c%"), (3, None)]
    spark.createDataFrame(rows, "id INT, p STRING").write.partitionBy("p").parquet(str(folder))
    convert = f"CONVERT TO DELTA parquet.`{folder}`"
    assert condition_of(spark, convert) == "DELTA_UNEXPECTED_NUM_PARTITION_COLUMNS_FROM_FILE_NAME"
    spark.sql(f"{convert} PARTITIONED BY (p STRING)")
    assert sorted(spark.read.format("delta").load(str(folder)).collect()) == rows
