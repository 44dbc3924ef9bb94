#include "player/host/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>

namespace holon::host {
namespace {

template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

// `count` of a unit make `amount` radians or seconds. Dividing last makes 150ms exactly 0.15.
struct Unit {
  double amount = 1;
  double count = 1;
};

using std::numbers::pi;
constexpr Named<Unit> units[] = {{"deg", {pi, 180}}, {"turn", {2 * pi, 1}}, {"s", {1, 1}}, {"ms", {1, 1000}}};
constexpr Named<double> constants[] = {{"pi", pi}, {"tau", 2 * pi}};
constexpr Named<double> truths[] = {{"false", 0}, {"true", 1}};

constexpr std::string_view escape_letters = "\"\\nt";
constexpr std::string_view escape_meanings = "\"\\\n\t";

// The build takes these from the standard library's source. Each value is a colour's own text.
constexpr Named<std::string_view> colours[] = {
#include "colour_names.inc"
};

// Each method that returns a bool says whether the text went on as that method expects.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  [[nodiscard]] const std::vector<float>& numbers() const { return numbers_; }

  bool at_end() {
    skip_spaces();
    return rest_.empty();
  }

  std::optional<double> product() {
    std::optional<double> result = factor();
    while (result) {
      const bool divides = take("/");
      if (!divides && !take("*")) break;
      const std::optional<double> next = factor();
      if (!next) return {};
      result = divides ? *result / *next : *result * *next;
    }
    return result && std::isfinite(*result) ? result : std::nullopt;
  }

  bool array(holon_type type) {
    return list(take("[") ? "]" : "", [&] { return value(type); });
  }

  bool value(holon_type type) {
    switch (type) {
      case HOLON_TYPE_FLOAT: return add(product());
      case HOLON_TYPE_INT: return whole_number();
      case HOLON_TYPE_BOOL: return add(take_name<double>(truths));
      case HOLON_TYPE_VEC2: return components(take("(") ? ")" : "") == 2;
      case HOLON_TYPE_VEC3: return vec3();
      case HOLON_TYPE_COLOR: return colour();
      default: return false;
    }
  }

 private:
  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool take(std::string_view symbol) {
    skip_spaces();
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  [[nodiscard]] std::string_view word() const {
    const auto in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    return {rest_.begin(), std::ranges::find_if_not(rest_, in_word)};
  }

  template <class Value>
  std::optional<Value> take_name(std::span<const Named<Value>> table) {
    skip_spaces();
    const auto entry = std::ranges::find(table, word(), &Named<Value>::name);
    if (entry == table.end()) return {};
    rest_.remove_prefix(entry->name.size());
    return entry->value;
  }

  std::optional<double> factor() {
    const double sign = take("-") ? -1 : 1;
    if (const auto constant = take_name<double>(constants)) return sign * *constant;
    double digits = 0;
    const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), digits);
    if (problem != std::errc() || !std::isfinite(digits)) return {};
    rest_.remove_prefix(end - rest_.data());
    const Unit unit = take_name<Unit>(units).value_or(Unit{});
    return sign * digits * unit.amount / unit.count;
  }

  bool add(std::optional<double> number) {
    if (!number || std::abs(*number) > std::numeric_limits<float>::max()) return false;
    numbers_.push_back(static_cast<float>(*number));
    return true;
  }

  bool whole_number() {
    const std::optional<double> number = product();
    return number && *number == std::round(*number) && add(number);
  }

  // Items between commas, up to and including `closer`, or to the end of the text if that is empty.
  template <class Item>
  bool list(std::string_view closer, Item item) {
    const auto close = [&] { return closer.empty() ? at_end() : take(closer); };
    while (!close()) {
      if (!item()) return false;
      if (!take(",")) return close();
    }
    return true;
  }

  // How many numbers the list has, or 0 if it is malformed.
  size_t components(std::string_view closer) {
    const size_t before = numbers_.size();
    return list(closer, [&] { return add(product()); }) ? numbers_.size() - before : 0;
  }

  bool vec3() {
    const size_t count = components(take("(") ? ")" : "");
    return count == 3 || (count == 2 && add(0));
  }

  bool colour() {
    if (take("#")) return hex_colour();
    if (take("rgba(")) return components(")") == 4;
    if (take("rgb(")) return components(")") == 3 && add(1);
    const auto definition = take_name<std::string_view>(colours);
    if (!definition) return false;
    Reader named(*definition);
    return named.colour() && std::ranges::all_of(named.numbers(), [&](float channel) { return add(channel); });
  }

  bool hex_colour() {
    const std::string_view digits = word();
    if (digits.size() != 6 && digits.size() != 8) return false;
    for (const char* pair = digits.data(); pair < digits.data() + digits.size(); pair += 2) {
      uint8_t channel = 0;
      if (std::from_chars(pair, pair + 2, channel, 16).ptr != pair + 2) return false;
      add(channel / 255.0);
    }
    rest_.remove_prefix(digits.size());
    return digits.size() == 8 || add(1);
  }

  std::string_view rest_;
  std::vector<float> numbers_;
};

struct TypeWords {
  std::string one;
  std::string several;
  std::string example;
};

TypeWords words_for(holon_type type) {
  switch (type) {
    case HOLON_TYPE_INT: return {"a whole number", "whole numbers", "12"};
    case HOLON_TYPE_BOOL: return {"a bool", "bools", "true, false"};
    case HOLON_TYPE_VEC2: return {"a vec2", "vec2s", "(1, 2)"};
    case HOLON_TYPE_VEC3: return {"a vec3", "vec3s", "(1, 2, 3)"};
    case HOLON_TYPE_STRING: return {"a string", "strings", "Hello"};
    case HOLON_TYPE_COLOR: return {"a colour", "colours", "#00a2ff, red, rgb(1, 0.5, 0)"};
    default: return {"a finite number", "finite numbers", "0.5, 90deg, pi / 3"};
  }
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  Reader reader(text);
  const std::optional<double> number = reader.product();
  return reader.at_end() ? number : std::nullopt;
}

std::optional<std::vector<float>> parse_value(std::string_view text, holon_type type, bool is_array) {
  Reader reader(text);
  const bool understood = is_array ? reader.array(type) : reader.value(type);
  if (!understood || !reader.at_end()) return {};
  return reader.numbers();
}

std::string parse_string(std::string_view text) {
  if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) return std::string(text);
  std::string meaning;
  for (size_t at = 1; at + 1 < text.size(); at++) {
    const size_t escape = text[at] == '\\' ? escape_letters.find(text[at + 1]) : std::string_view::npos;
    if (escape != std::string_view::npos) at++;
    meaning += escape == std::string_view::npos ? text[at] : escape_meanings[escape];
  }
  return meaning;
}

std::string describe_type(holon_type type, bool is_array) {
  const TypeWords words = words_for(type);
  if (is_array) return "an array of " + words.several + ", such as [" + words.example + "]";
  return words.one + ", such as " + words.example;
}

}  // namespace holon::host
