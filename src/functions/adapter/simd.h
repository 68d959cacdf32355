#pragma once

// Loops for the compiler to vectorize. The program is built for any machine of its architecture, so
// on x86-64 these loops alone are compiled for AVX2, and their callers keep a general path.

namespace cerium {

#ifdef __x86_64__

inline bool canRunVectorized() { return __builtin_cpu_supports("avx2"); }

/// Runs `loop`, with all that it calls inlined. Only if `canRunVectorized()`.
template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] auto runVectorized(Loop loop) {
  return loop();
}

#else

inline bool canRunVectorized() { return true; }

template <class Loop>
[[gnu::flatten]] auto runVectorized(Loop loop) {
  return loop();
}

#endif

}  // namespace cerium
