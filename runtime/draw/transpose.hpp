// Moves between records in memory and vectors that each hold one field of several records.
#pragma once

#include <array>
#include <cstddef>

#include "vm/simd.hpp"

namespace holon::HOLON_ISA {

using FourFloats = float __attribute__((vector_size(16)));

using FourVectors = std::array<Floats, 4>;

// Loads four words and, if vectors have room for eight, four more from `stride` bytes further on.
HOLON_INLINE Floats load_fours(const void* from, [[maybe_unused]] size_t stride) {
#if defined(__AVX2__)
  const auto* second = static_cast<const std::byte*>(from) + stride;
  return _mm256_set_m128(load<FourFloats>(second), load<FourFloats>(from));
#else
  return load<Floats>(from);
#endif
}

HOLON_INLINE void store_fours(void* to, [[maybe_unused]] size_t stride, Floats value) {
#if defined(__AVX2__)
  store(to, _mm256_castps256_ps128(value));
  store(static_cast<std::byte*>(to) + stride, _mm256_extractf128_ps(value, 1));
#else
  store(to, value);
#endif
}

// Picks lanes I and J of `a`, then K and L of `b`, within each group of four.
template <int I, int J, int K, int L>
HOLON_INLINE Floats pick(Floats a, Floats b) {
#if defined(__AVX2__)
  return _mm256_shuffle_ps(a, b, _MM_SHUFFLE(L, K, J, I));
#else
  return __builtin_shufflevector(a, b, I, J, K + 4, L + 4);
#endif
}

// Transposes each 4 x 4 block.
HOLON_INLINE FourVectors transpose(const FourVectors& rows) {
  const Floats upper_left = pick<0, 1, 0, 1>(rows[0], rows[1]);
  const Floats upper_right = pick<2, 3, 2, 3>(rows[0], rows[1]);
  const Floats lower_left = pick<0, 1, 0, 1>(rows[2], rows[3]);
  const Floats lower_right = pick<2, 3, 2, 3>(rows[2], rows[3]);
  return {pick<0, 2, 0, 2>(upper_left, lower_left), pick<1, 3, 1, 3>(upper_left, lower_left),
          pick<0, 2, 0, 2>(upper_right, lower_right), pick<1, 3, 1, 3>(upper_right, lower_right)};
}

// Reads the four words at `offset` bytes into each of `vector_width` records.
template <class Record>
HOLON_INLINE FourVectors load_fields(const Record* records, size_t offset) {
  const auto* first = reinterpret_cast<const std::byte*>(records) + offset;
  constexpr size_t size = sizeof(Record);
  return transpose({load_fours(first, 4 * size), load_fours(first + size, 4 * size),
                    load_fours(first + 2 * size, 4 * size), load_fours(first + 3 * size, 4 * size)});
}

// Writes `vector_width` whole records, given their words in order, four at a time.
template <class Record>
HOLON_INLINE void store_records(Record* records, const std::array<FourVectors, sizeof(Record) / 16>& fields) {
  // The four-word pieces of the first four records as they lie in memory, with those of any next four beside them.
  std::array<Floats, 4 * sizeof(Record) / 16> pieces;
#pragma GCC unroll 4
  for (size_t group = 0; group < fields.size(); ++group) {
    const FourVectors rows = transpose(fields[group]);
    for (size_t record = 0; record < 4; ++record) pieces[record * fields.size() + group] = rows[record];
  }
#if defined(__AVX2__)
  auto* low = reinterpret_cast<std::byte*>(records);
  auto* high = reinterpret_cast<std::byte*>(records + 4);
#pragma GCC unroll 8
  for (size_t piece = 0; piece < pieces.size(); piece += 2) {
    store(low + 16 * piece, _mm256_permute2f128_ps(pieces[piece], pieces[piece + 1], 0x20));
    store(high + 16 * piece, _mm256_permute2f128_ps(pieces[piece], pieces[piece + 1], 0x31));
  }
#else
  store(records, pieces);
#endif
}

}  // namespace holon::HOLON_ISA
