find_package(CLI11 CONFIG REQUIRED)

cerium_layer(cli USES session PRIVATE CLI11::CLI11 mimalloc)

# `main` is in the layer's library, which shares the precompiled header.
add_executable(cerium "${PROJECT_BINARY_DIR}/cerium_pch.cc")
target_link_libraries(cerium PRIVATE cerium_cli)
set_source_files_properties(main.cc PROPERTIES
  COMPILE_DEFINITIONS "CERIUM_VERSION=\"${PROJECT_VERSION}\"")
