"""A Delta table's folder, which tests read and write without Cerium."""

import json
import struct
import uuid
import zlib
from contextlib import contextmanager
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
PORTABLE_MAGIC, NATIVE_MAGIC = 1681511377, 1681511376


@contextmanager
def fails(condition, naming=""):
    with pytest.raises(Exception, match=rf"\[{condition}") as caught:
        yield
    assert str(naming) in str(caught.value)


def field(name, type_, **metadata):
    return {"name": name, "type": type_, "nullable": True, "metadata": metadata}


def struct_of(*fields):
    return {"type": "struct", "fields": list(fields)}


def metadata(*fields, partitions=(), configuration=None):
    action = {
        "id": str(uuid.uuid4()),
        "format": {"provider": "parquet", "options": {}},
        "schemaString": json.dumps(struct_of(*(fields or [field("id", "long")]))),
        "partitionColumns": list(partitions),
        "configuration": configuration or {},
    }
    return {"metaData": action}


def protocol(reader=1, writer=2, both=(), writers=()):
    action = {"minReaderVersion": reader, "minWriterVersion": writer}
    if both:
        action |= {"minReaderVersion": 3, "readerFeatures": list(both)}
    if both or writers:
        action |= {"minWriterVersion": 7, "writerFeatures": [*both, *writers]}
    return {"protocol": action}


def remove(add):
    keys = [key for key in ("path", "deletionVector") if key in add["add"]]
    return {"remove": {"dataChange": True, **{key: add["add"][key] for key in keys}}}


def z85(data):
    data += bytes(-len(data) % 4)
    groups = struct.unpack(f">{len(data) // 4}I", data)
    return "".join(Z85[group // 85**power % 85] for group in groups for power in range(4, -1, -1))


def bitmap(rows, magic=PORTABLE_MAGIC):
    """For a few rows among the first 65,536."""
    roaring = struct.pack(f"<IIHHI{len(rows)}H", 12346, 1, 0, len(rows) - 1, 16, *rows)
    if magic == NATIVE_MAGIC:
        return struct.pack("<III", magic, 1, len(roaring)) + roaring
    return struct.pack("<IQI", magic, 1, 0) + roaring


def write_vector(path, rows):
    """Returns the part of its descriptor that does not say where the file is."""
    data = bitmap(rows)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(struct.pack(">BI", 1, len(data)) + data + struct.pack(">I", zlib.crc32(data)))
    return {"offset": 1, "sizeInBytes": len(data), "cardinality": len(rows)}


class DeltaFolder:
    def __init__(self, spark, path):
        self.spark, self.path = spark, path
        self.log = path / "_delta_log"

    def __str__(self):
        return f"delta.`{self.path}`"

    def sql(self, *statements):
        """Runs them with `@t` standing for the table, and returns the last one's sorted rows."""
        for statement in statements:
            rows = self.spark.sql(statement.replace("@t", str(self))).collect()
        return sorted((tuple(row) for row in rows), key=repr)

    def create(self, columns="id BIGINT", clauses="", **properties):
        pairs = [f"'delta.{key.replace('_', '.')}' = '{text}'" for key, text in properties.items()]
        if pairs:
            clauses += f" TBLPROPERTIES ({', '.join(pairs)})"
        self.sql(f"CREATE TABLE @t ({columns}) USING delta {clauses}")
        return self

    def ids(self, clause=""):
        return sorted(row[0] for row in self.sql(f"SELECT id FROM @t {clause}"))

    def entry(self, version, suffix="json"):
        return self.log / f"{version:020}.{suffix}"

    def version(self):
        return max(int(path.name[:20]) for path in self.log.glob("?" * 20 + ".json"))

    def actions(self, kind, version=None):
        lines = self.entry(self.version() if version is None else version).read_text().splitlines()
        return [action[kind] for action in map(json.loads, lines) if kind in action]

    def info(self, version=None):
        return self.actions("commitInfo", version)[0]

    def files(self):
        """All that is not the log, relative to the table."""
        paths = [path.relative_to(self.path) for path in self.path.rglob("*") if path.is_file()]
        return {str(path) for path in paths if path.parts[0] != "_delta_log"}

    def commit(self, version, *actions, suffix="json"):
        self.log.mkdir(parents=True, exist_ok=True)
        self.entry(version, suffix).write_text("".join(json.dumps(each) + "\n" for each in actions))

    def add(self, columns, name=None, **members):
        """Writes a data file, and returns its action. A list stands for the column `id`."""
        name = name or f"{uuid.uuid4()}.parquet"
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.table({"id": columns} if isinstance(columns, list) else columns), path)
        action = {"path": quote(name), "partitionValues": {}, "size": path.stat().st_size}
        return {"add": {**action, "modificationTime": 0, "dataChange": True, **members}}
