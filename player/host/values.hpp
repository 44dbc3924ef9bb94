// Values on a command line, written as the language writes them.
#pragma once

#include <holon.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace holon::host {

// A finite number with an optional unit, `pi` or `tau`, or a product or quotient of those: "150ms", "-pi / 2".
std::optional<double> parse_number(std::string_view text);

// The numbers that holon_scene_set takes for a parameter of this type, or nothing if `text` is no such value.
// The outermost brackets of a vector or an array may be left out.
std::optional<std::vector<float>> parse_value(std::string_view text, holon_type type, bool is_array);

// A shell usually takes the quotes away, so text without them stands for itself.
std::string parse_string(std::string_view text);

// What parse_value takes, for a message: "a vec2, such as (1, 2)".
std::string describe_type(holon_type type, bool is_array);

}  // namespace holon::host
