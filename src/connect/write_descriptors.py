"""Writes the descriptors of Spark Connect's messages, as PySpark holds them, for protoc."""

import sys
from pathlib import Path

from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet, FileOptions
from google.rpc import error_details_pb2, status_pb2
from pyspark.sql.connect.proto import base_pb2


def collect(file: FileDescriptor, found: dict[str, FileDescriptorProto]) -> None:
    """Adds `file` to `found`, after all that it imports."""
    if file.name in found:
        return
    for dependency in file.dependencies:
        collect(dependency, found)
    found[file.name] = FileDescriptorProto.FromString(file.serialized_pb)
    # Messages are few and small, so compile time matters more than the speed of their code.
    found[file.name].options.optimize_for = FileOptions.CODE_SIZE


def main() -> None:
    found: dict[str, FileDescriptorProto] = {}
    for module in (base_pb2, error_details_pb2, status_pb2):
        collect(module.DESCRIPTOR, found)
    Path(sys.argv[1]).write_bytes(FileDescriptorSet(file=found.values()).SerializeToString())


if __name__ == "__main__":
    main()
