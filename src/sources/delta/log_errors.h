#pragma once

// Why a Delta table cannot be read, or a commit not made.

#include <span>

#include "base/error.h"

namespace cerium::delta::errors {

using namespace cerium::errors;

/// The file, or else the table, is named by its path.
Error damagedLogFile(std::string_view path, std::string_view reason);
Error logFileNotFound(std::string_view path);
Error versionsNotContiguous(std::string_view missingFile, int64_t version);
Error truncatedTransactionLog(std::string_view missingFile, int64_t version);
Error actionNotFound(std::string_view action, std::string_view table, int64_t version);
Error failedIntegrityCheck(std::string_view checksumFile, int64_t expected, int64_t found);
Error missingCommitTimestamp(std::string_view path);
Error tableNotFound(std::string_view table);
Error readTableWithoutColumns(std::string_view table);
Error damagedDeletionVector(std::string_view condition, std::string_view place,
                            std::string_view reason);

Error invalidProtocolVersion(std::string_view table, int readerVersion, int writerVersion);
Error unsupportedFeaturesForRead(std::string_view table, std::span<const std::string> features);
Error unsupportedFeaturesForWrite(std::string_view table, std::span<const std::string> features);
Error unsupportedTypeChangeInSchema(std::string_view field, std::string_view from,
                                    std::string_view to);

Error invalidVersion(std::string_view text);
Error versionNotFound(int64_t version, int64_t earliest, int64_t latest);
Error timestampEarlierThanCommits(std::string_view timestamp, std::string_view earliest);
Error timestampLaterThanCommits(std::string_view timestamp, std::string_view latest);

// `version` is that of the commit that won.

Error concurrentAppend(std::string_view table, int64_t version, std::string_view file);
Error concurrentDeleteRead(std::string_view table, int64_t version, std::string_view file);
Error concurrentDeleteDelete(std::string_view table, int64_t version, std::string_view file);
Error concurrentTransaction(std::string_view table, int64_t version, std::string_view appId);
Error concurrentDomainChange(std::string_view table, int64_t version, std::string_view domain);
Error metadataChanged(std::string_view table, int64_t version);
Error protocolChanged(std::string_view table, int64_t version);
Error tableReplacedMeanwhile(std::string_view table);
Error maxCommitRetriesExceeded(std::string_view table, int64_t attempts);
Error unknownCommitOutcome(std::string_view path, std::string_view cause);

Error cannotModifyAppendOnly(std::string_view table);
Error writeToOldVersion(std::string_view table);
Error invalidIdempotentWriteOptions(std::string_view reason);
Error partitionValueNotText(std::string_view column);
Error dataChangeFalse(std::string_view reason);

}  // namespace cerium::delta::errors
