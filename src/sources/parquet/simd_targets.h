#pragma once

// The instruction sets that Highway compiles for: the architecture's baseline, and AVX2. The
// kernels here work on groups of eight 32-bit lanes, so wider or scalable vectors would gain them
// little.

#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSE4 | HWY_SSSE3 | HWY_ALL_SVE)
