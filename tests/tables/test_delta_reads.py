"""Logs as other writers leave them, whole and damaged."""

import datetime
import json
import os
import random
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.tables.delta_folder import (
    NATIVE_MAGIC,
    DeltaFolder,
    bitmap,
    fails,
    field,
    metadata,
    protocol,
    remove,
    struct_of,
    write_vector,
    z85,
)


@pytest.fixture
def table(spark, tmp_path):
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    return DeltaFolder(spark, tmp_path / "t")


@pytest.fixture
def checkpointed(table):
    """Version n has the ids 1 to n, up to 5. Versions 2 and 4 have checkpoints."""
    table.create(checkpointInterval=2)
    table.sql(*(f"INSERT INTO @t VALUES ({number})" for number in range(1, 6)))
    return table


def test_the_newest_action_about_a_file_wins(table):
    first, second = table.add([1], "a b%.parquet"), table.add([2])
    table.commit(0, protocol(), metadata(), first, second, {"unknown": {"x": [1]}})
    table.commit(1, {"remove": {"path": "a%20%62%25.parquet", "dataChange": True}})
    table.commit(2, {"commitInfo": {"timestamp": "noon", "job": 7}}, first, remove(second))
    assert [table.ids(f"VERSION AS OF {version}") for version in range(3)] == [[1, 2], [2], [1]]


def test_absolute_paths_in_any_spelling(table, tmp_path):
    outside = DeltaFolder(None, tmp_path / "other")
    adds = [outside.add([number], f"{number}.parquet") for number in range(3)]
    for add, scheme in zip(adds, ["", "file:", "file://"], strict=True):
        add["add"]["path"] = f"{scheme}{outside.path}/{add['add']['path']}"
    table.commit(0, protocol(), metadata(), *adds)
    assert table.ids() == [0, 1, 2]
    table.commit(1, {"remove": {"path": f"file://{outside.path}/0.parquet"}})
    assert table.ids() == [1, 2]


def test_a_table_that_is_made_again_is_read_again(table):
    for number in range(3):
        shutil.rmtree(table.path, ignore_errors=True)
        table.commit(0, protocol(), metadata(), table.add([number], f"{number}.parquet"))
        os.utime(table.entry(0), (1, 1))
        assert table.ids() == [number]


@pytest.mark.parametrize("hint", ["", "{", '{"version":99}', '{"version":2}', '{"version":-1}'])
def test_the_last_checkpoint_file_is_only_a_hint(checkpointed, hint):
    (checkpointed.log / "_last_checkpoint").write_text(hint)
    for version in range(4):
        checkpointed.entry(version).unlink()
    assert checkpointed.ids() == [1, 2, 3, 4, 5]
    assert checkpointed.ids("VERSION AS OF 2") == [1, 2]
    with fails("DELTA_VERSION_NOT_FOUND", "[2, 5]"):
        checkpointed.ids("VERSION AS OF 1")


def test_a_checkpoint_counts_only_with_all_its_parts(checkpointed):
    table = checkpointed
    rows = pq.read_table(table.entry(4, "checkpoint.parquet"))
    for path in table.log.glob("*.checkpoint.parquet"):
        path.unlink()
    pq.write_table(rows[:3], table.entry(4, "checkpoint.0000000001.0000000002.parquet"))
    assert table.ids() == [1, 2, 3, 4, 5]
    table.entry(0).unlink()
    with fails("DELTA_TRUNCATED_TRANSACTION_LOG", table.entry(0)):
        table.ids()
    pq.write_table(rows[3:], table.entry(4, "checkpoint.0000000002.0000000002.parquet"))
    assert table.ids() == [1, 2, 3, 4, 5]


def test_a_damaged_checkpoint_gives_way_to_earlier_files(checkpointed):
    newest = checkpointed.entry(4, "checkpoint.parquet")
    newest.write_bytes(newest.read_bytes()[:-20])
    assert checkpointed.ids() == [1, 2, 3, 4, 5]
    checkpointed.entry(3).unlink()
    with fails("FAILED_READ_FILE", newest):
        checkpointed.ids()


