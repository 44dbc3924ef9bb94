// Turns the counts of a `poly` into batches of new instances.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "vm/fault.hpp"
#include "vm/wide/batch.hpp"

namespace holon::HOLON_ISA {

// How often each active lane runs a loop's body.
struct Counts {
  const Row* row = nullptr;  // Whole numbers, as bits.
  uint64_t total = 0;
  uint32_t least = max_count;
  uint32_t greatest = 0;

  uint32_t operator[](uint32_t lane) const { return std::bit_cast<uint32_t>((*row)[lane]); }
};

// `wanted` is finite in the active lanes.
inline Counts tally(const Batch& batch, const Row& wanted, Row& storage) {
  Counts counts{&storage};
  auto add = [&](uint32_t count, uint32_t lanes) {
    counts.total += uint64_t{count} * lanes;
    counts.least = std::min(counts.least, count);
    counts.greatest = std::max(counts.greatest, count);
    return std::bit_cast<float>(count);
  };
  if (wanted.is_shared()) {
    set_shared(storage, add(to_count(wanted[0]), batch.active.count()));
    return counts;
  }
  storage.spread = Row::varying;
  batch.active.lanes().each([&](uint32_t lane) { storage.lanes()[lane] = add(to_count(wanted[lane]), 1); });
  return counts;
}

// The instances of one new batch: for each, the lane of its parent (as bits) and its index.
struct Brood {
  static constexpr uint32_t row_count = 2;

  Row& parents;
  Row& indices;
  uint32_t size = 0;

  explicit Brood(Row* rows) : parents(rows[0]), indices(rows[1]) {}

  // Children of one parent find all that they inherit already shared.
  void set_parent(uint32_t parent) const { set_shared(parents, std::bit_cast<float>(parent)); }

  void add(uint32_t parent, uint32_t index) {
    parents.lanes()[size] = std::bit_cast<float>(parent);
    indices.lanes()[size] = static_cast<float>(index);
    ++size;
  }

  // After the last add. The spare lanes of the last block follow the last parent, so that they gather harmlessly.
  void seal() {
    parents.spread = Row::varying;
    indices.spread = Row::varying;
    for (uint32_t lane = size; lane % vector_width != 0; ++lane) parents.lanes()[lane] = parents.lanes()[size - 1];
  }

  // Gives each child its parent's value.
  void gather(Row& to, const Row& from) const {
    if (from.is_shared() || parents.is_shared()) return set_shared(to, from[std::bit_cast<uint32_t>(parents[0])]);
    to.spread = Row::varying;
    const float* const sources = parents.lanes();
    for (uint32_t lane = 0, end = size; lane < end; lane += vector_width) {
      store(to.lanes() + lane, pick_ascending(from.lanes(), sources + lane));
    }
  }

 private:
  HOLON_INLINE static Floats pick_ascending(const float* values, const float* lane_bits) {
    auto lane = [&](uint32_t i) { return load<uint32_t>(lane_bits + i); };
#if defined(__AVX2__)
    // Neighbours' parents are mostly neighbours too, and then one load reaches them all. It may start in front of the
    // lanes, where the shared value lies.
    const uint32_t last = lane(vector_width - 1);
    if (last - lane(0) < vector_width) {
      const Words places = load<Words>(lane_bits) + (vector_width - 1 - last);
      return _mm256_permutevar8x32_ps(load<Floats>(values + last - (vector_width - 1)), std::bit_cast<__m256i>(places));
    }
#endif
    Floats picked{};
    for (uint32_t i = 0; i < vector_width; ++i) picked[i] = values[lane(i)];
    return picked;
  }
};

// Gives `count` lanes the indices from `first` on.
inline void count_from(uint32_t first, uint32_t count, Row& indices) {
  if (count == 1) return set_shared(indices, static_cast<float>(first));
  indices.spread = Row::varying;
  Ints index = to_int(lane_numbers<Floats>()) + static_cast<int32_t>(first);
  for (uint32_t lane = 0; lane < count; lane += vector_width, index += vector_width) {
    store(indices.lanes() + lane, to_float(index));
  }
}

// The size of equal batches that hold `total` instances, so that none is left nearly empty.
inline uint32_t even_batch_size(uint64_t total) {
  const uint64_t batches = (total + batch_size - 1) / batch_size;
  const auto lanes = static_cast<uint32_t>((total + batches - 1) / batches);
  return (lanes + vector_width - 1) / vector_width * vector_width;
}

}  // namespace holon::HOLON_ISA
