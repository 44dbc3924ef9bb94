// Chooses between the copies of a vector kernel, one for each instruction set.
#pragma once

// Declares a kernel in each set's namespace. Its source file defines it once, in `namespace holon::HOLON_ISA`.
#define HOLON_DECLARE_KERNEL(...) \
  namespace baseline {            \
  __VA_ARGS__;                    \
  }                               \
  namespace avx2 {                \
  __VA_ARGS__;                    \
  }

#ifdef HOLON_HAS_AVX2_KERNELS
#define HOLON_KERNEL(isa, name) ((isa) == ::holon::Isa::avx2 ? ::holon::avx2::name : ::holon::baseline::name)
#else
#define HOLON_KERNEL(isa, name) (static_cast<void>(isa), ::holon::baseline::name)
#endif

namespace holon {

enum class Isa : unsigned char { baseline, avx2 };

inline Isa best_isa() {
#ifdef HOLON_HAS_AVX2_KERNELS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return Isa::avx2;
#endif
  return Isa::baseline;
}

}  // namespace holon
