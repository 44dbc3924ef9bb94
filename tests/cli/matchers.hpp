// Matchers for text, under the same names in Catch2 versions 2 and 3.
#pragma once

#include "tests/catch.hpp"

namespace holon::test {

using Catch::Matchers::Matches;
using Catch::Matchers::StartsWith;

#if CATCH_VERSION_MAJOR >= 3
inline auto contains(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }
#else
inline auto contains(const std::string& text) { return Catch::Matchers::Contains(text); }
#endif

}  // namespace holon::test
