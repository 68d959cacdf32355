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
  - libstdcxx-devel_linux-64=16.2.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - patchelf=0.19.2
  # Formats and wire
  - libarrow=24.0.0
  - libparquet=24.0.0
  - orc=2.3.0
  - libgrpc=1.78.1
  - libprotobuf=6.33.5
  - snappy=1.2.2
  - zstd=1.5.7
  - lz4-c=1.10.0
  - zlib=1.3.2
  - bzip2=1.0.8
  - liblzma-devel=5.8.3
  # The other build links LZO, whose licence would bind the wheel.
  - libarchive[version="==3.8.7",build="lgpl*"]
  - libsqlite=3.54.1
  - libcurl=8.23.0
  - nlohmann_json=3.12.0
  # Text and numbers
  - re2=2025.11.05
  - pcre2=10.47
  - icu=78.3
  - simdutf=8.2.0
  - fast_float=8.1.0
  - fmt=12.2.0
  - libabseil=20260107.1
  - openssl=3.6.5
  # Engine
  - libhwy=1.4.0
  - mimalloc=3.4.1
  - croaring=4.7.0
  - xxhash=0.8.3
  # Shell
  - cli11=2.7.2
  - libedit=3.1.20260512
  # Tests and Python
  - gtest=1.18.0
  - python=3.13.16
  - pyarrow=24.0.0
  - pandas=2.3.3
  - grpcio=1.78.1
  - grpcio-status=1.78.1
  - zstandard=0.25.0
  - pytest=9.1.1
  - pytest-xdist=3.8.0
  - ruff=0.16.9
  - mypy=1.20.0
  - pip=26.2.1
  - pip:
      # The stock client for the tests, and the source of Spark Connect's messages.
      - pyspark-client==4.1.2
