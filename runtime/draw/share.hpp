// Shares out jobs so that each tends to go to the same worker in every frame.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/draw/aligned_buffer.hpp"
#include "vm/threads.hpp"

namespace holon {

// As Threads::share, but each worker finishes a stretch of its own before it helps with the others'. Drawing rewrites
// megabytes each frame, and moving those between cores that share no cache costs as much as the drawing itself.
template <class Body>
void share_steadily(const Threads& threads, size_t jobs, Body body) {
  struct alignas(cache_line) Stretch {
    std::atomic<size_t> taken = 0;
  };
  std::array<Stretch, 32> stretches;
  const size_t workers = std::min<size_t>(threads.count, jobs);
  const size_t count = std::min(workers, stretches.size());
  threads.share(workers, [&](uint32_t worker, size_t /*turn*/) {
    for (size_t step = 0; step < count; ++step) {
      const size_t stretch = (worker + step) % count;
      const size_t first = jobs * stretch / count;
      const size_t end = jobs * (stretch + 1) / count;
      std::atomic<size_t>& taken = stretches[stretch].taken;
      for (size_t job = first + taken++; job < end; job = first + taken++) body(worker, job);
    }
  });
}

}  // namespace holon
