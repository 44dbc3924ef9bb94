#include "runtime/error.hpp"

#include <algorithm>
#include <charconv>

namespace holon {

Text& Text::operator<<(std::string_view text) {
  for (const char letter : text) {
    if (size_ + 1 == buffer_.size()) drop_middle();
    buffer_[size_++] = letter;
  }
  buffer_[size_] = '\0';
  return *this;
}

Text& Text::operator<<(int64_t number) {
  char digits[24];
  return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
}

void Text::drop_middle() {
  constexpr std::string_view gap = " ... ";
  auto start_of_character = [this](size_t at) {
    constexpr size_t longest_tail = 3;
    for (size_t steps = 0; steps < longest_tail && (buffer_[at] & 0xc0) == 0x80; ++steps) --at;
    return buffer_.data() + at;
  };
  char* end = std::copy(gap.begin(), gap.end(), start_of_character(size_ * 3 / 8));
  end = std::copy(start_of_character(size_ / 2), buffer_.data() + size_, end);
  size_ = static_cast<size_t>(end - buffer_.data());
}

}  // namespace holon