def test_a_v2_checkpoint_and_its_sidecar(table):
    sidecar = table.log / "_sidecars" / "s.parquet"
    sidecar.parent.mkdir(parents=True)
    path = table.add([7])["add"]["path"]
    pq.write_table(pa.table({"add": [{"path": path, "size": 1}]}), sidecar)
    actions = [{"checkpointMetadata": {"version": 3}}, {"sidecar": {"path": sidecar.name}}]
    actions += [protocol(both=["v2Checkpoint"]), metadata()]
    table.commit(3, *actions, suffix=f"checkpoint.{uuid.uuid4()}.json")
    sidecar.rename(table.path / "away")
    with fails("FAILED_READ_FILE", sidecar):
        table.ids()
    (table.path / "away").rename(sidecar)
    table.commit(4, table.add([8]))
    assert table.ids() == [7, 8]


def test_a_gap_is_named(table):
    table.commit(0, protocol(), metadata(), table.add([0]))
    table.commit(2, table.add([2]))
    with fails("DELTA_VERSIONS_NOT_CONTIGUOUS", table.entry(1)):
        table.ids()
    assert table.ids("VERSION AS OF 0") == [0]


def test_commits_that_come_during_a_listing_leave_no_gap(table):
    table.commit(0, protocol(), metadata(), table.add([0]))

    def commit_many():
        for version in range(1, 4000):
            table.commit(version, {"commitInfo": {}}, suffix="draft")
            table.entry(version, "draft").rename(table.entry(version))

    assert table.ids() == [0]
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(commit_many)
        while not writer.done():
            assert table.ids() == [0]
        writer.result()


@pytest.mark.parametrize(
    "text", ["", '{"add":{"path":"x', "[]", '{"add":{}}', '{"add":{"path":"x","size":"1"}}', "\0"]
)
def test_a_damaged_commit_is_named(table, text):
    table.commit(0, protocol(), metadata())
    table.entry(1).write_text(text)
    with fails("FAILED_READ_FILE", table.entry(1)):
        table.ids()


def test_a_checksum_shows_lost_lines(table):
    table.commit(0, protocol(), metadata(), table.add([0]))
    table.entry(0, "crc").write_text('{"numFiles":2}')
    with fails("DELTA_TXN_LOG_FAILED_INTEGRITY", table.entry(0, "crc")):
        table.ids()


def test_a_log_needs_a_protocol_and_metadata(table):
    table.commit(0, metadata())
    with fails("DELTA_STATE_RECOVER_ERROR", "protocol"):
        table.ids()


def test_random_damage_gives_rows_or_a_named_error(table):
    table.create("id BIGINT, p DATE", "PARTITIONED BY (p)", checkpointInterval=1)
    table.sql("INSERT INTO @t VALUES (1, '2020-01-01'), (2, NULL)")
    table.entry(0).unlink()
    table.entry(2).write_bytes(table.entry(1).read_bytes())
    draw, messages = random.Random(1), []
    for path in [table.entry(1, "checkpoint.parquet"), table.entry(2)]:
        whole = path.read_bytes()
        for _ in range(40):
            damaged = bytearray(whole)
            damaged[draw.randrange(len(whole))] = draw.randrange(256)
            path.write_bytes(damaged)
            try:
                table.ids("WHERE id > 0")
            except Exception as error:
                messages.append(str(error))
        path.write_bytes(whole)
    assert messages
    assert [each for each in messages if "INTERNAL_ERROR" in each] == []
    assert table.ids() == [1, 2]


