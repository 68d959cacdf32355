#pragma once

#include "base/thread_pool.h"

namespace cerium {

/// Threads that wait for object stores, so that many requests are under way at once. Unlike those
/// of the workers, their tasks may block. They start at the first call.
ThreadPool& ioThreads();

}  // namespace cerium
