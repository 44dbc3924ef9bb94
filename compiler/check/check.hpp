// Parses and checks a source file, its imports and what they use of the library.
#pragma once

#include <filesystem>
#include <string>

#include "compiler/check/typed.hpp"
#include "compiler/diagnostic.hpp"

namespace holon::compiler {

// The program is whole only if no errors were reported.
typed::Program check(const std::filesystem::path& path, std::string text, Diagnostics& diagnostics);

// Checks every definition of the library, used or not.
typed::Program check_library(Diagnostics& diagnostics);

}  // namespace holon::compiler
