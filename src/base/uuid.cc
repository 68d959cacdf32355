#include "base/uuid.h"

#include <fmt/format.h>

#include <cstdint>
#include <random>

namespace cerium {

std::string randomUuid() {
  thread_local std::mt19937_64 random = [] {
    std::random_device device;
    std::seed_seq seed{device(), device(), device(), device(), device(), device()};
    return std::mt19937_64(seed);
  }();
  const auto bits = [](int count) -> uint64_t { return random() >> (64 - count); };
  return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", bits(32), bits(16), bits(12),
                     0x8000 | bits(14), bits(48));
}

}  // namespace cerium
