// Turns vectors, which hold one component of many records, into the records that hosts expect.
#pragma once

#include <cstdint>

#include "runtime/geometry/shuffle.hpp"
#include "runtime/geometry/vector.hpp"

namespace holon::HOLON_ISA {

// A quad is a group of four lanes.
inline constexpr uint32_t quad_size = 4;
inline constexpr uint32_t quad_count = vector_width / quad_size;

HOLON_INLINE void store_quad(float* to, Floats value, [[maybe_unused]] uint32_t quad) {
#if defined(__AVX2__)
  store(to, quad == 0 ? _mm256_castps256_ps128(value) : _mm256_extractf128_ps(value, 1));
#else
  store(to, value);
#endif
}

// Points are written front to back, mostly into memory that has left the cache. Asking for it early lets the wait
// overlap the work between two draws.
HOLON_INLINE void prefetch_ahead(const float* next, size_t count) {
  constexpr size_t distance = 1024;
  constexpr size_t line = 16;
  for (size_t i = 0; i < count; i += line) __builtin_prefetch(next + distance + i, 1, 2);
}

// Writes x, y, z, x, y, z, ...
HOLON_INLINE void store_points(float* to, const Vec3<float>& point) {
  to[0] = point.x;
  to[1] = point.y;
  to[2] = point.z;
}
HOLON_INLINE void store_points(float* to, const Vec3<Floats>& points) {
  const Floats xy = shuffle<0, 2, 0, 2>(points.x, points.y);
  const Floats yz = shuffle<1, 3, 1, 3>(points.y, points.z);
  const Floats zx = shuffle<0, 2, 1, 3>(points.z, points.x);
  for (uint32_t quad = 0; quad < quad_count; ++quad, to += size_t{3} * quad_size) {
    store_quad(to, shuffle<0, 2, 0, 2>(xy, zx), quad);
    store_quad(to + quad_size, shuffle<0, 2, 1, 3>(yz, xy), quad);
    store_quad(to + size_t{2} * quad_size, shuffle<1, 3, 1, 3>(zx, yz), quad);
  }
}

// Writes each lane's values of `fields`, at least four, to record(lane).
template <class Record>
HOLON_INLINE void scatter_fields(const Floats* fields, uint32_t count, Record record) {
  for (uint32_t next = 0; next < count; next += quad_size) {
    // The last four may overlap those before them.
    const uint32_t first = min(next, count - quad_size);
    const Floats* in = fields + first;
    const FourVectors out = transpose({in[0], in[1], in[2], in[3]});
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < vector_width; ++lane) {
      store_quad(record(lane) + first, out[lane % quad_size], lane / quad_size);
    }
  }
}

// Writes one record of `count` fields for each lane in `lanes`, end to end, and returns where they end. `waste` has
// room for one record.
HOLON_INLINE float* store_records(float* to, const Floats* fields, uint32_t count, uint32_t lanes, float* waste) {
  if (lanes == (1U << vector_width) - 1) {
    scatter_fields(fields, count, [=](uint32_t lane) { return to + size_t{lane} * count; });
    return to + size_t{vector_width} * count;
  }
  float* records[vector_width];
  for (uint32_t lane = 0; lane < vector_width; ++lane) {
    const bool is_wanted = ((lanes >> lane) & 1) != 0;
    records[lane] = is_wanted ? to : waste;
    to += is_wanted ? count : 0;
  }
  scatter_fields(fields, count, [&](uint32_t lane) { return records[lane]; });
  return to;
}

}  // namespace holon::HOLON_ISA
