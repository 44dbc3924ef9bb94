#include "compiler/syntax/literals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace holon::compiler::syntax {
namespace {

// `count` of the unit make `amount` radians or seconds. Keeping the two apart makes 150ms the same float as 0.15.
struct Unit {
  std::string_view name;
  double amount;
  double count;
  bool is_angle = false;
};

constexpr auto units = std::to_array<Unit>({
    {"", 1, 1},
    {"deg", std::numbers::pi, 180, true},
    {"turn", 2 * std::numbers::pi, 1, true},
    {"s", 1, 1},
    {"ms", 1, 1000},
});

const Unit* find_unit(std::string_view word) {
  const auto* found = std::ranges::find(units, word, &Unit::name);
  return found == units.end() ? nullptr : found;
}

std::string hint_for_unit(std::string_view digits, std::string_view word) {
  if (word.starts_with("rad") || word == "px" || word == "f") return fmt::format("write just '{}'", digits);
  for (const Unit& unit : units) {
    const bool is_close = !unit.name.empty() && (word.starts_with(unit.name) || unit.name.starts_with(word));
    if (is_close) return fmt::format("did you mean '{}{}'?", digits, unit.name);
  }
  return "the units are deg, turn, s and ms; to multiply, write '*'";
}

std::string hint_for_color(std::string_view digits) {
  if (digits.size() != 3 && digits.size() != 4) return "write #rrggbb or #rrggbbaa";
  std::string doubled;
  for (const char digit : digits) doubled.append(2, digit);
  return fmt::format("did you mean '#{}'?", doubled);
}

}  // namespace

bool is_unit(std::string_view word) { return find_unit(word) != nullptr; }

std::optional<Number> read_number(Span span, Diagnostics& diagnostics) {
  const std::string_view text = span.text();
  double amount = 0;
  const auto [stop, status] = std::from_chars(text.data(), text.data() + text.size(), amount);
  const std::string_view digits = text.substr(0, stop - text.data());
  const std::string_view word = text.substr(digits.size());
  const Unit* unit = find_unit(word);
  if (unit == nullptr) {
    span.begin += static_cast<uint32_t>(digits.size());
    diagnostics.error(span, fmt::format("unknown unit '{}'", word), hint_for_unit(digits, word));
    return {};
  }
  const auto value = static_cast<float>(amount * unit->amount / unit->count);
  if (status != std::errc() || std::isinf(value)) {
    diagnostics.error(span, "this number is out of range", "a float reaches from about 1e-45 to 3.4e38");
    return {};
  }
  return Number{.value = value, .is_angle = unit->is_angle};
}

std::optional<Color> read_color(Span span, Diagnostics& diagnostics) {
  constexpr int hexadecimal = 16;
  constexpr float full = 255;
  const std::string_view digits = span.text().substr(1);
  const bool is_hexadecimal = digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  if (!is_hexadecimal || (digits.size() != 6 && digits.size() != 8)) {
    diagnostics.error(span, "a colour has 6 or 8 hexadecimal digits", hint_for_color(is_hexadecimal ? digits : ""));
    return {};
  }
  Color color{.components = {0, 0, 0, 1}};
  for (size_t i = 0; i < digits.size(); i += 2) {
    uint8_t byte = 0;
    std::from_chars(digits.data() + i, digits.data() + i + 2, byte, hexadecimal);
    color.components[i / 2] = static_cast<float>(byte) / full;
  }
  return color;
}

std::optional<String> read_string(Span span, Diagnostics& diagnostics) {
  constexpr std::string_view escapes = "\"\\nt";
  constexpr std::string_view meanings = "\"\\\n\t";
  const std::string_view text = span.source->text();
  String string;
  for (uint32_t i = span.begin + 1; i + 1 < span.end; ++i) {
    if (text[i] != '\\') {
      string.text += text[i];
      continue;
    }
    const size_t escape = escapes.find(text[++i]);
    if (escape == std::string_view::npos) {
      diagnostics.error({span.source, i - 1, i + 1}, "unknown escape in a string", R"(there are \", \\, \n and \t)");
      return {};
    }
    string.text += meanings[escape];
  }
  return string;
}

}  // namespace holon::compiler::syntax
