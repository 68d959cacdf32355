#pragma once

#include "sources/s3/client.h"

namespace cerium::s3 {

/// One write of an object, which appears whole or not at all.
///
/// A reply may be lost, and the retry then meets the object that the first attempt made. So the
/// object's metadata names the write, by which it knows its own.
class Upload {
 public:
  /// All must outlive it.
  Upload(const Client& client, const std::string& url, std::string_view bytes);

  void put() const;
  bool putIfAbsent() const;

 private:
  std::optional<Failure> putWhole(bool onlyIfAbsent) const;
  void putInParts() const;
  void sendParts(const std::string& uploadId) const;
  /// Nothing if there is no object.
  std::optional<bool> isObjectOurs() const;

  const Client& client_;
  const std::string& url_;
  std::string_view bytes_;
  std::string id_;
};

}  // namespace cerium::s3
