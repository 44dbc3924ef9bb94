// Builds the vertex and index buffers that holon_ribbons describes.
#pragma once

#include <holon.h>

#include <array>
#include <cstdint>

#include "runtime/draw/aligned_buffer.hpp"
#include "runtime/draw/batches.hpp"
#include "runtime/draw/quads.hpp"
#include "runtime/isa.hpp"
#include "vm/memory.hpp"
#include "vm/threads.hpp"

namespace holon {

class RibbonBuilder {
 public:
  explicit RibbonBuilder(Memory& memory) : batches_(memory), corners_(memory), segments_(memory), indices_(memory) {}

  // False if memory runs out. `out` points into this builder until the next call.
  [[nodiscard]] bool build(const holon_paths& paths, const holon_view& view, holon_ribbons& out, const Threads& threads,
                           Isa isa);

 private:
  [[nodiscard]] bool extend_indices(size_t quad_count);

  StrokeBatches batches_;
  AlignedBuffer<QuadCorners> corners_;
  AlignedBuffer<holon_ribbon_segment> segments_;
  Buffer<std::array<uint32_t, 6>> indices_;
};

}  // namespace holon
