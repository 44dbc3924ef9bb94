#include "player/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace holon::player {
namespace {

// Each stroke of a batch has a depth of its own, even in a depth buffer of 16 bits.
constexpr int strokes_in_batch = 32768;

struct Box {
  int x, y, width, height;
};

// The pixels of the frame that the quads from `first` to `end` may touch.
Box bounds_of(const holon_ribbons& ribbons, size_t first, size_t end, const holon_view& view) {
  const auto width = static_cast<float>(view.width);
  const auto height = static_cast<float>(view.height);
  float left = width;
  float top = height;
  float right = 0;
  float bottom = 0;
  for (size_t index = first; index < end; ++index) {
    if (ribbons.segments[index].start_radius == 0 && ribbons.segments[index].end_radius == 0) continue;
    for (const holon_ribbon_vertex& corner : std::span(ribbons.vertices + 4 * index, 4)) {
      left = std::min(left, corner.x);
      top = std::min(top, corner.y);
      right = std::max(right, corner.x);
      bottom = std::max(bottom, corner.y);
    }
  }
  const int x = static_cast<int>(std::max(left, 0.0F));
  const int y = static_cast<int>(std::max(top, 0.0F));
  return {x, y, static_cast<int>(std::ceil(std::min(right, width))) - x,
          static_cast<int>(std::ceil(std::min(bottom, height))) - y};
}

// Lays boxes left to right on shelves, each as tall as its tallest box.
class Shelves {
 public:
  explicit Shelves(int side) : side_(side) {}

  // Where the box goes, unless the atlas is full.
  std::optional<Box> add(const Box& box) {
    if (x_ + box.width > side_) {
      x_ = 0;
      y_ = bottom_;
    }
    if (y_ + box.height > side_) return std::nullopt;
    const Box place{x_, y_, box.width, box.height};
    x_ += box.width;
    bottom_ = std::max(bottom_, y_ + box.height);
    return place;
  }

  [[nodiscard]] int bottom() const { return bottom_; }

 private:
  int side_;
  int x_ = 0;
  int y_ = 0;
  int bottom_ = 0;
};

// Places as many of the strokes as fit, and drops those from `stroke_sizes`.
AtlasBatch fill_batch(const holon_ribbons& ribbons, const holon_view& view, int side,
                      std::span<const uint32_t>& stroke_sizes, std::vector<Placement>& placements) {
  const size_t first_segment = placements.size();
  Shelves shelves(side);
  for (int stroke = 0; stroke < strokes_in_batch && !stroke_sizes.empty(); ++stroke) {
    const size_t first = placements.size();
    const size_t end = first + stroke_sizes.front();
    Placement placement{.stroke = static_cast<int16_t>(stroke)};
    if (const Box box = end - first > 1 ? bounds_of(ribbons, first, end, view) : Box{};
        box.width > 0 && box.height > 0) {
      const std::optional<Box> place = shelves.add(box);
      if (!place) break;
      placement.shift_x = static_cast<int16_t>(place->x - box.x);
      placement.shift_y = static_cast<int16_t>(place->y - box.y);
      placement.is_in_atlas = 1;
    }
    placements.resize(end, placement);
    stroke_sizes = stroke_sizes.subspan(1);
  }
  return {first_segment, placements.size() - first_segment, shelves.bottom()};
}

}  // namespace

void plan_atlas(const holon_ribbons& ribbons, const holon_view& view, int side, AtlasPlan& plan) {
  plan.placements.clear();
  plan.batches.clear();
  std::span stroke_sizes(ribbons.stroke_sizes, ribbons.stroke_count);
  while (!stroke_sizes.empty()) plan.batches.push_back(fill_batch(ribbons, view, side, stroke_sizes, plan.placements));
}

}  // namespace holon::player
