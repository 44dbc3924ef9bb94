#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "tests/catch.hpp"
#include "tests/draw/sketch.hpp"

namespace holon::test {
namespace {

using Numbers = std::vector<float>;

Numbers corners_of(const holon_ribbons& ribbons, size_t segment) {
  Numbers numbers;
  for (const holon_vec3& corner : std::span(ribbons.vertices + 4 * segment, 4)) {
    numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
  }
  return numbers;
}

template <class T>
bool same_bytes(const T* a, const T* b, size_t count) {
  return std::ranges::equal(std::as_bytes(std::span(a, count)), std::as_bytes(std::span(b, count)));
}

}  // namespace

TEST_CASE("A quad surrounds its segment in pixels, and keeps the depth of each end") {
  Sketch sketch(200, 100);
  sketch.add({{-10, 0, 0}, {15, 0, 50}}, {.color = {1, 0.2F, 0, 0.6F}, .thickness = 4});
  const Ribbons ribbons(sketch);
  REQUIRE(ribbons.buffers.segment_count == 1);

  // The ends land at x = 90 and, twice as large, at 130. The reach is half of the wider end and half a pixel.
  CHECK(corners_of(ribbons.buffers, 0) == Numbers{85.5, 45.5, 100, 85.5, 54.5, 100, 134.5, 45.5, 50, 134.5, 54.5, 50});
  const holon_ribbon_segment& segment = ribbons.buffers.segments[0];
  CHECK(Numbers{segment.length, segment.start_radius, segment.end_radius} == Numbers{40, 2, 4});
  CHECK(std::to_array(segment.color) == Pixel{255, 51, 0, 153});
}

TEST_CASE("Every segment has a quad of two triangles, stroke by stroke") {
  Sketch sketch(64, 64);
  sketch.add({{0, 0, 0}});
  sketch.add({{0, 0, 0}, {9, 0, 0}, {9, 9, 0}});
  sketch.add({{0, 0, 0}, {9, 0, 0}, {9, 9, 0}}, white_pen, true);
  const Ribbons ribbons(sketch);
  const holon_ribbons& buffers = ribbons.buffers;
  using Counts = std::vector<uint32_t>;
  REQUIRE(buffers.segment_count == 6);
  CHECK(Counts(buffers.stroke_sizes, buffers.stroke_sizes + buffers.stroke_count) == Counts{1, 2, 3});
  CHECK(Counts(buffers.indices + 30, buffers.indices + 36) == Counts{20, 21, 22, 22, 21, 23});
  CHECK(buffers.segments[5].length == Approx(9 * std::sqrt(2)));
}

TEST_CASE("A segment is cut at the near plane, and one behind the eye is empty") {
  Sketch sketch(400, 400);
  sketch.add({{1, 0, 0}, {1, 0, 200}, {5, 5, 300}});
  const Ribbons ribbons(sketch);
  CHECK_THAT(corners_of(ribbons.buffers, 0),
             Catch::Matchers::Approx(Numbers{197.5, 196.5, 100, 197.5, 203.5, 100, 303.5, 196.5, 1, 303.5, 203.5, 1}));
  CHECK(corners_of(ribbons.buffers, 1) == Numbers(12, 0));
}

TEST_CASE("Ribbons are finite, and the same on every instruction set and however the work is divided") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  CAPTURE(seed);
  Sketch sketch = random_sketch(seed, {.strokes = 200, .least_width = 0, .greatest_width = 9, .is_hostile = true});
  if (seed % 3 == 0) sketch.view.orthographic = 1;
  const Ribbons expected(sketch);
  const size_t count = expected.buffers.segment_count;
  CHECK(std::ranges::all_of(std::span(expected.buffers.vertices, 4 * count), [](const holon_vec3& corner) {
    return std::abs(corner.x) + std::abs(corner.y) < 4 * HOLON_MAX_STROKE_WIDTH && std::isfinite(corner.z);
  }));

  for (const Machine& machine : {Machine{.isa = Isa::baseline}, Machine{.threads = 3, .strokes_in_run = 3}}) {
    const Ribbons other(sketch, machine);
    REQUIRE(other.buffers.segment_count == count);
    CHECK(same_bytes(other.buffers.vertices, expected.buffers.vertices, 4 * count));
    CHECK(same_bytes(other.buffers.segments, expected.buffers.segments, count));
  }
}

}  // namespace holon::test
