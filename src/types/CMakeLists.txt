find_package(FastFloat CONFIG REQUIRED)

cerium_layer(types USES base PRIVATE absl::time FastFloat::fast_float)
