#include "connect/errors.h"

#include <fmt/format.h>

namespace cerium::errors {
namespace {

Error invalidHandle(std::string_view reason, std::string_view handle, std::string message) {
  return {ErrorKind::kExecution,
          fmt::format("INVALID_HANDLE.{}", reason),
          std::move(message),
          {{"handle", std::string(handle)}}};
}

}  // namespace

Error cannotListen(std::string_view address) {
  return {ErrorKind::kExecution,
          "CANNOT_LISTEN",
          fmt::format("Cannot listen on {}. The port is in use or reserved, or the host is not an "
                      "address of this machine.",
                      address),
          {{"address", std::string(address)}}};
}

Error malformedRequest(std::string_view problem) {
  return {ErrorKind::kExecution,
          "CONNECT_INVALID_PLAN.CANNOT_PARSE",
          fmt::format("The request cannot be read: {}.", problem),
          {{"errorMsg", std::string(problem)}}};
}

Error cannotWriteArrow(std::string_view problem) {
  return {ErrorKind::kExecution, "CANNOT_WRITE_ARROW",
          fmt::format("The result cannot be written as Arrow data: {}.", problem)};
}

Error settingNotFound(std::string_view key) {
  return {ErrorKind::kExecution,
          std::string(kSettingNotFound),
          fmt::format("There is no setting named \"{}\".", key),
          {{"sqlConf", fmt::format("\"{}\"", key)}}};
}

Error sessionChanged(std::string_view sessionId) {
  return invalidHandle("SESSION_CHANGED", sessionId,
                       fmt::format("Session {} is gone: it was released, it was idle for too long, "
                                   "or the server has restarted. Start a new session.",
                                   sessionId));
}

Error operationAlreadyExists(std::string_view operationId) {
  return invalidHandle("OPERATION_ALREADY_EXISTS", operationId,
                       fmt::format("The session already has an operation {}.", operationId));
}

Error operationNotFound(std::string_view operationId) {
  return invalidHandle("OPERATION_NOT_FOUND", operationId,
                       fmt::format("The session has no operation {}.", operationId));
}

Error operationNotResumable(std::string_view operationId) {
  return {ErrorKind::kExecution, "INVALID_CURSOR.NOT_REATTACHABLE",
          fmt::format("Operation {} ended when its connection was lost. If it was a command, it "
                      "may have taken effect.",
                      operationId)};
}

}  // namespace cerium::errors