@pytest.mark.parametrize(
    ("action", "condition", "name"),
    [
        (protocol(4, 8), "DELTA_INVALID_PROTOCOL_VERSION", "reader version 4"),
        (
            protocol(both=["catalogManaged"]),
            "DELTA_UNSUPPORTED_FEATURES_FOR_READ",
            "catalogManaged",
        ),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(table, action, condition, name):
    table.commit(0, action, metadata())
    with fails(condition, name):
        table.ids()


@pytest.mark.parametrize(
    ("type_", "text", "literal"),
    [
        ("boolean", "true", "true"),
        ("byte", "-128", "-128"),
        ("long", "9223372036854775807", "9223372036854775807"),
        ("float", "1.5", "1.5"),
        ("double", "NaN", "double('NaN')"),
        ("decimal(10,8)", "1E-8", "0.00000001"),
        ("string", "a/b=%", "'a/b=%'"),
        ("binary", "\x01A", "X'0141'"),
        ("date", "0001-01-01", "DATE '0001-01-01'"),
        ("timestamp", "2020-01-02 03:04:05.6", "TIMESTAMP '2020-01-02 03:04:05.6'"),
        ("timestamp", "2020-01-02T03:04:05.000006Z", "TIMESTAMP '2020-01-02 03:04:05.000006'"),
        ("timestamp_ntz", "2020-01-02 03:04:05", "TIMESTAMP_NTZ '2020-01-02 03:04:05'"),
    ],
)
def test_partition_values(table, type_, text, literal):
    values = [{"p": text}, {"p": None}, {"p": ""}, {}]
    adds = [table.add([number], partitionValues=each) for number, each in enumerate(values)]
    table.commit(
        0, protocol(), metadata(field("p", type_), field("id", "long"), partitions="p"), *adds
    )
    assert table.ids("WHERE p IS NULL") == [1, 2, 3]
    for add in adds[1:]:
        (table.path / add["add"]["path"]).unlink()
    assert table.ids(f"WHERE p = {literal}") == [0]
    assert table.ids("WHERE length(CAST(p AS STRING)) > 0") == [0]


LONG = "x" * 32
MOMENT = datetime.datetime(2020, 1, 1, 0, 0, 0, 123456, datetime.UTC)
WIDE = "12345678901234567890.123456789"


@pytest.mark.parametrize(
    ("type_", "value", "low", "high", "matches", "misses"),
    [
        ("long", 5, "5", "5", "v = 5", "v IN (4, 6)"),
        ("long", 5, "1", "9", "v > 4 OR v < 0", "v > 9 OR v IS NULL"),
        ("string", LONG + "z", f'"{LONG}"', f'"{LONG}"', f"v > '{LONG}a'", "v LIKE 'y%'"),
        ("string", LONG + "😀", f'"{LONG}"', f'"{LONG}\ufffd"', f"v = '{LONG}😀'", "v < 'x'"),
        ("double", float("nan"), "1.0", "2.0", "v > 3", "v < 1"),
        ("double", float("nan"), "1.0", '"NaN"', "v = double('NaN')", "v IS NULL"),
        (
            "date",
            MOMENT.date(),
            '"2020-01-01"',
            '"2020-01-01"',
            "v = '2020-01-01'",
            "v > '2020-01-01'",
        ),
        (
            "timestamp",
            MOMENT,
            '"2020-01-01T01:00:00.123+01:00"',
            '"2020-01-01T00:00:00.123Z"',
            "v > '2020-01-01 00:00:00.1234'",
            "v > '2020-01-01 00:00:00.124'",
        ),
        ("decimal(29,9)", Decimal(WIDE), WIDE, WIDE, f"v = {WIDE}", "v > 12345678901244567890.0"),
        (
            "decimal(29,9)",
            Decimal(WIDE),
            repr(float(WIDE)),
            repr(float(WIDE)),
            f"v = {WIDE}",
            "v < 0",
        ),
    ],
)
def test_statistics_skip_only_files_that_cannot_match(
    table, type_, value, low, high, matches, misses
):
    stats = '{"numRecords":1,"minValues":{"v":%s},"maxValues":{"v":%s},"nullCount":{"v":0}}'
    add = table.add({"id": [1], "v": [value]}, stats=stats % (low, high))
    table.commit(0, protocol(), metadata(field("id", "long"), field("v", type_)), add)
    assert table.ids(f"WHERE {matches}") == [1]
    path = table.path / add["add"]["path"]
    path.unlink()
    assert table.ids(f"WHERE {misses}") == []
    with fails("FAILED_READ_FILE", path.name):
        table.ids(f"WHERE {matches}")


@pytest.mark.parametrize("stats", ["", "{", "[]", '{"minValues":{"id":"x"},"maxValues":{"id":[]}}'])
def test_unusable_statistics_skip_nothing(table, stats):
    table.commit(0, protocol(), metadata(), table.add([1], stats=stats))
    assert table.ids("WHERE id = 1") == [1]


def test_nested_and_parsed_statistics_skip_files_for_joins_too(table):
    table.create(
        "id BIGINT, s STRUCT<a: INT, m: MAP<INT, INT>>",
        checkpointInterval=2,
        checkpoint_writeStatsAsJson="false",
        checkpoint_writeStatsAsStruct="true",
        columnMapping_mode="name",
    )
    table.sql(*(f"INSERT INTO @t VALUES ({n}, named_struct('a', {n}0, 'm', NULL))" for n in (1, 2)))
    (table.path / table.actions("add")[0]["path"]).unlink()
    for version in range(3):
        table.entry(version).unlink()
    assert table.ids("WHERE s.a < 20") == [1]
    assert table.ids("JOIN (SELECT /*+ BROADCAST */ max(id) k FROM range(2)) ON id = k") == [1]


def test_deletion_vectors_wherever_they_are_kept(table, tmp_path):
    name = uuid.uuid4()
    inline = [bitmap([0, 2]), bitmap([0, 2], NATIVE_MAGIC)]
    vectors = [
        *(
            {
                "storageType": "i",
                "pathOrInlineDv": z85(data),
                "sizeInBytes": len(data),
                "cardinality": 2,
            }
            for data in inline
        ),
        {"storageType": "p", "pathOrInlineDv": f"file:{tmp_path}/a%20b.bin"}
        | write_vector(tmp_path / "a b.bin", [0, 2]),
    ]
    adds = [table.add([10 * n, 10 * n + 1, 10 * n + 2]) for n in range(4)]
    vectors.append(
        {"storageType": "u", "pathOrInlineDv": "ab" + z85(name.bytes)}
        | write_vector(table.path / "ab" / f"deletion_vector_{name}.bin", [0, 2])
    )
    masked = [{"add": a["add"] | {"deletionVector": v}} for a, v in zip(adds, vectors, strict=True)]
    table.commit(0, protocol(both=["deletionVectors"]), metadata(), *adds)
    table.commit(1, *masked, *map(remove, adds))
    assert table.ids() == [1, 11, 21, 31]
    assert table.sql("SELECT count(*), min(_metadata.row_index) FROM @t") == [(4, 1)]


@pytest.mark.parametrize(
    ("damage", "condition"),
    [
        (lambda path, vector: path.unlink(), "FAILED_READ_FILE"),
        (lambda path, vector: path.write_bytes(b"2" + path.read_bytes()[1:]), "FAILED_READ_FILE"),
        (
            lambda path, vector: path.write_bytes(path.read_bytes()[:-1]),
            "DELTA_DELETION_VECTOR_SIZE",
        ),
        (lambda path, vector: vector.update(offset=-5), "DELTA_DELETION_VECTOR_SIZE"),
        (lambda path, vector: vector.update(cardinality=2), "DELTA_DELETION_VECTOR_CARDINALITY"),
        (
            lambda path, vector: path.write_bytes(path.read_bytes()[:-5] + bytes(5)),
            "DELTA_DELETION_VECTOR_CHECKSUM",
        ),
    ],
)
def test_a_damaged_deletion_vector_is_named(table, tmp_path, damage, condition):
    path = tmp_path / "vector.bin"
    vector = {"storageType": "p", "pathOrInlineDv": str(path), **write_vector(path, [1])}
    damage(path, vector)
    add = table.add([0, 1], deletionVector=vector)
    table.commit(0, protocol(both=["deletionVectors"]), metadata(), add)
    with fails(condition, path):
        table.ids()


def mapped(name, type_, number):
    keys = {"delta.columnMapping.id": number, "delta.columnMapping.physicalName": f"c{number}"}
    return field(name, type_, comment="kept", **keys)


@pytest.mark.parametrize(
    ("mode", "versions", "row"),
    [("id", (2, 5), (2, 1)), ("name", (2, 5), (1, 2)), ("name", (1, 2), (None, None))],
)
def test_column_mapping_as_far_as_the_protocol_supports_it(table, mode, versions, row):
    ids = [pa.field(f"c{n}", pa.int64(), metadata={"PARQUET:field_id": str(3 - n)}) for n in (1, 2)]
    add = table.add(pa.table([[1], [2]], schema=pa.schema(ids)))
    columns = (
        mapped("a", "long", 1),
        mapped("b", "long", 2),
        mapped("s", struct_of(mapped("x", "long", 4)), 3),
    )
    table.commit(
        0,
        protocol(*versions),
        metadata(*columns, configuration={"delta.columnMapping.mode": mode}),
        add,
    )
    assert table.sql("SELECT a, b FROM @t") == [row]
    schema = table.spark.table(str(table)).schema
    assert schema["a"].metadata == schema["s"].dataType["x"].metadata == {"comment": "kept"}


def test_mapping_by_id_needs_ids_in_every_file(table):
    by_id = metadata(mapped("id", "long", 1), configuration={"delta.columnMapping.mode": "id"})
    table.commit(0, protocol(2, 5), by_id)
    table.spark.conf.set("spark.sql.parquet.fieldId.write.enabled", "false")
    assert table.sql("INSERT INTO @t VALUES (1)", "SELECT * FROM @t") == [(1,)]
    table.commit(2, table.add({"c1": [2]}, "bare.parquet"))
    with fails("FAILED_READ_FILE", "bare.parquet"):
        table.ids()


def test_widened_types(table):
    def widened(before):
        return field(
            "v", "double", **{"delta.typeChanges": [{"fromType": before, "toType": "double"}]}
        )

    stats = json.dumps({"numRecords": 1, "minValues": {"v": 1.3}, "maxValues": {"v": 1.3}})
    add = table.add({"v": pa.array([1.3], pa.float32())}, stats=stats)
    table.commit(0, protocol(both=["typeWidening"]), metadata(widened("float")), add)
    assert table.sql("SELECT count(*) FROM @t WHERE v < 1.3D") == [(1,)]
    table.commit(1, metadata(widened("long")))
    with fails("DELTA_UNSUPPORTED_TYPE_CHANGE_IN_SCHEMA", "long"):
        table.sql("SELECT * FROM @t")


def as_of(seconds):
    return f"TIMESTAMP AS OF timestamp_millis({round(seconds * 1000)})"


def test_time_travel_by_the_times_of_files_which_are_made_to_rise(table):
    table.commit(0, protocol(), metadata(), table.add([0]))
    for version, seconds in enumerate([100, 200, 150, 300]):
        if version:
            table.commit(version, table.add([version]))
        os.utime(table.entry(version), (seconds, seconds))
    assert [max(table.ids(as_of(at))) for at in (100, 199, 200, 200.001, 300)] == [0, 0, 1, 2, 3]
    with fails("DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION"):
        table.ids(as_of(99))
    with fails("DELTA_TIMESTAMP_GREATER_THAN_COMMIT"):
        table.ids(as_of(301))
    with fails("DELTA_VERSION_NOT_FOUND", "[0, 3]"):
        table.ids("VERSION AS OF 4")
    with fails("DELTA_TIME_TRAVEL_INVALID_BEGIN_VALUE"):
        table.ids("VERSION AS OF 'main'")


def test_time_travel_by_in_commit_timestamps(table):
    configuration = {
        "delta.enableInCommitTimestamps": "true",
        "delta.inCommitTimestampEnablementVersion": "1",
        "delta.inCommitTimestampEnablementTimestamp": "200000",
    }
    table.commit(0, protocol(), metadata(), table.add([0]))
    os.utime(table.entry(0), (100, 100))
    enabling = protocol(writers=["inCommitTimestamp"]), metadata(configuration=configuration)
    table.commit(1, {"commitInfo": {"inCommitTimestamp": 200_000}}, *enabling, table.add([1]))
    table.commit(2, {"commitInfo": {"inCommitTimestamp": 300_000}}, table.add([2]))
    assert [max(table.ids(as_of(at))) for at in (199, 200, 299, 300)] == [0, 1, 1, 2]
    table.commit(3, table.add([3]))
    with fails("DELTA_MISSING_COMMIT_TIMESTAMP", table.entry(3)):
        table.ids(as_of(400))


@pytest.mark.parametrize(
    ("type_", "values"),
    [
        ("DOUBLE", ["'NaN'", "'-Inf'", "'Inf'", "'-0.0'", "0", "1e-300"]),
        ("FLOAT", ["'NaN'", "1.1", "1.3", "16777217"]),
        ("STRING", ["''", f"'{LONG}'", f"'{LONG}a'", f"'{LONG}😀'", "repeat('\U0010ffff', 33)"]),
        ("TIMESTAMP", [f"timestamp_micros({n})" for n in (-1001, -1, 0, 999, 1001, 2**58)]),
        ("DECIMAL(38, 9)", [WIDE, WIDE[:-1], f"-{WIDE}", "0.000000001"]),
    ],
)
def test_skipping_by_our_own_statistics_changes_no_answer(table, type_, values):
    draw = random.Random(type_)
    values = [f"CAST({value} AS {type_})" for value in [*values, "NULL"]]
    rows = ", ".join(f"({number}, {draw.choice(values)})" for number in range(24))
    table.create(f"id INT, v {type_}")
    writer = table.spark.sql(f"SELECT * FROM VALUES {rows} AS t(id, v)").write.format("delta")
    writer.option("maxRecordsPerFile", 2).mode("append").save(str(table.path))
    tests = [f"v {op} {value}" for op in ("<", "<=>", ">") for value in values]
    query = " UNION ALL ".join(
        f"SELECT {i}, id FROM @t WHERE {each}" for i, each in enumerate(tests)
    )
    assert table.sql(query) == table.sql(query.replace("@t", f"VALUES {rows} AS t(id, v)"))
