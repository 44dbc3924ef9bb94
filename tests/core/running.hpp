// Compiles and runs scenes through the public API.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "holon.h"

namespace holon::test {

using Bytes = std::vector<uint8_t>;

// Throws the compiler's messages.
Bytes compile(const std::string& source, bool optimise = true);

// A file of the repository.
std::string read_text(const std::string& path);

class Running {
 public:
  // `status` says whether that worked.
  explicit Running(std::span<const uint8_t> holc, const holon_scene_def& def = holon_default_scene_def());
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  holon_status set(size_t parameter, const std::vector<float>& values);
  holon_status evaluate(double time = 0);
  [[nodiscard]] std::vector<holon_stroke> strokes() const;
  // x, y and z of every point, in draw order.
  [[nodiscard]] std::vector<float> coordinates() const;
  [[nodiscard]] std::string message() const { return error.message; }

  holon_program* program = nullptr;
  holon_scene* scene = nullptr;
  holon_error error{};
  holon_status status;
};

}  // namespace holon::test
