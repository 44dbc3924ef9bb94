// A scratch folder in which a test runs the real commands, and readers for what they write.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "tests/draw/picture.hpp"
#include "tests/support/process.hpp"

namespace holon::test {

using Words = std::vector<std::string>;
using Point = std::array<float, 3>;
using Points = std::vector<Point>;

struct Stroke {
  Points points;
  bool closed = false;
  std::array<float, 4> color{};
  float width = 0;
  float thickness = 0;  // 0 if the key is absent.
};

// Whatever cannot be done throws, which fails the test.
class Workspace {
 public:
  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
  void write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Words files() const;  // Sorted, and hidden ones too.

  [[nodiscard]] Outcome run(const Words& command) const;
  [[nodiscard]] Outcome holon(Words arguments) const;
  void succeed(const Words& arguments) const;

  // These render FILE and its options, then read the result with a library that did not write it.
  [[nodiscard]] std::vector<Stroke> strokes(Words arguments) const;
  [[nodiscard]] Picture picture(Words arguments) const;

 private:
  void render(const std::string& output, Words arguments) const;

  ScratchFolder folder_;
};

double json_number(const std::string& json, const std::string& key);

// "exit 1: " and what was printed on stderr, so that one comparison checks both.
std::string failure(const Outcome& outcome);

}  // namespace holon::test
