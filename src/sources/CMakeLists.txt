find_package(AWSSDK CONFIG REQUIRED COMPONENTS s3 sts)
find_package(BZip2 REQUIRED)
find_package(CURL REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibLZMA REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Parquet CONFIG REQUIRED)
find_package(re2 CONFIG REQUIRED)
find_package(roaring CONFIG REQUIRED)
find_package(simdutf CONFIG REQUIRED)
find_package(Snappy CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
# ORC's own CMake package does not load.
find_library(ORC_LIBRARY orc REQUIRED)

cerium_layer(sources
  USES catalyst
  PRIVATE absl::random_random $<LINK_ONLY:aws-cpp-sdk-core> aws-cpp-sdk-s3 aws-cpp-sdk-sts
          BZip2::BZip2 CURL::libcurl hwy::hwy ICU::uc LibLZMA::LibLZMA nlohmann_json::nlohmann_json
          ${ORC_LIBRARY} Parquet::parquet_shared re2::re2 roaring::roaring simdutf::simdutf
          Snappy::snappy ZLIB::ZLIB zstd::libzstd_shared
  TEST_LIBRARIES hwy::hwy Parquet::parquet_shared Snappy::snappy)
