#include "tests/draw/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace holon::test {
namespace {

struct Seen {
  double right, up, depth;
};

struct Disc {
  double x, y, radius;
};

using Color = std::array<double, 4>;

Seen see(const holon_vec3& point, const holon_view& view) {
  const double x = static_cast<double>(point.x) - view.eye.x;
  const double y = static_cast<double>(point.y) - view.eye.y;
  const double z = static_cast<double>(point.z) - view.eye.z;
  const auto dot = [&](const holon_vec3& axis) { return x * axis.x + y * axis.y + z * axis.z; };
  return {dot(view.right), dot(view.up), dot(view.forward)};
}

// The disc at `point`, or where the way from it to `other` comes through the near plane.
Disc disc_at(Seen point, const Seen& other, const holon_style& style, const holon_view& view) {
  if (point.depth < view.near_depth) {
    const double share = (view.near_depth - point.depth) / (other.depth - point.depth);
    point = {std::lerp(point.right, other.right, share), std::lerp(point.up, other.up, share), view.near_depth};
  }
  const double zoom = view.orthographic != 0 ? view.focal : view.focal / point.depth;
  return {view.width / 2.0 + zoom * point.right, view.height / 2.0 - zoom * point.up,
          (style.width * view.width_scale + style.thickness * zoom) / 2};
}

// How far a point lies inside the best of the discs from `a` to `b`.
double depth_inside(double x, double y, const Disc& a, const Disc& b) {
  const auto inside = [&](double t) {
    const double across = x - (a.x + t * (b.x - a.x));
    const double down = y - (a.y + t * (b.y - a.y));
    return a.radius + t * (b.radius - a.radius) - std::sqrt(across * across + down * down);
  };
  // It rises to a single peak, which a ternary search finds.
  double low = 0;
  double high = 1;
  for (int step = 0; step < 50; ++step) {
    const double third = (high - low) / 3;
    if (inside(low + third) < inside(high - third)) {
      low += third;
    } else {
      high -= third;
    }
  }
  return inside(low);
}

// The soft edge adds pi / 12 of ink round the caps. A stroke of one segment gives up as much of its area.
void slim(Disc& a, Disc& b) {
  using std::numbers::pi;
  const double length = std::hypot(b.x - a.x, b.y - a.y);
  const double radius = std::max(a.radius, b.radius);
  const double area = 2 * radius * length + pi * radius * radius - pi / 12;
  const double factor = area / (length + std::sqrt(length * length + pi * area)) / radius;
  a.radius *= factor;
  b.radius *= factor;
}

std::vector<double> coverage_of(const holon_stroke& stroke, const holon_view& view) {
  std::vector<double> coverage(size_t{view.width} * view.height);
  const uint32_t segment_count = stroke.point_count - (stroke.closed == 0 && stroke.point_count > 1 ? 1 : 0);
  for (uint32_t index = 0; index < segment_count; ++index) {
    const uint32_t next = (index + 1) % stroke.point_count;
    const Seen from = see(stroke.points[index], view);
    const Seen to = see(stroke.points[next], view);
    if (std::max(from.depth, to.depth) < view.near_depth) continue;
    Disc a = disc_at(from, to, *stroke.style, view);
    Disc b = disc_at(to, from, *stroke.style, view);
    if (segment_count == 1) slim(a, b);
    const double reach = std::max(a.radius, b.radius) + 1;
    for (uint32_t y = 0; y < view.height; ++y) {
      if (y < std::min(a.y, b.y) - reach || y > std::max(a.y, b.y) + reach) continue;
      for (uint32_t x = 0; x < view.width; ++x) {
        double& covered = coverage[size_t{y} * view.width + x];
        if (covered == 1 || x < std::min(a.x, b.x) - reach || x > std::max(a.x, b.x) + reach) continue;
        covered = std::clamp(0.5 + depth_inside(x + 0.5, y + 0.5, a, b), covered, 1.0);
      }
    }
  }
  return coverage;
}

void blend(Color& under, const float* color, double coverage) {
  const double alpha = color[3] * coverage;
  if (alpha == 0) return;
  const double left = under[3] * (1 - alpha);
  for (size_t channel = 0; channel < 3; ++channel) {
    under[channel] = (color[channel] * alpha + under[channel] * left) / (alpha + left);
  }
  under[3] = alpha + left;
}

}  // namespace

Picture reference_picture(const holon_paths& paths, const holon_view& view) {
  Picture picture(view.width, view.height);
  const auto [red, green, blue, alpha] = view.background;
  std::vector<Color> colors(picture.pixels.size(), {red, green, blue, alpha});
  for (const holon_run& run : std::span(paths.runs, paths.run_count)) {
    for (const holon_stroke& stroke : std::span(run.strokes, run.stroke_count)) {
      const std::vector<double> coverage = coverage_of(stroke, view);
      for (size_t index = 0; index < colors.size(); ++index) blend(colors[index], stroke.style->color, coverage[index]);
    }
  }
  for (size_t index = 0; index < colors.size(); ++index) {
    std::ranges::transform(colors[index], picture.pixels[index].begin(),
                           [](double value) { return static_cast<uint8_t>(std::lround(value * 255)); });
  }
  return picture;
}

}  // namespace holon::test
