#pragma once

#include <stdexcept>
#include <string_view>

#include "base/error.h"

namespace cerium {
namespace iceberg {

/// What is wrong with some metadata, as a phrase. Whoever knows the file makes an Error of it.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void checkSound(bool holds, const char* damage) {
  if (!holds) [[unlikely]] {
    throw Damage(damage);
  }
}

}  // namespace iceberg

namespace errors {

// `kind` is as `manifest list`.

Error missingIcebergFile(std::string_view kind, std::string_view path);
Error damagedIcebergFile(std::string_view kind, std::string_view path, std::string_view reason);

Error unsupportedIcebergVersion(int64_t version, std::string_view path);
/// `feature` is a phrase, such as "the type time, of the column `t`".
Error unsupportedIcebergFeature(std::string_view feature);
Error encryptedIcebergFile(std::string_view path);
Error typeNotInIceberg(std::string_view type);
Error invalidIcebergDefault(std::string_view column, std::string_view json);
Error valueNotOfIcebergType(std::string_view value, std::string_view type);
Error invalidNameMapping(std::string_view reason);
/// `reason` is a sentence.
Error invalidSnapshotSelection(std::string_view reason);

}  // namespace errors
}  // namespace cerium
