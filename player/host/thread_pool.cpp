#include "player/host/thread_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>

namespace holon::host {
namespace {

// Long enough to bridge the serial parts of a frame; 2% of a core at 60 frames a second.
constexpr std::chrono::microseconds spin_time{300};

}  // namespace

uint32_t available_cores() {
  uint32_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  return std::clamp(cores, 1U, max_threads);
}

ThreadPool::ThreadPool(uint32_t threads) : workers_(threads - 1) {
  for (uint32_t index = 1; index < threads; index++) {
    Worker& worker = workers_[index - 1];
    worker.thread = std::jthread([&worker, index] { worker.serve(index); });
  }
}

holon_parallel_for ThreadPool::parallel_for() {
  const auto run = [](void* pool, Task task, void* context, uint32_t count) {
    static_cast<ThreadPool*>(pool)->run(task, context, count);
  };
  return {.run = run, .user = this, .threads = static_cast<uint32_t>(workers_.size() + 1)};
}

void ThreadPool::run(Task task, void* context, uint32_t count) {
  if (count == 0) return;
  for (uint32_t index = 1; index < count; index++) {
    Worker& worker = workers_[index - 1];
    worker.task = task;
    worker.context = context;
    worker.become(State::offered);
  }
  task(context, 0);
  for (uint32_t index = 1; index < count; index++) {
    if (workers_[index - 1].take_offer(State::idle)) task(context, index);
  }
  for (uint32_t index = 1; index < count; index++) workers_[index - 1].wait_while(State::working);
}

void ThreadPool::Worker::serve(uint32_t index) {
  while (state != State::dismissed) {
    if (take_offer(State::working)) {
      task(context, index);
      become(State::idle);
    }
    wait_while(State::idle);
  }
}

void ThreadPool::Worker::become(State next) {
  state = next;
  state.notify_all();
}

// The worker and the caller both try this, and one of them succeeds.
bool ThreadPool::Worker::take_offer(State next) {
  State expected = State::offered;
  return state.compare_exchange_strong(expected, next);
}

void ThreadPool::Worker::wait_while(State current) const {
  const auto bedtime = std::chrono::steady_clock::now() + spin_time;
  // Yielding lets the awaited thread run when there are more threads than cores.
  while (state == current && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
  state.wait(current);
}

}  // namespace holon::host
