#include "runtime/draw/quads.hpp"

#include <cstring>

#include "runtime/draw/aligned_buffer.hpp"
#include "runtime/draw/projector.hpp"
#include "runtime/draw/transpose.hpp"

namespace holon::HOLON_ISA {
namespace {

// The output is far larger than the inner caches. Its lines are asked for this many quads before they are written.
constexpr size_t prefetch_distance = 64;

template <class Record>
HOLON_INLINE void prefetch_records(const Record* records) {
  for (size_t offset = 0; offset < vector_width * sizeof(Record); offset += cache_line) {
    __builtin_prefetch(reinterpret_cast<const std::byte*>(records) + offset, 1);
  }
}

// Writes `vector_width` quads.
HOLON_INLINE void write_quads(const SegmentBlock& block, size_t first, QuadCorners* corners,
                              holon_ribbon_segment* segments) {
  const ScreenPoint<Floats> start = load_points(block.ends.start, first);
  const ScreenPoint<Floats> end = load_points(block.ends.end, first);
  const Heading<Floats> heading = load_headings(block, first);
  const Floats reach = reach_of(max(start.radius, end.radius));

  // From an end to its corners is (p, q) or its quarter turns.
  const Floats p = (heading.x + heading.y) * reach;
  const Floats q = (heading.y - heading.x) * reach;
  store_records(corners, {{{start.x + q, start.y - p, start.depth, start.x - p},
                           {start.y - q, start.depth, end.x + p, end.y + q},
                           {end.depth, end.x - q, end.y + p, end.depth}}});
  store_records(segments, {{{heading.length, start.radius, end.radius, load<Floats>(&block.color[first])}}});
}

}  // namespace

void make_quads(const StrokeBatch& batch, const holon_view& view, QuadCorners* corners,
                holon_ribbon_segment* segments) {
  // A vector may overhang into quads that are still to be written, but not into another thread's.
  std::array<QuadCorners, vector_width> last_corners;
  std::array<holon_ribbon_segment, vector_width> last_segments;

  Projector projector(batch, view);
  size_t done = 0;
  while (const SegmentBlock* block = projector.next()) {
    for (size_t first = 0; first < block->count; first += vector_width) {
      const size_t at = done + first;
      const size_t room = batch.segment_count - at;
      if (room > prefetch_distance) {
        prefetch_records(corners + at + prefetch_distance);
        prefetch_records(segments + at + prefetch_distance);
      }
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
