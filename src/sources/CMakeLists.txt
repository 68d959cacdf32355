find_package(hwy CONFIG REQUIRED)
find_package(Parquet CONFIG REQUIRED)
find_package(re2 CONFIG REQUIRED)
find_package(Snappy CONFIG REQUIRED)

cerium_layer(sources
  USES catalyst
  PRIVATE hwy::hwy Parquet::parquet_shared re2::re2
  TEST_LIBRARIES hwy::hwy Parquet::parquet_shared Snappy::snappy)
