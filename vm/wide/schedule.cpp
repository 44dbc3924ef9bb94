#include "vm/wide/schedule.hpp"

#include <algorithm>

#include "vm/wide/row.hpp"

namespace holon {
namespace {

// A batch's strokes are put in order when it ends, which is quickest while they are still in the cache.
constexpr float family_size = 8192;
// Dispatching a batch costs about as much as running 32 lanes. It should be a tenth of the whole at most.
constexpr float lanes_per_own_work = 320;
// Below this much fuel, waking other threads costs more than it gains.
constexpr float least_parallel_work = 100'000;
constexpr uint32_t jobs_per_thread = 16;

uint32_t divide_up(uint32_t a, uint32_t b) { return (a + b - 1) / b; }

// Instances with many descendants fill batches further down, so fewer of them need to start together.
uint32_t preferred_lanes(const PolyCost& cost) {
  if (cost.work == 0) return batch_size;
  const float lanes = std::max(family_size / (1 + cost.descendants), lanes_per_own_work * cost.own_work / cost.work);
  return static_cast<uint32_t>(std::clamp(lanes, 1.0F, float{batch_size}));
}

}  // namespace

Schedule plan(uint32_t count, const PolyCost& cost, uint32_t threads) {
  const uint32_t lanes = preferred_lanes(cost);
  const bool is_worth_sharing =
      cost.work == 0 ? count > batch_size : cost.work * static_cast<float>(count) >= least_parallel_work;
  // A few huge instances may be uneven. Run alone, each shares out its own `poly`s.
  const bool shares_deeper = lanes == 1 && count < 4 * threads && cost.descendants > 4 * family_size;
  if (threads == 1 || count == 1 || !is_worth_sharing || shares_deeper) return {lanes, count, false};

  const uint32_t batch_lanes = std::min(lanes, divide_up(count, threads));
  const uint32_t batches = divide_up(count, batch_lanes);
  return {batch_lanes, batch_lanes * divide_up(batches, threads * jobs_per_thread), true};
}

}  // namespace holon
