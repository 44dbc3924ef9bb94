// What each computing op does, for one float or a vector. Both walkers and the compiler's constant folder call these.
#pragma once

#include "spec/table.hpp"
#include "vm/maths.hpp"
#include "vm/random.hpp"

namespace holon::HOLON_ISA {

template <class T, class Condition>
HOLON_INLINE T truth(Condition condition) {
  return condition ? splat<T>(1.0F) : T{};
}

// An op ignores the arguments past its `pops`.
template <Op op, class T>
HOLON_INLINE T compute(T a, T b = T{}, T c = T{}) {
  if constexpr (op == Op::add) return a + b;
  if constexpr (op == Op::subtract) return a - b;
  if constexpr (op == Op::multiply) return a * b;
  if constexpr (op == Op::divide) return a / b;
  if constexpr (op == Op::modulo) return modulo(a, b);
  if constexpr (op == Op::power) return power(a, b);
  if constexpr (op == Op::multiply_add) return a * b + c;
  if constexpr (op == Op::negate) return -a;
  if constexpr (op == Op::abs) return abs(a);
  if constexpr (op == Op::floor) return floor(a);
  if constexpr (op == Op::round) return round(a);
  if constexpr (op == Op::min) return is_nan(a) ? a : min(a, b);
  if constexpr (op == Op::max) return is_nan(a) ? a : max(a, b);
  if constexpr (op == Op::sqrt) return sqrt(a);
  if constexpr (op == Op::sin) return sin(a);
  if constexpr (op == Op::cos) return cos(a);
  if constexpr (op == Op::atan2) return atan2(a, b);
  if constexpr (op == Op::exp) return exp(a);
  if constexpr (op == Op::log) return log(a);
  if constexpr (op == Op::less) return truth<T>(a < b);
  if constexpr (op == Op::less_equal) return truth<T>(a <= b);
  if constexpr (op == Op::equal) return truth<T>(a == b);
  if constexpr (op == Op::select) return a != 0 ? b : c;
  if constexpr (op == Op::hash) return hash(a, b);
  if constexpr (op == Op::unit) return unit(a);
  if constexpr (op == Op::noise) return noise(a, b, c);
}

// Replaces the op's operands, which end at `top`, by its result. Returns the new top.
template <Op op>
HOLON_INLINE float* compute_on_stack(float* top) {
  constexpr uint32_t pops = describe(op).pops;
  float* first = top - pops;
  *first = compute<op>(first[0], pops > 1 ? first[1] : 0, pops > 2 ? first[2] : 0);
  return first + 1;
}

}  // namespace holon::HOLON_ISA
