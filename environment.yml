# The build environment. `./run` creates it on first use, outside the checkout.
name: cerium
channels:
  - conda-forge
dependencies:
  # Build
  - clangxx=21.1.8
  - clang-tools=21.1.8
  - lld=21.1.8
  - compiler-rt=21.1.8
  - sysroot_linux-64=2.28
  - cmake=4.4
  - ninja
  - ccache
  - patchelf
  # Formats and wire
  - libarrow=24.0
  - libparquet=24.0
  - libgrpc=1.78
  - libprotobuf=6.33
  - snappy
  - zstd
  - lz4-c
  # Text and numbers
  - re2
  - pcre2
  - simdutf
  - fast_float
  - fmt
  - libabseil
  # Engine
  - libhwy
  - mimalloc
  - xxhash
  # Shell
  - cli11
  # Tests and Python
  - gtest
  - python=3.13
  - pyarrow=24.0
  - pandas=2
  - grpcio
  - grpcio-status
  - zstandard
  - pytest
  - ruff
  - mypy
  - pip
