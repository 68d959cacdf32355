"""Parquet files that other tools wrote, with the odd types and the losses that they bring."""

import json
import math
import struct
import uuid
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.cli.tables import error, rows, run

pytestmark = pytest.mark.usefixtures("scratch_folder")

UTC = ("--conf", "spark.sql.session.timeZone=UTC")
STRICT = "SET cerium.read.onDataLoss=FAIL;"


def write(path: str, columns: dict[str, Any], **options: Any) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path, **options)


def view(columns: str = "", options: str = "", path: str = "t") -> str:
    return f"CREATE TEMP VIEW v {columns} USING parquet OPTIONS (path '{path}' {options});"


def warning_of(text: str) -> str:
    result = run(text, *UTC)
    assert result.returncode == 0
    return result.stderr


def test_reads_nanoseconds_as_microseconds() -> None:
    write("t", {"t": pa.array([1000, -1000, None], pa.timestamp("ns"))})
    assert rows("SELECT typeof(t), t FROM parquet.t", *UTC) == [
        "timestamp_ntz\t1970-01-01 00:00:00.000001",
        "timestamp_ntz\t1969-12-31 23:59:59.999999",
        "timestamp_ntz\tNULL",
    ]


@pytest.mark.parametrize("int96", [False, True])
def test_warns_when_nanoseconds_are_cut_off(int96: bool) -> None:
    times = pa.array([-1, 1500], pa.timestamp("ns", "UTC"))
    write("t", {"t": times}, use_deprecated_int96_timestamps=int96, row_group_size=1)
    result = run("SELECT unix_micros(t) FROM parquet.t")
    assert result.stdout.split() == ["-1", "1"]
    assert result.stderr.count("[LOSSY_READ.NANOSECONDS]") == 1
    assert "2 row groups" in result.stderr
    assert run("SELECT count(*) FROM parquet.t WHERE t = timestamp_micros(1)").stdout == "1\n"
    assert "LOSSY_READ.NANOSECONDS" in error(f"{STRICT} SELECT * FROM parquet.t")


def test_keeps_nanoseconds_as_a_number() -> None:
    write("t", {"t": pa.array([1500], pa.timestamp("ns"))})
    as_long = ("--conf", "spark.sql.legacy.parquet.nanosAsLong=true")
    assert rows("SELECT * FROM parquet.t", *as_long) == ["1500"]
    assert rows(view("(t BIGINT)") + "SELECT * FROM v") == ["1500"]


def test_reads_times_of_day_in_every_unit() -> None:
    times = {
        "ms": pa.array([3_723_004], pa.time32("ms")),
        "us": pa.array([3_723_000_005], pa.time64("us")),
        "ns": pa.array([3_723_000_006_000], pa.time64("ns")),
    }
    write("t", times)
    query = "SELECT typeof(ms), typeof(ns), * FROM parquet.t WHERE ms > '01:02:03'"
    values = "01:02:03.004\t01:02:03.000005\t01:02:03.000006"
    assert rows(query) == [f"string\tstring\t{values}"]
    assert rows(query, "--conf", "spark.sql.timeType.enabled=true") == [
        f"time(3)\ttime(6)\t{values}"
    ]


