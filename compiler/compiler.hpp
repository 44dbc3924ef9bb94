// The compiler's front door: sources in, a .holc file out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "compiler/diagnostic.hpp"

namespace holon::compiler {

struct Options {
  bool optimise = true;    // Never changes what a scene draws.
  bool source_map = true;  // Without it the file is smaller, but faults name no line or instance.
};

struct Compilation {
  std::vector<uint8_t> holc;  // Empty if there were errors. A source with no scene gives a program with none.
  std::vector<Diagnostic> diagnostics;
};

// `text` is the content of the file at `path`, which names it in messages and anchors its imports.
Compilation compile(const std::filesystem::path& path, std::string text, const Options& options = {});

}  // namespace holon::compiler
