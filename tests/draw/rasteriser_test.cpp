#include "runtime/draw/rasteriser.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "tests/catch.hpp"
#include "tests/draw/reference.hpp"
#include "tests/draw/sketch.hpp"

namespace holon::test {

TEST_CASE("Random strokes match a brute-force picture") {
  const uint32_t seed = GENERATE(range(0U, 150U));
  CAPTURE(seed);
  Sketch sketch = random_sketch(seed, {.strokes = 3, .least_width = 3, .greatest_width = seed % 2 == 0 ? 6.0F : 30.0F});
  sketch.view.orthographic = seed % 5 == 0 ? 1 : 0;
  if (sketch.view.orthographic != 0) sketch.view.focal = 1;
  // Each of the three blends may round its own way.
  CHECK(greatest_difference(rasterise(sketch), reference_picture(sketch.paths(), sketch.view)) <= 3);
}

TEST_CASE("Strokes of one to three pixels differ from that picture only by their sharper diagonals") {
  const uint32_t seed = GENERATE(range(0U, 60U));
  CAPTURE(seed);
  Sketch sketch = random_sketch(seed, {.strokes = 1, .least_width = 1, .greatest_width = 3});
  // At 45 degrees the ramp is 0.707 pixels long, and so ends where a ramp of one pixel has 0.146 to go.
  CHECK(greatest_difference(rasterise(sketch), reference_picture(sketch.paths(), sketch.view)) <= 0.146 * 255 + 2);
}

TEST_CASE("Pixels are the same on every instruction set and however the work is divided") {
  const uint32_t seed = GENERATE(range(0U, 24U));
  CAPTURE(seed);
  const bool is_hostile = seed % 2 == 0;
  Sketch sketch = random_sketch(seed, {is_hostile ? 8 : 150, 0, 5, is_hostile});
  if (seed % 3 == 0) sketch.view.background[3] = 0.25;
  const Picture expected = rasterise(sketch);
  CHECK(greatest_difference(rasterise(sketch, {.isa = Isa::baseline}), expected) == 0);
  CHECK(greatest_difference(rasterise(sketch, {.threads = 3, .strokes_in_run = 2}), expected) == 0);
}

TEST_CASE("Order holds through more segments than are painted at once") {
  Sketch sketch(16, 16);
  for (int stroke = 0; stroke < 100000; ++stroke) sketch.add({{-4, 0, 0}, {0, 0, 0}, {4, 0, 0}});
  sketch.add({{0, -6, 0}, {0, 6, 0}}, {.color = {1, 0, 0, 1}, .width = 4});
  sketch.add({{0, 6, 0}}, {.color = {0, 0, 1, 1}, .width = 4});
  const Picture picture = rasterise(sketch, {.threads = 2});
  CHECK(picture.at(3, 8) == Pixel{255, 255, 255, 255});
  CHECK(picture.at(8, 8) == Pixel{255, 0, 0, 255});
  CHECK(picture.at(8, 2) == Pixel{0, 0, 255, 255});
  CHECK(picture.at(0, 0) == Pixel{0, 0, 0, 255});
}

TEST_CASE("A line whose ends are astronomically far away still lands in the right place") {
  const float far = GENERATE(1e6F, 1e12F, 1e30F, FLT_MAX);
  const holon_vec3 way =
      GENERATE(holon_vec3{1, 0, 0}, holon_vec3{0, 1, 0}, holon_vec3{1, 1, 0}, holon_vec3{1, -0.5, 0});
  CAPTURE(far, way.x, way.y);
  const auto picture_to = [&](float extent) {
    Sketch sketch(64, 48);
    sketch.add({{-extent * way.x, -extent * way.y, 0}, {extent * way.x, extent * way.y, 0}});
    return rasterise(sketch);
  };
  CHECK(greatest_difference(picture_to(far), picture_to(100)) <= 1);
}

TEST_CASE("An enormous stroke fills the frame, and one of no width leaves it empty") {
  const bool is_thickness = GENERATE(false, true);
  const auto ink_of = [&](float size) {
    Sketch sketch(33, 17);
    sketch.add({{-900, 700, 0}, {-800, 0, 50}, {-850, 0, 0}},
               {{1, 1, 1, 1}, is_thickness ? 0 : size, is_thickness ? size : 0});
    sketch.add({{0, 0, 0}, {5, 0, 0}}, {.color = {1, 1, 1, 1}});
    return ink(rasterise(sketch));
  };
  for (const float size : {1e4F, 1e7F, 1e20F, FLT_MAX}) CHECK(ink_of(size) == 33 * 17);
  CHECK(ink_of(0) == 0);
}

TEST_CASE("Pixels over a clear background are not premultiplied") {
  Sketch sketch(40, 30);
  sketch.view.background[3] = 0;
  sketch.add({{-15, -9, 0}, {12, 7, 0}, {12, -7, 0}}, {.color = {1, 0.4F, 0.2F, 0.5}, .width = 5});
  sketch.add({{-15, 9, 0}, {12, -3, 0}}, {.color = {1, 0.4F, 0.2F, 1}, .width = 0.3F});
  const Picture picture = rasterise(sketch);
  CHECK(picture.at(32, 18)[3] >= 128);
  CHECK(picture.at(0, 0)[3] == 0);
  CHECK(std::ranges::all_of(
      picture.pixels, [](const Pixel& pixel) { return pixel[3] == 0 || pixel == Pixel{255, 102, 51, pixel[3]}; }));
}

TEST_CASE("Strokes over a translucent background match the brute-force picture") {
  const uint32_t seed = GENERATE(range(0U, 10U));
  Sketch sketch = random_sketch(seed, {.strokes = 3, .least_width = 3, .greatest_width = 20});
  std::ranges::copy(std::array{0.2F, 0.8F, 0.4F, 0.4F}, sketch.view.background);
  CHECK(greatest_difference(rasterise(sketch), reference_picture(sketch.paths(), sketch.view)) <= 3);
}

TEST_CASE("Only the frame's own bytes are written, whatever its size and stride") {
  const uint32_t width = GENERATE(1, 3, 4, 9, 33);
  const uint32_t height = GENERATE(1, 5, 32, 35);
  Sketch sketch(width, height);
  sketch.add({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}, {.color = {1, 1, 1, 1}, .width = 200});
  const size_t stride = 1 + 4 * width;
  constexpr uint8_t untouched = 7;
  std::vector<uint8_t> bytes(stride * (height + 4), untouched);
  Memory memory;
  REQUIRE(Rasteriser(memory).draw(sketch.paths(), sketch.view, &bytes[1], stride, {}, best_isa()));

  std::vector<uint8_t> expected(bytes.size(), untouched);
  for (size_t y = 0; y < height; ++y) std::fill_n(&expected[1 + y * stride], 4 * width, 255);
  CHECK(bytes == expected);
}

}  // namespace holon::test
