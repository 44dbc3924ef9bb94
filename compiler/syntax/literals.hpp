// The values of number, colour and string tokens. Each gives nothing after it has reported an error.
#pragma once

#include <optional>

#include "compiler/diagnostic.hpp"
#include "compiler/syntax/tree.hpp"

namespace holon::compiler::syntax {

std::optional<Number> read_number(Span span, Diagnostics& diagnostics);
std::optional<Color> read_color(Span span, Diagnostics& diagnostics);
std::optional<String> read_string(Span span, Diagnostics& diagnostics);

bool is_unit(std::string_view word);

}  // namespace holon::compiler::syntax
