#include "runtime/draw/projector.hpp"

#include <cfloat>
#include <cstddef>
#include <cstring>

#include "runtime/draw/batches.hpp"
#include "runtime/draw/color.hpp"
#include "runtime/draw/transpose.hpp"

namespace holon::HOLON_ISA {
namespace {

// Within this many pixels of the frame's centre, floats are exact to a hundredth of one.
constexpr float safe_extent = 1 << 17;

struct Vectors {
  Floats x, y, z;
};

HOLON_INLINE Floats dot(const Vectors& a, const holon_vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// The result's x and y count from the frame's centre, y upwards.
HOLON_INLINE ScreenPoint<Floats> project_points(const Vectors& point, Floats size, const holon_view& view) {
  const Vectors offset{point.x - view.eye.x, point.y - view.eye.y, point.z - view.eye.z};
  const Floats depth = dot(offset, view.forward);
  const Floats zoom = view.orthographic != 0 ? splat<Floats>(view.focal) : view.focal / depth;
  const Floats width = max(size * view.width_scale, -size * zoom);
  return {dot(offset, view.right) * zoom, dot(offset, view.up) * zoom, width * 0.5F, depth};
}

// False for NaN too.
HOLON_INLINE Ints is_safe(const ScreenPoint<Floats>& point, const holon_view& view) {
  return (abs(point.x) + abs(point.y) + point.radius <= safe_extent) & (point.depth >= view.near_depth) &
         (point.depth <= FLT_MAX);
}

HOLON_INLINE void store_points(ScreenPoint<Column<float>>& to, uint32_t first, const ScreenPoint<Floats>& point,
                               Ints kept, const holon_view& view) {
  store(&to.x[first], kept ? static_cast<float>(view.width) / 2 + point.x : 0);
  store(&to.y[first], kept ? static_cast<float>(view.height) / 2 - point.y : 0);
  store(&to.radius[first], kept ? point.radius : 0);
  store(&to.depth[first], kept ? point.depth : 0);
}

void store_point(ScreenPoint<Column<float>>& to, uint32_t index, const ScreenPoint<float>& point) {
  to.x[index] = point.x;
  to.y[index] = point.y;
  to.radius[index] = point.radius;
  to.depth[index] = point.depth;
}

// Copies segments `first` to `end` of a stroke.
HOLON_INLINE void copy_segments(const holon_stroke& stroke, uint32_t first, uint32_t end, WorldSegment* to) {
  const float size = stroke.style->width - stroke.style->thickness;
  const uint32_t color = pack_color(stroke.style->color);
  const holon_vec3* points = stroke.points;
  const bool wraps = end == stroke.point_count;
  const holon_vec3* last = points + (wraps ? end - 1 : end);
  for (const holon_vec3* point = points + first; point != last; ++point, ++to) {
    std::memcpy(to, point, 2 * sizeof(holon_vec3));
    to->size = size;
    to->color = color;
  }
  if (wraps) *to = {*last, *points, size, color};
}

}  // namespace

const SegmentBlock* Projector::next() {
  if (strokes_.empty()) return nullptr;
  gather();
  project();
  return &block_;
}

void Projector::gather() {
  block_.starts_stroke = {};
  std::span<const holon_stroke> strokes = strokes_;
  uint32_t done = segments_done_;
  uint32_t count = 0;
  for (; !strokes.empty(); strokes = strokes.subspan(1)) {
    const uint32_t total = segment_count(strokes.front());
    block_.starts_stroke[count] = done == 0 ? -1 : 0;
    if (total - done > block_size - count) {
      if (count > 0) break;
      copy_segments(strokes.front(), done, done + block_size, world_.data());
      done += block_size;
      count = block_size;
      break;
    }
    copy_segments(strokes.front(), done, total, &world_[count]);
    count += total - done;
    done = 0;
  }
  block_.starts_stroke[count] = done == 0 ? -1 : 0;
  // The lanes past the end then repeat a point, which draws nothing.
  std::memset(&world_[count], 0, vector_width * sizeof(WorldSegment));
  block_.count = count;
  strokes_ = strokes;
  segments_done_ = done;
}

void Projector::project() {
  // A copy, because stores to the block might alias the original.
  const holon_view view = view_;
  for (uint32_t first = 0; first <= block_.count; first += vector_width) {
    const auto [start_x, start_y, start_z, end_x] = load_fields(&world_[first], offsetof(WorldSegment, start.x));
    const auto [end_y, end_z, size, color] = load_fields(&world_[first], offsetof(WorldSegment, end.y));
    const ScreenPoint<Floats> start = project_points({start_x, start_y, start_z}, size, view);
    const ScreenPoint<Floats> end = project_points({end_x, end_y, end_z}, size, view);

    const Ints repeats_point =
        (start_x == end_x) & (start_y == end_y) & (start_z == end_z) & ~load<Ints>(&block_.starts_stroke[first]);
    const Ints safe = is_safe(start, view) & is_safe(end, view);
    const Ints kept = safe & ~repeats_point;
    store_points(block_.ends.start, first, start, kept, view);
    store_points(block_.ends.end, first, end, kept, view);
    store(&block_.color[first], color);

    if (const uint32_t doubtful = lane_bits(~(safe | repeats_point)); doubtful != 0) {
      const Ints behind = (start.depth < view.near_depth) & (end.depth < view.near_depth);
      project_carefully(first, doubtful & ~lane_bits(behind));
    }
  }
}

void Projector::project_carefully(uint32_t first, uint32_t lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const uint32_t index = first + __builtin_ctz(lanes);
    const ScreenSegment<float> segment = clip_and_project(world_[index], view_);
    store_point(block_.ends.start, index, segment.start);
    store_point(block_.ends.end, index, segment.end);
  }
}

}  // namespace holon::HOLON_ISA
