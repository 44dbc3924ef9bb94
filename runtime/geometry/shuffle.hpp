// Rearranges lanes. Vectors do that quickest within groups of four.
#pragma once

#include <array>

#include "vm/simd.hpp"

namespace holon::HOLON_ISA {

using FourVectors = std::array<Floats, 4>;

// In each group: a[i], a[j], b[k], b[l].
template <int i, int j, int k, int l>
HOLON_INLINE Floats shuffle(Floats a, Floats b) {
#if defined(__AVX2__)
  return _mm256_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i));
#elif defined(HOLON_SSE2)
  return _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i));
#else
  return Floats{a[i], a[j], b[k], b[l]};
#endif
}

// Transposes each 4 x 4 block.
HOLON_INLINE FourVectors transpose(const FourVectors& rows) {
  const Floats upper_left = shuffle<0, 1, 0, 1>(rows[0], rows[1]);
  const Floats upper_right = shuffle<2, 3, 2, 3>(rows[0], rows[1]);
  const Floats lower_left = shuffle<0, 1, 0, 1>(rows[2], rows[3]);
  const Floats lower_right = shuffle<2, 3, 2, 3>(rows[2], rows[3]);
  return {shuffle<0, 2, 0, 2>(upper_left, lower_left), shuffle<1, 3, 1, 3>(upper_left, lower_left),
          shuffle<0, 2, 0, 2>(upper_right, lower_right), shuffle<1, 3, 1, 3>(upper_right, lower_right)};
}

}  // namespace holon::HOLON_ISA
