#include "compiler/source.hpp"

#include <algorithm>
#include <cwchar>
#include <locale>
#include <utility>

namespace holon::compiler {

Source::Source(std::string name, std::string text, bool is_library)
    : name_(std::move(name)), text_(std::move(text)), is_library_(is_library) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  line_starts_.push_back(text_.starts_with(byte_order_mark) ? uint32_t{byte_order_mark.size()} : 0);
  for (uint32_t offset = start(); offset < text_.size(); ++offset) {
    const char byte = text_[offset];
    if (byte == '\n' || (byte == '\r' && text_[offset + 1] != '\n')) line_starts_.push_back(offset + 1);
    if (is_continuation(byte)) continuations_.push_back(offset);
  }
}

Position Source::position(uint32_t offset) const {
  offset = std::max(offset, start());
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  const uint32_t line_start = *(next_line - 1);
  const auto skipped =
      std::ranges::lower_bound(continuations_, offset) - std::ranges::lower_bound(continuations_, line_start);
  return {.line = static_cast<uint32_t>(next_line - line_starts_.begin()),
          .column = offset - line_start - static_cast<uint32_t>(skipped) + 1};
}

std::string_view Source::line(uint32_t number) const {
  if (number == 0 || number > line_starts_.size()) return {};
  const size_t begin = line_starts_[number - 1];
  const size_t end = number < line_starts_.size() ? line_starts_[number] : text_.size();
  const std::string_view whole = text().substr(begin, end - begin);
  return whole.substr(0, whole.find_last_not_of("\r\n") + 1);
}

size_t valid_utf8_length(std::string_view bytes) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* begin = reinterpret_cast<const char8_t*>(bytes.data());
  std::mbstate_t state{};
  return utf8.length(state, begin, begin + bytes.size(), bytes.size());
}

}  // namespace holon::compiler
