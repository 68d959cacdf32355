#include "sources/iceberg/iceberg_errors.h"

#include <fmt/format.h>

#include "sources/source_errors.h"

namespace cerium::errors {

Error missingIcebergFile(std::string_view kind, std::string_view path) {
  return {ErrorKind::kExecution,
          "FAILED_READ_FILE.FILE_NOT_EXIST",
          fmt::format("Cannot read {}: this {} of an Iceberg table is missing.", path, kind),
          {{"path", std::string(path)}}};
}

Error damagedIcebergFile(std::string_view kind, std::string_view path, std::string_view reason) {
  return failedReadFile(path,
                        fmt::format("this {} of an Iceberg table is damaged: {}", kind, reason));
}

Error unsupportedIcebergVersion(int64_t version, std::string_view path) {
  return {
      ErrorKind::kUnsupportedOperation,
      "ICEBERG_UNSUPPORTED_FORMAT_VERSION",
      fmt::format("Cerium cannot read Iceberg's format version {}, which {} has.", version, path),
      {{"version", std::to_string(version)}, {"path", std::string(path)}}};
}

Error unsupportedIcebergFeature(std::string_view feature) {
  return {ErrorKind::kUnsupportedOperation,
          "ICEBERG_UNSUPPORTED_FEATURE",
          fmt::format("In Iceberg tables, Cerium does not support {}.", feature),
          {{"feature", std::string(feature)}}};
}

Error encryptedIcebergFile(std::string_view path) {
  return unsupportedIcebergFeature(fmt::format("encryption, which {} has", path));
}

Error typeNotInIceberg(std::string_view type) {
  return {ErrorKind::kUnsupportedOperation,
          "ICEBERG_UNSUPPORTED_TYPE",
          fmt::format("An Iceberg table cannot hold the type {}.", type),
          {{"type", std::string(type)}}};
}

Error invalidIcebergDefault(std::string_view column, std::string_view json) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_METADATA",
          fmt::format("The default {} does not fit the type of `{}`.", json, column)};
}

Error valueNotOfIcebergType(std::string_view value, std::string_view type) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_VALUE",
          fmt::format("A field of the type {} cannot hold '{}'.", type, value)};
}

Error invalidNameMapping(std::string_view reason) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_METADATA",
          fmt::format("The property schema.name-mapping.default is malformed: {}.", reason)};
}

Error invalidSnapshotSelection(std::string_view reason) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_SNAPSHOT", std::string(reason)};
}

}  // namespace cerium::errors
