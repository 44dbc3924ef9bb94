// Guesses what a misspelt word was meant to be, for the compiler and for the commands.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace holon {

// "did you mean 'fold'?" for the closest of `known`, or nothing if none is close. Of equals, the first wins.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

// "x, y and z"
std::string list_words(std::span<const std::string_view> words, std::string_view conjunction = "and");

}  // namespace holon
