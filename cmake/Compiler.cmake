# Compiler flags, the compiler cache and the precompiled header.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINKER_TYPE LLD)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(
  -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers
  -ffp-contract=off  # The JVM never fuses a multiplication with an addition.
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")

set(CERIUM_SANITIZERS "" CACHE STRING "The value for -fsanitize, if any")
if(CERIUM_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -gline-tables-only")
  add_compile_options(-fsanitize=${CERIUM_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${CERIUM_SANITIZERS})
  add_compile_definitions(
    NDEBUG_SANITIZER  # Keeps Abseil's tables in the layout that its libraries were built with.
    mi_malloc=malloc mi_free=free)  # The sanitizers watch only the system's allocator.
endif()

set(CERIUM_PRECOMPILED_HEADERS
  <algorithm> <array> <atomic> <bit> <bitset> <chrono> <cmath> <concepts> <cstdint> <cstring>
  <expected> <filesystem> <functional> <limits> <map> <memory> <mutex> <numeric> <optional>
  <ranges> <span> <string> <string_view> <tuple> <utility> <variant> <vector>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h>
  <absl/container/inlined_vector.h> <absl/functional/function_ref.h> <absl/strings/ascii.h>
  <absl/strings/match.h> <absl/strings/str_join.h> <fmt/format.h> <fmt/ranges.h>)

# A precompiled header holds absolute paths. Keying the cache on a checksum of its list instead lets
# every checkout on the machine share objects.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}" "base_dir=${PROJECT_SOURCE_DIR}" depend_mode=true
      pch_external_checksum=true
      sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime)
endif()

# Defines `target`, which only builds a precompiled header for other targets to reuse.
function(cerium_precompiled_header target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;DEPENDS;OPTIONS")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${target}.cc" CONTENT "")
  add_library(${target} OBJECT "${PROJECT_BINARY_DIR}/${target}.cc")
  target_link_libraries(${target} PUBLIC ${arg_DEPENDS})
  target_compile_options(${target} PRIVATE ${arg_OPTIONS})
  target_precompile_headers(${target} PRIVATE ${arg_HEADERS})
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(SHA256 "${PROJECT_SOURCE_DIR}/environment.yml" environment)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum"
       CONTENT "${arg_HEADERS} ${environment}")
endfunction()
