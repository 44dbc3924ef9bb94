// The procs that change inherited registers, and what drawing makes of the style among them.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "vm/maths.hpp"
#include "vm/program.hpp"

namespace holon::HOLON_ISA {

// What a scene starts with.
constexpr Inherited first_inherited(float time) {
  Inherited registers{};
  for (const uint32_t one : {inherited::x_axis, inherited::y_axis + 1, inherited::z_axis + 2, inherited::color,
                             inherited::color + 1, inherited::color + 2, inherited::color + 3, inherited::opacity,
                             inherited::open_trim + 1, inherited::closed_trim + 1}) {
    registers[one] = 1;
  }
  registers[inherited::width] = 3;
  registers[inherited::time] = time;
  return registers;
}

// An inner trim cuts the path, and the outer ones then cut what is left, which is open unless it is a whole closed
// path.
template <class T>
HOLON_INLINE std::array<T, 4> narrow_windows(T open_start, T open_end, T closed_start, T closed_end, T start, T end) {
  const T from = clamp(start, 0, 1);
  const T open_size = max(T{}, clamp(end, 0, 1) - from);
  const T around = start - floor(start);
  const T size = max(T{}, end - start);
  // Rounding must not open the path of trim(t, t + 1).
  const auto is_whole = size >= 1 - clamp(abs(end) * 0x1p-22F, 0x1p-22F, 0x1p-10F);
  return {from + open_start * open_size, from + open_end * open_size,
          is_whole ? closed_start : around + open_start * size, is_whole ? closed_end : around + open_end * size};
}

// `registers.update(slots, function, operands...)` sets the inherited registers in `slots` to function(their values...,
// operands...), and `registers[slot]` is one as an operand. Each walker has its own.
template <class Registers, class Value>
HOLON_INLINE void modify(Registers& registers, ProcCall call, Value first, Value second) {
  using Slot = std::array<uint32_t, 1>;
  const uint32_t axis = 3 * call.n;
  if (call.proc == Proc::trim) {
    constexpr std::array windows = {inherited::open_trim, inherited::open_trim + 1, inherited::closed_trim,
                                    inherited::closed_trim + 1};
    return registers.update(windows, [](auto... values) { return narrow_windows(values...); }, first, second);
  }
  for (uint32_t component = 0; component < 3; ++component) {
    if (call.proc == Proc::move) {
      auto move = [](auto origin, auto along, auto distance) { return std::array{origin + along * distance}; };
      registers.update(Slot{inherited::origin + component}, move, registers[axis + component], first);
    } else if (call.proc == Proc::turn) {
      auto turn = [](auto a, auto b, auto cosine, auto sine) {
        return std::array{a * cosine + b * sine, b * cosine - a * sine};
      };
      registers.update(std::array{(axis + 3) % 9 + component, (axis + 6) % 9 + component}, turn, first, second);
    } else {
      registers.update(
          Slot{axis + component}, [](auto along, auto factor) { return std::array{along * factor}; }, first);
    }
  }
}

// The narrow walker's Registers.
struct ScalarRegisters {
  float* values;

  float operator[](uint32_t slot) const { return values[slot]; }

  template <size_t count, class Function, class... Operands>
  HOLON_INLINE void update(std::array<uint32_t, count> slots, Function function, Operands... operands) const {
    [&]<size_t... i>(std::index_sequence<i...>) {
      const std::array results = function(values[slots[i]]..., operands...);
      ((values[slots[i]] = results[i]), ...);
    }(std::make_index_sequence<count>());
  }
};

// The fields of a holon_style.
template <class T>
struct StyleFields {
  static constexpr uint32_t count = 6;

  T fields[count];
  T poison;  // NaN if any register is not finite, and otherwise 0.

  // `read` gives an inherited register.
  template <class Read>
  HOLON_INLINE explicit StyleFields(Read read) : poison(read(inherited::opacity) * 0) {
    for (uint32_t i = 0; i < count; ++i) {
      const T value = read(i < 4 ? inherited::color + i : inherited::width + i - 4);
      poison += value * 0;
      // Adding 0 turns -0 into 0.
      fields[i] = clamp(i == 3 ? value * read(inherited::opacity) : value, 0, i < 4 ? 1 : infinity) + 0.0F;
    }
  }
};

}  // namespace holon::HOLON_ISA
