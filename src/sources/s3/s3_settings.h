#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "base/error.h"
#include "base/sql_conf.h"

namespace cerium::s3 {

/// The settings for one bucket, by their names in Hadoop without `fs.s3a.`.
///
/// Iceberg's properties come first, under the names that Hadoop has for them. Then come those of
/// `fs.s3a.bucket.NAME.`, and then the rest. Among equal keys a property comes before a setting,
/// and that before one with `spark.hadoop.`. An empty value is none.
class S3Settings {
 public:
  /// Raises for one that asks for what Cerium lacks.
  S3Settings(const std::string& bucket, const SqlConf& conf,
             const std::map<std::string, std::string>& properties);

  std::optional<std::string> find(std::string_view name) const;
  std::string text(std::string_view name) const { return find(name).value_or(""); }
  bool flag(std::string_view name, bool byDefault) const;
  int count(std::string_view name, int byDefault) const;
  /// As `64M`.
  uint64_t size(std::string_view name, uint64_t byDefault) const;
  /// As `30s`. A bare number is of milliseconds.
  std::chrono::milliseconds duration(std::string_view name,
                                     std::chrono::milliseconds byDefault) const;

  /// The key by which the user set it.
  std::string keyOf(std::string_view name) const;
  Error invalid(std::string_view name, std::string_view requirement) const;

  /// Differs between any two that differ.
  std::string identity() const;

 private:
  struct Entry {
    std::string key;
    std::string value;
  };

  void addHadoopKeys(std::string_view prefix, const SqlConf& conf,
                     const std::map<std::string, std::string>& properties);
  void addIcebergKeys(const std::map<std::string, std::string>& properties);
  void checkSupported() const;

  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace cerium::s3
