// Divides a frame's strokes into jobs for threads, and numbers their segments.
#pragma once

#include <holon.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/memory.hpp"
#include "vm/simd.hpp"
#include "vm/threads.hpp"

namespace holon {

// A single point counts as one segment, of no length.
HOLON_INLINE uint32_t segment_count(const holon_stroke& stroke) {
  return stroke.closed != 0 || stroke.point_count == 1 ? stroke.point_count : stroke.point_count - 1;
}

// Neighbouring strokes of one run. The numbers count from the start of the frame.
struct StrokeBatch {
  std::span<const holon_stroke> strokes;
  size_t first_stroke;
  size_t first_segment;
  size_t segment_count;
};

class StrokeBatches {
 public:
  explicit StrokeBatches(Memory& memory) : batches_(memory) {}

  // False if memory runs out, or if there are too many segments for 32 bits to number their corners.
  [[nodiscard]] bool divide(const holon_paths& paths, const Threads& threads);

  [[nodiscard]] std::span<const StrokeBatch> all() const { return batches_.span(); }
  [[nodiscard]] size_t stroke_count() const { return stroke_count_; }
  [[nodiscard]] size_t segment_count() const { return segment_count_; }

 private:
  Buffer<StrokeBatch> batches_;
  size_t stroke_count_ = 0;
  size_t segment_count_ = 0;
};

}  // namespace holon
