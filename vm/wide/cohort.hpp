// Where the lanes of a batch came from, which is all that a host needs to put their output in source order.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "vm/wide/row.hpp"

namespace holon {

// A lone instance whose ancestors are all alone has no cohort: its output is in order as it comes.
struct Cohort {
  static constexpr uint32_t no_ticket = UINT32_MAX;

  Cohort* parent = nullptr;
  uint32_t size = 0;
  // The lane of `parent` that spawned each lane, as bits, never decreasing.
  const Row* parent_lanes = nullptr;
  // For the host.
  uint32_t ticket = no_ticket;

  // Writes `offset` plus the parent's lane, for each lane.
  void list_parents(uint32_t offset, uint32_t* out) const {
    const uint32_t count = size;
    if (parent_lanes->is_shared()) {
      std::fill_n(out, count, offset + std::bit_cast<uint32_t>((*parent_lanes)[0]));
      return;
    }
    for (uint32_t lane = 0; lane < count; ++lane) {
      out[lane] = offset + std::bit_cast<uint32_t>(parent_lanes->lanes()[lane]);
    }
  }
};

}  // namespace holon
