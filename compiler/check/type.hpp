// The language's types.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace holon::compiler {

struct Type {
  enum class Kind : uint8_t {
    error,  // Of something already reported. It fits everywhere, so that one mistake makes one message.
    number,
    boolean,
    vec2,
    vec3,
    color,
    string,
    path,
    array,     // parts: the element.
    function,  // parts: the parameters, then the result.
    record,    // parts and names: the fields. What `children` hands to `as`.
  };

  Kind kind = Kind::error;
  std::vector<Type> parts;
  std::vector<std::string> names;

  bool operator==(const Type&) const = default;
};

}  // namespace holon::compiler
