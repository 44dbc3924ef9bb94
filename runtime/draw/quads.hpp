// The vector kernel behind ribbons: a quad round each segment.
#pragma once

#include <holon.h>

#include <array>

#include "runtime/draw/batches.hpp"
#include "runtime/isa.hpp"

namespace holon {

using QuadCorners = std::array<holon_ribbon_vertex, 4>;

// Writes one item of `corners` and of `segments` for each of the batch's segments.
HOLON_DECLARE_KERNEL(void make_quads(const StrokeBatch& batch, const holon_view& view, QuadCorners* corners,
                                     holon_ribbon_segment* segments))

}  // namespace holon
