#include "connect/messages.h"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <simdutf.h>

#include "base/large_stack.h"
#include "connect/errors.h"

namespace cerium::connect {

void parseMessage(std::string_view bytes, google::protobuf::Message& message) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  input.SetRecursionLimit(kMaxDepth);
  if (!message.ParseFromCodedStream(&input)) {
    throw errors::malformedRequest(fmt::format("it is not a valid {}", message.GetTypeName()));
  }
}

Error unsupportedChoice(const google::protobuf::Message& message, std::string_view oneof) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const google::protobuf::FieldDescriptor* choice =
      message.GetReflection()->GetOneofFieldDescriptor(message, type.FindOneofByName(oneof));
  if (choice == nullptr) {
    return errors::malformedRequest(
        fmt::format("its {} is empty, or of an unknown kind", type.name()));
  }
  return errors::notImplemented(fmt::format("Spark Connect's {}.{}", type.name(), choice->name()));
}

std::string toValidUtf8(std::string_view text) {
  std::string valid;
  while (true) {
    const simdutf::result checked = simdutf::validate_utf8_with_errors(text.data(), text.size());
    if (checked.error == simdutf::SUCCESS) return valid.append(text);
    valid.append(text.substr(0, checked.count)).append("\uFFFD");
    text.remove_prefix(checked.count + 1);
  }
}

}  // namespace cerium::connect
