// Threads lent by the host.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace holon {

struct Threads {
  void (*run)(void* user, void (*task)(void* context, uint32_t index), void* context, uint32_t count) = nullptr;
  void* user = nullptr;
  uint32_t count = 1;

  // Calls body(worker, job) for each job below `jobs`. Workers are numbered below `count`, and each takes the next job
  // when it is free, which evens out uneven jobs.
  template <class Body>
  void share(size_t jobs, Body body) const {
    std::atomic<size_t> next = 0;
    auto work = [&](uint32_t worker) {
      for (size_t job = next++; job < jobs; job = next++) body(worker, job);
    };
    const uint32_t workers = jobs < count ? static_cast<uint32_t>(jobs) : count;
    if (workers <= 1) return work(0);
    run(user, [](void* context, uint32_t worker) { (*static_cast<decltype(work)*>(context))(worker); }, &work, workers);
  }
};

}  // namespace holon
