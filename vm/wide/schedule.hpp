// How a lone instance cuts a `poly` into batches and shares them among threads. No choice here shows in the output.
#pragma once

#include <cstdint>

namespace holon {

// What one instance of a `poly` cost when it last ran. All zeros if it has not run.
struct PolyCost {
  float work = 0;
  float own_work = 0;  // Outside the `poly`s within it.
  float descendants = 0;
};

struct Schedule {
  uint32_t batch_lanes;
  uint32_t job_lanes;  // A whole number of batches.
  bool is_parallel;
};

Schedule plan(uint32_t count, const PolyCost& cost, uint32_t threads);

}  // namespace holon
