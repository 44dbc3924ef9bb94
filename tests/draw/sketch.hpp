// Frames made by hand or at random, for testing the renderers on strokes that no scene is needed for.
#pragma once

#include <holon.h>

#include <cstdint>
#include <deque>
#include <vector>

#include "runtime/draw/ribbons.hpp"
#include "runtime/isa.hpp"
#include "tests/draw/picture.hpp"

namespace holon::test {

inline constexpr holon_style white_pen{.color = {1, 1, 1, 1}, .width = 6};

// The eye is at z = 100 and looks down the z axis, and at z = 0 a unit is a pixel. The near plane is at z = 99.
// The background is black.
class Sketch {
 public:
  Sketch(uint32_t width, uint32_t height);

  void add(std::vector<holon_vec3> points, const holon_style& style = white_pen, bool closed = false);

  // Valid until the next call.
  holon_paths paths(size_t strokes_in_run = SIZE_MAX);

  holon_view view;

 private:
  std::deque<std::vector<holon_vec3>> points_;
  std::deque<holon_style> styles_;
  std::vector<holon_stroke> strokes_;
  std::vector<holon_run> runs_;
};

struct SketchRecipe {
  int strokes;
  float least_width;  // In pixels.
  float greatest_width;
  bool is_hostile = false;  // Mixes in numbers from all over the range of floats.
  int clones = 1;           // So many strokes in a row have the same number of points, and are all open or all closed.
};

// Wandering strokes, long and short, open and closed, of widths and thicknesses, some leaving the frame or passing the
// eye. The frame is small, and its sides are odd.
Sketch random_sketch(uint32_t seed, const SketchRecipe& recipe);

struct Machine {
  Isa isa = best_isa();
  uint32_t threads = 1;
  size_t strokes_in_run = SIZE_MAX;
};

Picture rasterise(Sketch& sketch, const Machine& machine = {});

class Ribbons {
 public:
  explicit Ribbons(Sketch& sketch, const Machine& machine = {});

  holon_ribbons buffers{};

 private:
  Memory memory_;
  RibbonBuilder builder_{memory_};
};

}  // namespace holon::test
