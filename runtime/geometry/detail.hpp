// How many segments a round shape needs on screen.
#pragma once

#include <cstdint>

#include "holon.h"
#include "runtime/geometry/vector.hpp"

namespace holon::HOLON_ISA {

// The most pixels that a unit of length can cover at any visible point of a circle about the transform's origin, whose
// radii in the world are between `least` and `most`.
inline float greatest_zoom(const holon_view& view, const Transform<float>& transform, float least, float most) {
  if (view.orthographic != 0) return view.focal;
  const Vec3<float> offset = transform.origin - Vec3<float>{view.eye.x, view.eye.y, view.eye.z};
  const Vec3<float> forward{view.forward.x, view.forward.y, view.forward.z};
  // Perspective stretches the corners of the view by this much, and lets them be this much less deep than far.
  const Vec3<float> corner{0.5F * static_cast<float>(view.width), 0.5F * static_cast<float>(view.height), view.focal};
  const float stretch = length(corner) / view.focal;

  float depth = dot(offset, forward) - most;
  if (depth < most) {
    // The eye is near the circle, or within it, so only its distance from the curve gives a useful bound.
    const Vec3<float> normal = cross(transform.x_axis, transform.y_axis);
    const float distance = length(offset);
    const float from_plane = abs(dot(offset, normal)) / length(normal);
    depth = max(depth, max(from_plane, max(distance - most, least - distance)) / stretch);
  }
  return view.focal * stretch / max(depth, view.near_depth);
}

// Segments for a whole turn: a multiple of four, so that the extremes on both axes are points.
inline uint32_t ring_segments(const holon_view& view, const Transform<float>& transform, float radius) {
  constexpr float tolerance = 0.2F;  // In pixels.
  constexpr float fewest_quarters = 2;
  constexpr float most_quarters = 16384;

  // The singular values of the two axes give the ellipse's least and greatest radius.
  const float xx = dot(transform.x_axis, transform.x_axis);
  const float yy = dot(transform.y_axis, transform.y_axis);
  const float xy = dot(transform.x_axis, transform.y_axis);
  const float mean = 0.5F * (xx + yy);
  const float skew = sqrt(0.25F * (xx - yy) * (xx - yy) + xy * xy);
  const float most = abs(radius) * sqrt(mean + skew);
  const float least = abs(radius) * sqrt(max(mean - skew, 0.0F));

  // A chord across an angle a strays r a^2 / 8 from its arc at most.
  const float pixels = most * greatest_zoom(view, transform, least, most);
  const float quarters = sqrt(pixels * (pi * pi / (32 * tolerance))) + 1;
  return 4 * static_cast<uint32_t>(min(max(quarters, fewest_quarters), most_quarters));
}

}  // namespace holon::HOLON_ISA
