#include "session/session.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include "catalyst/parser/parser.h"
#include "python/lowering.h"
#include "session/variable_substitution.h"
#include "sources/io/remote_file.h"
#include "sources/path_mapping.h"
#include "types/time_zone.h"

namespace cerium {
namespace {

constexpr ConfEntry<std::string> kFirstDatabase{"spark.sql.catalog.spark_catalog.defaultDatabase"};

size_t usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

size_t mostOfMemory() {
  return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 5 * 4;
}

/// What the table of settings cannot check, because it knows no time zones and no paths.
void checkSetting(std::string_view key, std::string_view value) {
  checkPathMapping(key, value);
  if (key != conf::kSessionTimeZone.key || TimeZone::find(value)) return;
  throw Error(ErrorKind::kIllegalArgument, "INVALID_CONF_VALUE.TIME_ZONE",
              fmt::format("The setting \"{}\" cannot be '{}'. It takes a time zone, such as "
                          "Europe/Paris or +08:00.",
                          key, value),
              {{"confName", std::string(key)}, {"confValue", std::string(value)}});
}

PlanPtr substituteAndParse(const Origin& statement, const SqlConf& conf) {
  return parsePlan(substituteVariables(statement, conf), conf);
}

}  // namespace

SharedState::SharedState(const Options& options)
    : memory_(std::make_shared<MemoryTracker>("the engine", nullptr,
                                              options.memoryLimit.value_or(mostOfMemory()))),
      threads_(options.threads.value_or(usableCores())) {
  constexpr size_t kReadAheadsInLimit = 8;
  limitReadAhead(memory_->limit() / kReadAheadsInLimit);
  python::enablePythonOperators();
}

Session::Session(std::shared_ptr<SharedState> shared, SqlConf conf)
    : shared_(std::move(shared)),
      catalogState_(shared_->globalTempViews()),
      initialConf_(conf),
      conf_(std::move(conf)) {
  catalogState_.setCurrentDatabase(conf_.get(kFirstDatabase));
}

std::shared_ptr<Session> Session::create(std::shared_ptr<SharedState> shared, SqlConf conf) {
  for (const auto& [key, value] : conf.all()) checkSetting(key, value);
  // The machine may name its zone in a form that is no zone id, such as TZ=CET-1CEST.
  if (!TimeZone::find(conf.get(conf::kSessionTimeZone)))
    conf.set(conf::kSessionTimeZone.key, "UTC");
  return std::shared_ptr<Session>(new Session(std::move(shared), std::move(conf)));
}

std::shared_ptr<QueryExecution> Session::sql(std::string_view sqlText) {
  return sql(wholeText(std::string(sqlText)));
}

std::shared_ptr<QueryExecution> Session::sql(const Origin& statement, const StreamKeeper& keeper) {
  std::shared_ptr<QueryExecution> execution;
  runOnLargeStack([&] {
    const SqlConf settings = conf();
    QueryPlanningTracker tracker;
    PlanPtr logical = tracker.measurePhase(QueryPlanningTracker::kParsing,
                                           [&] { return substituteAndParse(statement, settings); });
    execution = std::make_shared<QueryExecution>(shared_from_this(), std::move(logical), settings,
                                                 std::move(tracker));
    execution->analyzed(keeper);
  });
  return execution;
}

PlanPtr Session::parse(std::string_view sqlText) const {
  return substituteAndParse(wholeText(std::string(sqlText)), conf());
}

std::shared_ptr<QueryExecution> Session::executePlan(PlanPtr logical) {
  return std::make_shared<QueryExecution>(shared_from_this(), std::move(logical), conf());
}

SqlConf Session::conf() const {
  const std::scoped_lock lock(confMutex_);
  return conf_;
}

void Session::setConf(std::string_view key, std::string_view value) {
  checkSetting(key, value);
  const std::scoped_lock lock(confMutex_);
  conf_.set(key, value);
}

void Session::unsetConf(std::string_view key) {
  // The tables are in the warehouse that the process was given, and not in the default one.
  if (key == conf::kWarehousePath.key) {
    resetConf(std::string(key));
    return;
  }
  const std::scoped_lock lock(confMutex_);
  conf_.unset(key);
}

void Session::resetConf(const std::optional<std::string>& key) {
  const std::scoped_lock lock(confMutex_);
  if (!key) {
    conf_ = initialConf_;
  } else if (const auto initial = initialConf_.all().find(*key);
             initial != initialConf_.all().end()) {
    conf_.set(*key, initial->second);
  } else {
    conf_.unset(*key);
  }
}

}  // namespace cerium
