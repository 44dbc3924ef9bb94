// A frame's strokes, and their text in a script's comments.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "player/host/scene.hpp"

namespace holon::test {

using Point = std::array<float, 3>;

// What an expected stroke leaves out may be anything.
struct Stroke {
  std::vector<Point> points;
  std::optional<float> length;
  bool closed = false;
  std::optional<std::array<float, 4>> color;
  std::optional<float> width;
  std::optional<float> thickness;

  bool operator==(const Stroke&) const = default;
};

std::vector<Stroke> strokes_of(const host::Scene& scene);

// Throws if the text is not a stroke.
Stroke parse_stroke(std::string text);
std::string spell(const Stroke& stroke);

// Allows for a few roundings.
bool matches(const Stroke& actual, const Stroke& expected);

}  // namespace holon::test
