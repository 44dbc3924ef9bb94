// Hands out the registers of one function's window.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <queue>
#include <set>
#include <utility>
#include <vector>

#include "compiler/emit/lifetimes.hpp"

namespace holon::compiler {

class Registers {
 public:
  // The lowest free register that the running instance may write.
  uint32_t take(Moment last_use) {
    const auto free = free_.lower_bound(first_writable);
    return claim(free == free_.end() ? count_ : *free, last_use);
  }

  // One above all that are in use, for the index of a `poly`, whose instances copy the registers below it.
  uint32_t take_topmost(Moment last_use) {
    return claim(std::max(first_writable, used_.empty() ? 0 : *used_.rbegin() + 1), last_use);
  }

  // Frees those whose last use is no later than `now`.
  void expire(Moment now) {
    for (; !leases_.empty() && leases_.top().first <= now; leases_.pop()) {
      used_.erase(leases_.top().second);
      free_.insert(leases_.top().second);
    }
  }

  [[nodiscard]] uint32_t count() const { return count_; }

  uint32_t first_writable = 0;

 private:
  using Lease = std::pair<Moment, uint32_t>;

  uint32_t claim(uint32_t number, Moment last_use) {
    count_ = std::max(count_, number + 1);
    free_.erase(number);
    used_.insert(number);
    leases_.emplace(last_use, number);
    return number;
  }

  std::set<uint32_t> used_;
  std::set<uint32_t> free_;
  std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases_;
  uint32_t count_ = 0;
};

}  // namespace holon::compiler