@pytest.mark.parametrize("dictionary", [False, True])
def test_reads_uuids_as_text_or_bytes(dictionary: bool) -> None:
    ids = [uuid.UUID(int=(i // 2) * (2**127 // 3)) for i in range(12)]
    column = pa.array([each.bytes for each in ids] + [None], pa.uuid())
    write("t", {"id": column}, use_dictionary=dictionary, row_group_size=4)
    assert rows("SELECT * FROM parquet.t") == [*map(str, ids), "NULL"]
    assert rows(f"SELECT count(*) FROM parquet.t WHERE id = '{ids[9]}'") == ["2"]
    assert rows(view("(id BINARY)") + "SELECT lower(hex(max(id))) FROM v") == [ids[-1].hex]


def test_reads_every_float16() -> None:
    data = struct.pack("<65536H", *range(65536))
    halves = pa.Array.from_buffers(pa.float16(), 65536, [None, pa.py_buffer(data)])
    write("t", {"x": halves}, row_group_size=4096)
    expected = struct.unpack("<65536e", data)
    actual = rows("SELECT CAST(x AS DOUBLE) FROM parquet.t")
    assert [repr(float(text)) for text in actual] == list(map(repr, expected))
    count = sum(-2.5 <= x < 1 for x in expected if not math.isnan(x))
    assert rows("SELECT count(*) FROM parquet.t WHERE x >= -2.5 AND x < 1") == [str(count)]


def test_warns_when_a_narrow_type_wraps_values_around() -> None:
    write("t", {"small": pa.array([1, 2], pa.int32()), "large": pa.array([1, 300], pa.int32())})
    narrow = view("(small TINYINT, large TINYINT)")
    assert rows(narrow + "SELECT small FROM v") == ["1", "2"]
    assert "[LOSSY_READ.INTEGER_OVERFLOW]" in warning_of(narrow + "SELECT large FROM v")


def test_warns_of_other_columns_only_if_the_schema_is_that_of_one_file() -> None:
    write("t/1", {"a": [1]})
    write("t/2", {"a": [2], "b": [3]})
    warning = warning_of("SELECT * FROM parquet.t")
    assert all(part in warning for part in ("LOSSY_READ", "t/2", "`b`", "mergeSchema"))
    assert rows(view(options=", mergeSchema true") + "SELECT * FROM v") == ["1\tNULL", "2\t3"]
    assert rows(view("(a BIGINT)") + "SELECT * FROM v") == ["1", "2"]


def test_warns_of_a_column_that_a_later_file_lacks() -> None:
    write("t/1", {"a": [1], "b": [3]})
    write("t/2", {"a": [2]})
    warning = warning_of("SELECT * FROM parquet.t")
    assert all(part in warning for part in ("LOSSY_READ.COLUMNS_MISSING", "t/2", "`b`"))


def test_skips_damaged_and_empty_files_as_asked() -> None:
    write("t/1", {"a": [1]})
    Path("t/2").touch()
    assert rows("SELECT * FROM parquet.t") == ["1"]
    assert "t/2" in error(view(options=", mergeSchema true"))
    Path("t/3").write_text("a,b\n1,2\n3,4\n5,6\n")
    write("t/4", {"b": [4]})
    result = run(view(options=", mergeSchema true, ignoreCorruptFiles true") + "SELECT * FROM v")
    assert result.stdout.splitlines() == ["1\tNULL", "NULL\t4"]
    assert "t/3" in result.stderr
    write("t/5", {"a": ["five"]})
    result = run(view("(a BIGINT)", ", ignoreCorruptFiles true") + "SELECT * FROM v")
    assert result.stdout.splitlines() == ["1", "NULL"]


def test_verifies_checksums_as_asked_and_goes_on_to_the_next_row_group() -> None:
    layout = {"compression": "none", "use_dictionary": False, "write_statistics": False}
    write("t", {"s": ["one", "two", "six"]}, row_group_size=1, write_page_checksum=True, **layout)
    Path("t").write_bytes(Path("t").read_bytes().replace(b"two", b"ten"))
    assert rows("SELECT * FROM parquet.t") == ["one", "ten", "six"]
    verify = ", 'parquet.page.verify-checksum.enabled' true"
    message = error(view(options=verify) + "SELECT * FROM v")
    assert "row group 1, column `s`, a page's checksum is wrong" in message
    tolerant = view(options=f"{verify}, ignoreCorruptFiles true")
    assert run(tolerant + "SELECT * FROM v", "--threads", "1").stdout.split() == ["one", "six"]


def write_with_ids(path: str, first: str, second: str, notes: dict[str, str]) -> None:
    fields = [
        pa.field(name, pa.int64(), metadata={"PARQUET:field_id": str(number)})
        for number, name in enumerate([first, second], 1)
    ]
    pq.write_table(pa.table([[1], [2]], schema=pa.schema(fields, notes)), path)


def test_matches_by_name_unless_sparks_schema_has_field_ids() -> None:
    by_ids = ("--conf", "spark.sql.parquet.fieldId.read.enabled=true")
    query = "SELECT a FROM parquet.`t*` ORDER BY a"
    write_with_ids("t1", "a", "b", {})
    write_with_ids("t2", "b", "a", {})
    assert rows(query, *by_ids) == ["1", "2"]

    fields = [
        {"name": name, "type": "long", "nullable": True, "metadata": {"parquet.field.id": number}}
        for number, name in enumerate("ab", 1)
    ]
    schema = json.dumps({"type": "struct", "fields": fields})
    write_with_ids("t1", "a", "b", {"org.apache.spark.sql.parquet.row.metadata": schema})
    assert rows(query) == ["1", "2"]
    assert rows("SELECT a FROM parquet.t1", *by_ids) == ["1"]
    assert rows(query, *by_ids) == ["1", "1"]
