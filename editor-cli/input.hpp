// The FILE of every command: a source, which is compiled, or a .holc file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compiler/compiler.hpp"
#include "player/host/failure.hpp"

namespace holon::cli {

struct Input {
  std::string path;
  compiler::Options options;
};

bool is_compiled(const Input& input);

// The bytes of the input's program. Prints what the compiler has to say, and gives nothing if that includes an error.
std::optional<std::string> read_program(const Input& input);

// Prints a failure, with its line of source if the input was compiled just now.
void report(const Input& input, const host::Failure& failure);

}  // namespace holon::cli
