// Runs one program in every way that Holon can, and compares what each way draws.
#pragma once

#include <cstddef>
#include <string>

namespace holon::property {

struct Verdict {
  std::string disagreement;  // Empty if all ways agree.
  size_t strokes = 0;        // In the fullest frame.
  bool faulted = false;
  bool used_threads = false;
};

// The scene's parameters are those of `scene()` in grammar.hpp.
Verdict compare_all_ways(const std::string& source);

}  // namespace holon::property
