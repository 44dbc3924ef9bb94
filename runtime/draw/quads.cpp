#include "runtime/draw/quads.hpp"

#include <cstring>

#include "runtime/draw/abreast.hpp"
#include "runtime/draw/aligned_buffer.hpp"
#include "runtime/draw/projector.hpp"
#include "runtime/draw/transpose.hpp"

namespace holon::HOLON_ISA {
namespace {

// A vector of quads, as the words of their records.
struct Quads {
  Fields<QuadCorners> corners;
  Fields<holon_ribbon_segment> segment;
};

HOLON_INLINE Quads quads_round(const ScreenPoint<Floats>& start, const ScreenPoint<Floats>& end,
                               const Heading<Floats>& heading, Words color) {
  const Floats reach = reach_of(max(start.radius, end.radius));
  // From an end to its corners is (p, q) or its quarter turns.
  const Floats p = (heading.x + heading.y) * reach;
  const Floats q = (heading.y - heading.x) * reach;
  return {{{{start.x + q, start.y - p, start.x - p, start.y - q}, {end.x + p, end.y + q, end.x - q, end.y + p}}},
          {{{heading.length, start.radius, end.radius, from_bits(color)}}}};
}

// What is still to be written of a batch's quads.
class Output {
 public:
  Output(QuadCorners* corners, holon_ribbon_segment* segments, size_t count)
      : corners_(corners), segments_(segments), room_(count) {}

  HOLON_INLINE void write(const StrokesAbreast& strokes, size_t segments_each) {
    for (size_t index = 0; index < segments_each; ++index) {
      prefetch(index * vector_width);
      const Quads quads =
          quads_round(strokes.points[index], strokes.points[index + 1], strokes.headings[index], strokes.color);
      store_records(corners_ + index, segments_each, quads.corners);
      store_records(segments_ + index, segments_each, quads.segment);
    }
    advance(segments_each * vector_width);
  }

  HOLON_INLINE void write(const SegmentBlock& block) {
    // A vector may overhang into quads that are still to be written, but not into another thread's.
    std::array<QuadCorners, vector_width> last_corners;
    std::array<holon_ribbon_segment, vector_width> last_segments;
    for (size_t first = 0; first < block.count; first += vector_width) {
      prefetch(first);
      const Quads quads = quads_round(load_points(block.start, first), load_points(block.end, first),
                                      load_headings(block, first), load<Words>(&block.color[first]));
      const bool fits = first + vector_width <= room_;
      store_records(fits ? corners_ + first : last_corners.data(), 1, quads.corners);
      store_records(fits ? segments_ + first : last_segments.data(), 1, quads.segment);
      if (fits) continue;
      std::memcpy(corners_ + first, last_corners.data(), (room_ - first) * sizeof(QuadCorners));
      std::memcpy(segments_ + first, last_segments.data(), (room_ - first) * sizeof(holon_ribbon_segment));
    }
    advance(block.count);
  }

 private:
  // The output is far larger than the inner caches. Its lines are asked for this many quads before they are written.
  static constexpr size_t prefetch_distance = 64;

  HOLON_INLINE void prefetch(size_t first) const {
    const auto prefetch_vector = [](const auto* records) {
      for (size_t offset = 0; offset < vector_width * sizeof *records; offset += cache_line) {
        __builtin_prefetch(reinterpret_cast<const std::byte*>(records) + offset, 1);
      }
    };
    if (first + prefetch_distance + vector_width > room_) return;
    prefetch_vector(corners_ + first + prefetch_distance);
    prefetch_vector(segments_ + first + prefetch_distance);
  }

  HOLON_INLINE void advance(size_t count) {
    corners_ += count;
    segments_ += count;
    room_ -= count;
  }

  QuadCorners* corners_;
  holon_ribbon_segment* segments_;
  size_t room_;
};

}  // namespace

void make_quads(const StrokeBatch& batch, const holon_view& view, QuadCorners* corners,
                holon_ribbon_segment* segments) {
  Output output(corners, segments, batch.segment_count);
  Projector projector(batch, view);
  StrokesAbreast abreast;
  while (projector.next_stroke() < batch.strokes.size()) {
    const size_t segments_each = batch.segment_counts[projector.next_stroke()];
    if (abreast.project(batch.strokes.subspan(projector.next_stroke()), segments_each, view)) {
      output.write(abreast, segments_each);
      projector.skip(vector_width);
    } else {
      output.write(*projector.next());
    }
  }
}

}  // namespace holon::HOLON_ISA
