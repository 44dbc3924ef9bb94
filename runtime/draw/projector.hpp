// Turns strokes into segments on the screen, a block at a time. Ribbons and pixels both start here.
#pragma once

#include <holon.h>

#include <array>
#include <cstdint>
#include <span>

#include "runtime/draw/clip.hpp"
#include "vm/simd.hpp"

namespace holon::HOLON_ISA {

inline constexpr uint32_t block_size = 128;

// One value for each segment of a block, and room for a vector to overhang the last.
template <class T>
struct alignas(Floats) Column : std::array<T, block_size + vector_width> {};

// Segments in draw order. A stroke is split between blocks only at multiples of `block_size` from its own start, so
// nothing that is worked out from a block depends on how strokes were divided among threads.
struct SegmentBlock {
  ScreenSegment<Column<float>> ends;
  Column<uint32_t> color;
  Column<int32_t> starts_stroke;  // All ones or 0. The entry after the last says whether its stroke ends here.
  uint32_t count;
};

HOLON_INLINE ScreenPoint<Floats> load_points(const ScreenPoint<Column<float>>& points, uint32_t first) {
  return {load<Floats>(&points.x[first]), load<Floats>(&points.y[first]), load<Floats>(&points.radius[first]),
          load<Floats>(&points.depth[first])};
}

// The unit vector along a segment, and its length in pixels.
struct Heading {
  Floats x, y, length;
};

// A segment too short to have a direction is given one.
HOLON_INLINE Heading heading_between(const ScreenPoint<Floats>& start, const ScreenPoint<Floats>& end) {
  constexpr float shortest = 1.0F / 4096;
  const Floats run = end.x - start.x;
  const Floats rise = end.y - start.y;
  const Floats length = sqrt(run * run + rise * rise);
  const Ints has_direction = length > shortest;
  const Floats inverse = 1 / length;
  return {has_direction ? run * inverse : 1, has_direction ? rise * inverse : 0, max(length, splat<Floats>(shortest))};
}

// How far from its centre line a stroke leaves ink. One under a pixel wide is drawn a pixel wide, but fainter.
HOLON_INLINE Floats reach_of(Floats radius) { return radius > 0 ? max(radius, splat<Floats>(0.5F)) + 0.5F : 0; }

class Projector {
 public:
  Projector(std::span<const holon_stroke> strokes, const holon_view& view) : strokes_(strokes), view_(view) {}

  // Null when there are no more. The block lasts until the next call.
  const SegmentBlock* next();

 private:
  void gather();
  void project();
  void project_carefully(uint32_t first, uint32_t lanes);

  std::span<const holon_stroke> strokes_;  // Those not yet finished.
  uint32_t segments_done_ = 0;             // Of the first of them.
  const holon_view& view_;
  Column<WorldSegment> world_;
  SegmentBlock block_;
};

}  // namespace holon::HOLON_ISA
