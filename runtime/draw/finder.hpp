// Finds the capsules that reach into a band. Comparing their rows a vector at a time is cheaper than sorting them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/draw/band.hpp"
#include "vm/simd.hpp"

namespace holon::HOLON_ISA {

class Finder {
 public:
  Finder(const Capsules& capsules, size_t count, int32_t first_row)
      : capsules_(capsules), count_(count), first_row_(first_row) {}

  // The numbers of the next few, in order, whose shapes are by then on their way to the cache. Empty at the end.
  std::span<const uint32_t> next() {
    size_t size = 0;
    for (; first_ < count_ && size + capsule_group <= found_.size(); first_ += capsule_group) {
      for (uint32_t met = meet_group(); met != 0; met &= met - 1) {
        const size_t index = first_ + __builtin_ctz(met);
        __builtin_prefetch(&capsules_.shapes[index]);
        found_[size++] = static_cast<uint32_t>(index);
      }
    }
    return {found_.data(), size};
  }

  [[nodiscard]] Rows rows_of(size_t index) const {
    return {max(capsules_.top_rows[index] - first_row_, 0),
            min(capsules_.bottom_rows[index] - first_row_, band_rows - 1)};
  }

 private:
  [[nodiscard]] uint32_t meet_group() const {
    uint32_t missed = 0;
    for (uint32_t lane = 0; lane < capsule_group; lane += vector_width) {
      const auto top = load<Ints>(capsules_.top_rows + first_ + lane);
      const auto bottom = load<Ints>(capsules_.bottom_rows + first_ + lane);
      missed |= lane_bits((top > first_row_ + band_rows - 1) | (bottom < first_row_)) << lane;
    }
    return ~missed;
  }

  Capsules capsules_;
  size_t count_;
  int32_t first_row_;
  size_t first_ = 0;
  std::array<uint32_t, 128> found_;
};

}  // namespace holon::HOLON_ISA
