#include <spark/connect/base.pb.h>

#include "base/older_defaults.h"
#include "base/settings.h"
#include "base/static_settings.h"
#include "connect/errors.h"
#include "connect/handlers.h"
#include "connect/service_errors.h"
#include "session/session.h"

namespace cerium::connect {
namespace {

void addPair(proto::ConfigResponse& response, std::string_view key,
             const std::optional<std::string>& value) {
  proto::KeyValue& pair = *response.add_pairs();
  pair.set_key(key);
  if (value) pair.set_value(*value);
}

/// A silent request, which a session's builder makes, gets warnings in place of errors.
void set(const proto::ConfigRequest::Set& request, Session& session,
         proto::ConfigResponse& response) {
  for (const proto::KeyValue& pair : request.pairs()) {
    try {
      if (!pair.has_value()) throw errors::settingWithoutValue(pair.key());
      session.setConf(pair.key(), pair.value());
      if (const auto warning = staticSettingWarning(pair.key(), pair.value()))
        response.add_warnings(*warning);
    } catch (const Error& error) {
      if (!request.silent()) throw;
      response.add_warnings(error.what());
    }
  }
}

void get(const proto::ConfigRequest::Get& request, const SqlConf& conf,
         proto::ConfigResponse& response) {
  for (const std::string& key : request.keys()) {
    const std::optional<std::string> value = conf.getString(key);
    if (!value) throw errors::settingNotFound(key);
    addPair(response, key, value);
  }
}

/// As in Spark, the caller's default comes before the setting's own, and must be of its type.
void getWithDefault(const proto::ConfigRequest::GetWithDefault& request, const SqlConf& conf,
                    proto::ConfigResponse& response) {
  for (const proto::KeyValue& pair : request.pairs()) {
    if (isChosen(conf, pair.key())) {
      addPair(response, pair.key(), conf.getString(pair.key()));
      continue;
    }
    const Setting* setting = findSetting(pair.key());
    if (setting != nullptr && pair.has_value()) setting->parse(pair.value());
    *response.add_pairs() = pair;
  }
}

void getOption(const proto::ConfigRequest::GetOption& request, const SqlConf& conf,
               proto::ConfigResponse& response) {
  for (const std::string& key : request.keys()) addPair(response, key, conf.getString(key));
}

/// The keys come without the prefix.
void getAll(std::string_view prefix, const SqlConf& conf, proto::ConfigResponse& response) {
  for (const auto& [key, value] : conf.all()) {
    if (key.starts_with(prefix)) addPair(response, key.substr(prefix.size()), value);
  }
}

}  // namespace

void config(const proto::ConfigRequest& request, Session& session,
            proto::ConfigResponse& response) {
  using Operation = proto::ConfigRequest::Operation;
  const Operation& operation = request.operation();
  switch (operation.op_type_case()) {
    case Operation::kSet:
      set(operation.set(), session, response);
      break;
    case Operation::kUnset:
      for (const std::string& key : operation.unset().keys()) session.unsetConf(key);
      break;
    case Operation::kGet:
      get(operation.get(), session.conf(), response);
      break;
    case Operation::kGetWithDefault:
      getWithDefault(operation.get_with_default(), session.conf(), response);
      break;
    case Operation::kGetOption:
      getOption(operation.get_option(), session.conf(), response);
      break;
    case Operation::kGetAll:
      getAll(operation.get_all().prefix(), session.conf(), response);
      break;
    case Operation::kIsModifiable:
      for (const std::string& key : operation.is_modifiable().keys()) {
        const bool modifiable = findSetting(key) != nullptr && !staticSettingWarning(key);
        addPair(response, key, modifiable ? "true" : "false");
      }
      break;
    default:
      throw unsupportedChoice(operation, "op_type");
  }
}

}  // namespace cerium::connect
