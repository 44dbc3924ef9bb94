// A Buffer that starts on a cache line, so that vectors stored in it seldom straddle two.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/memory.hpp"
#include "vm/threads.hpp"

namespace holon {

template <class T>
class AlignedBuffer {
 public:
  explicit AlignedBuffer(Memory& memory) : bytes_(memory) {}

  // Growing loses the contents.
  [[nodiscard]] bool resize(size_t count) {
    return count <= (SIZE_MAX - cache_line) / sizeof(T) && bytes_.resize(count * sizeof(T) + cache_line);
  }

  [[nodiscard]] T* data() const {
    const size_t padding = -reinterpret_cast<uintptr_t>(bytes_.data()) % cache_line;
    return reinterpret_cast<T*>(bytes_.data() + padding);
  }

 private:
  Buffer<std::byte> bytes_;
};

}  // namespace holon
