# The libraries that every layer may use. A layer finds the others itself.

# Other packages ask for this too, so without it the flags would change at the second configure.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(mimalloc CONFIG REQUIRED)

set(CERIUM_COMMON_LIBRARIES absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
    absl::function_ref absl::strings fmt::fmt Threads::Threads)
