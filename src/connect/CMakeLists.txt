find_package(Arrow CONFIG REQUIRED)
find_package(LibArchive REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(simdutf CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_program(CERIUM_PYTHON python3 REQUIRED)

# Spark Connect's messages, generated from the descriptors inside PySpark.
set(protos base catalog commands common expressions ml ml_common pipelines relations types)
list(TRANSFORM protos PREPEND spark/connect/)
list(APPEND protos google/rpc/error_details google/rpc/status)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
list(TRANSFORM protos REPLACE ".+" "${generated}/\\0.pb.cc" OUTPUT_VARIABLE generated_sources)
list(TRANSFORM protos REPLACE ".+" "${generated}/\\0.pb.h" OUTPUT_VARIABLE generated_headers)
list(TRANSFORM protos APPEND .proto)
file(MAKE_DIRECTORY "${generated}")
add_custom_command(
  OUTPUT ${generated_sources} ${generated_headers}
  COMMAND "${CERIUM_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/write_descriptors.py" descriptors.bin
  COMMAND protobuf::protoc --descriptor_set_in=descriptors.bin "--cpp_out=${generated}" ${protos}
  DEPENDS write_descriptors.py
  COMMENT "Generating Spark Connect's messages")

set(delta_messages "${generated}/delta_connect.pb.cc" "${generated}/delta_connect.pb.h")
add_custom_command(
  OUTPUT ${delta_messages}
  COMMAND protobuf::protoc --descriptor_set_in=descriptors.bin "--cpp_out=${generated}"
          "--proto_path=${CMAKE_CURRENT_SOURCE_DIR}/delta" delta_connect.proto
  DEPENDS delta/delta_connect.proto ${generated_headers}
  COMMENT "Generating Delta Connect's messages")

add_library(cerium_messages STATIC ${generated_sources} ${generated_headers} ${delta_messages})
target_include_directories(cerium_messages SYSTEM PUBLIC "${generated}")
target_link_libraries(cerium_messages PUBLIC protobuf::libprotobuf)
target_compile_options(cerium_messages PRIVATE -O1 -w)

cerium_precompiled_header(cerium_connect_pch
  HEADERS ${CERIUM_PRECOMPILED_HEADERS} <spark/connect/base.pb.h>
  DEPENDS ${CERIUM_COMMON_LIBRARIES} cerium_messages)

cerium_layer(connect
  PRECOMPILED cerium_connect_pch
  USES arrow session
  PRIVATE cerium_messages Arrow::arrow_shared gRPC::grpc++ simdutf::simdutf
          absl::random_random LibArchive::LibArchive ZLIB::ZLIB zstd::libzstd_shared)
