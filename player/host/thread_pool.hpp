// The threads that a host lends to the runtime.
#pragma once

#include <holon.h>

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace holon::host {

constexpr uint32_t max_threads = 256;

// The number of cores that this process may run on.
uint32_t available_cores();

// A frame can take less time than waking a thread does, so workers stay awake for a moment after each task, and the
// caller does whatever a sleeping worker has not begun. One thread at a time may use a pool.
class ThreadPool {
 public:
  // `threads` counts the caller, and is at least 1.
  explicit ThreadPool(uint32_t threads);

  // Valid as long as the pool.
  holon_parallel_for parallel_for();

 private:
  using Task = void (*)(void* context, uint32_t index);

  // 32 bits wide, so that the kernel can wait on it directly.
  enum class State : uint32_t { idle, offered, working, dismissed };

  static constexpr size_t cache_line = 64;

  // Always gets the same index, which keeps that index's data in one core's cache.
  struct alignas(cache_line) Worker {
    std::atomic<State> state = State::idle;
    Task task = nullptr;
    void* context = nullptr;
    std::jthread thread;

    ~Worker() { become(State::dismissed); }
    void serve(uint32_t index);
    void become(State next);
    bool take_offer(State next);
    void wait_while(State current) const;
  };

  void run(Task task, void* context, uint32_t count);

  std::vector<Worker> workers_;  // For the indices from 1.
};

}  // namespace holon::host
