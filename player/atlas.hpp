// Gives each stroke a rectangle of its own in a texture, where its quads can build up their greatest coverage without
// meeting any other stroke's.
#pragma once

#include <holon.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace holon::player {

// The same for every segment of a stroke.
struct Placement {
  int16_t shift_x, shift_y;  // From a pixel of the frame to its texel in the atlas.
  int16_t stroke;            // Its number within the batch.
  int16_t is_in_atlas;       // A stroke of one quad cannot overlap itself, and needs no room.
};

// Strokes that fit in the atlas together.
struct AtlasBatch {
  size_t first_segment;
  size_t segment_count;
  int rows_used;
};

struct AtlasPlan {
  std::vector<Placement> placements;  // One for each segment.
  std::vector<AtlasBatch> batches;    // In draw order.
};

// `side` is that of the square atlas, and is no less than the frame's width or height. Reuses the memory of `plan`.
void plan_atlas(const holon_ribbons& ribbons, const holon_view& view, int side, AtlasPlan& plan);

}  // namespace holon::player
