// Points and transforms, of one float or of a vector of them.
#pragma once

#include <cstdint>

#include "spec/table.hpp"
#include "vm/maths.hpp"

namespace holon::HOLON_ISA {

template <class T>
struct Vec3 {
  T x, y, z;

  HOLON_INLINE Vec3 operator+(const Vec3& other) const { return {x + other.x, y + other.y, z + other.z}; }
  HOLON_INLINE Vec3 operator-(const Vec3& other) const { return {x - other.x, y - other.y, z - other.z}; }
  HOLON_INLINE Vec3 operator*(T factor) const { return {x * factor, y * factor, z * factor}; }

  // 0 if the point is finite, and otherwise NaN. Sums of these let many points be checked at once.
  [[nodiscard]] HOLON_INLINE T poison() const { return ((x * 0 + y) * 0 + z) * 0; }
};

template <class T>
HOLON_INLINE T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
HOLON_INLINE Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
HOLON_INLINE T length(const Vec3<T>& v) {
  return sqrt(dot(v, v));
}

template <class T>
struct Transform {
  Vec3<T> x_axis, y_axis, z_axis, origin;

  // `read` gives an inherited register.
  template <class Read>
  HOLON_INLINE static Transform from(Read read) {
    auto vector = [&](uint32_t first) { return Vec3<T>{read(first), read(first + 1), read(first + 2)}; };
    return {vector(inherited::x_axis), vector(inherited::y_axis), vector(inherited::z_axis), vector(inherited::origin)};
  }

  HOLON_INLINE Vec3<T> operator()(const Vec3<T>& p) const {
    return origin + x_axis * p.x + y_axis * p.y + z_axis * p.z;
  }

  // Scaled to nothing along all three axes.
  [[nodiscard]] HOLON_INLINE auto is_collapsed() const {
    auto any_bits = [](const Vec3<T>& v) { return bits_of(v.x) | bits_of(v.y) | bits_of(v.z); };
    return ((any_bits(x_axis) | any_bits(y_axis) | any_bits(z_axis)) & ~sign_bit) == 0;
  }
};

}  // namespace holon::HOLON_ISA
