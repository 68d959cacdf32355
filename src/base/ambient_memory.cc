#include "base/ambient_memory.h"

namespace cerium {
namespace {

thread_local const AmbientMemory* innermost = nullptr;

}  // namespace

AmbientMemory::AmbientMemory(MemoryTrackerPtr tracker)
    : tracker_(std::move(tracker)), outer_(std::exchange(innermost, this)) {}

AmbientMemory::~AmbientMemory() { innermost = outer_; }

MemoryTrackerPtr AmbientMemory::tracker() { return innermost ? innermost->tracker_ : nullptr; }

}  // namespace cerium
