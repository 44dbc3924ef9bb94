// Moves between records in memory and vectors that each hold one field of several records.
#pragma once

#include <array>
#include <cstddef>

#include "runtime/geometry/shuffle.hpp"

namespace holon::HOLON_ISA {

using FourFloats = float __attribute__((vector_size(16)));

// Loads four words and, if vectors have room for eight, four more from a second place.
HOLON_INLINE Floats load_fours(const void* first, [[maybe_unused]] const void* second) {
#if defined(__AVX2__)
  return _mm256_set_m128(load<FourFloats>(second), load<FourFloats>(first));
#else
  return load<Floats>(first);
#endif
}

HOLON_INLINE void store_fours(void* first, [[maybe_unused]] void* second, Floats value) {
#if defined(__AVX2__)
  store(first, _mm256_castps256_ps128(value));
  store(second, _mm256_extractf128_ps(value, 1));
#else
  store(first, value);
#endif
}

// From a lane to the one in the same place of the last group of four.
inline constexpr size_t to_last_four = vector_width - 4;

// Reads four words for each lane, from place(lane).
template <class Place>
HOLON_INLINE FourVectors gather_fields(Place place) {
  return transpose({load_fours(place(0), place(to_last_four)), load_fours(place(1), place(to_last_four + 1)),
                    load_fours(place(2), place(to_last_four + 2)), load_fours(place(3), place(to_last_four + 3))});
}

// The words of `vector_width` records, in order, four at a time.
template <class Record>
using Fields = std::array<FourVectors, sizeof(Record) / sizeof(FourFloats)>;

// As store_fours of `left`, and then of `right` just after it.
HOLON_INLINE void store_eights(std::byte* first, [[maybe_unused]] std::byte* second, Floats left, Floats right) {
#if defined(__AVX2__)
  store(first, _mm256_permute2f128_ps(left, right, 0x20));
  store(second, _mm256_permute2f128_ps(left, right, 0x31));
#else
  store(first, left);
  store(first + sizeof left, right);
#endif
}

// Writes each lane's record `step` records after the one before.
template <class Record>
HOLON_INLINE void store_records(Record* records, size_t step, const Fields<Record>& fields) {
#pragma GCC unroll 2
  for (size_t group = 0; group < fields.size(); group += 2) {
    const bool has_pair = group + 1 < fields.size();
    const FourVectors left = transpose(fields[group]);
    const FourVectors right = transpose(fields[has_pair ? group + 1 : group]);
    const auto place = [&](size_t lane) {
      return reinterpret_cast<std::byte*>(records + lane * step) + group * sizeof(FourFloats);
    };
#pragma GCC unroll 4
    for (size_t lane = 0; lane < 4; ++lane) {
      if (has_pair) {
        store_eights(place(lane), place(lane + to_last_four), left[lane], right[lane]);
      } else {
        store_fours(place(lane), place(lane + to_last_four), left[lane]);
      }
    }
  }
}

}  // namespace holon::HOLON_ISA
