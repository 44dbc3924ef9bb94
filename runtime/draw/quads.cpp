#include "runtime/draw/quads.hpp"

#include <cstring>

#include "runtime/draw/projector.hpp"
#include "runtime/draw/transpose.hpp"

namespace holon::HOLON_ISA {
namespace {

// Writes `vector_width` quads.
HOLON_INLINE void write_quads(const SegmentBlock& block, uint32_t first, QuadCorners* corners,
                              holon_ribbon_segment* segments) {
  const ScreenPoint<Floats> start = load_points(block.ends.start, first);
  const ScreenPoint<Floats> end = load_points(block.ends.end, first);
  const Heading heading = heading_between(start, end);
  const Floats reach = reach_of(max(start.radius, end.radius));

  // From an end to its corners is (p, q) or its quarter turns.
  const Floats p = (heading.x + heading.y) * reach;
  const Floats q = (heading.y - heading.x) * reach;
  constexpr size_t four_floats = sizeof(FourFloats);
  store_fields(corners, 0, {start.x + q, start.y - p, start.depth, start.x - p});
  store_fields(corners, four_floats, {start.y - q, start.depth, end.x + p, end.y + q});
  store_fields(corners, 2 * four_floats, {end.depth, end.x - q, end.y + p, end.depth});
  store_fields(segments, 0, {heading.length, start.radius, end.radius, load<Floats>(&block.color[first])});
}

}  // namespace

void make_quads(const StrokeBatch& batch, const holon_view& view, QuadCorners* corners,
                holon_ribbon_segment* segments) {
  // A vector may overhang into quads that are still to be written, but not into another thread's.
  std::array<QuadCorners, vector_width> last_corners;
  std::array<holon_ribbon_segment, vector_width> last_segments;

  Projector projector(batch.strokes, view);
  size_t done = 0;
  while (const SegmentBlock* block = projector.next()) {
    for (uint32_t first = 0; first < block->count; first += vector_width) {
      const size_t at = done + first;
      const size_t room = batch.segment_count - at;
      const bool fits = room >= vector_width;
      write_quads(*block, first, fits ? corners + at : last_corners.data(),
                  fits ? segments + at : last_segments.data());
      if (fits) continue;
      std::memcpy(corners + at, last_corners.data(), room * sizeof(QuadCorners));
      std::memcpy(segments + at, last_segments.data(), room * sizeof(holon_ribbon_segment));
    }
    done += block->count;
  }
}

}  // namespace holon::HOLON_ISA
