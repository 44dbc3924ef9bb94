// The values that a host has given a scene's parameters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "holon.h"
#include "runtime/loader.hpp"
#include "vm/heap.hpp"

namespace holon {

class Parameters {
 public:
  Parameters(Memory& memory, const file::Scene& scene)
      : declared_(*scene.parameters()), given_(memory), values_(memory) {}

  [[nodiscard]] size_t count() const { return declared_.size(); }
  [[nodiscard]] holon_parameter describe(size_t index) const;

  // A failure keeps the old value.
  holon_status set(size_t index, std::span<const float> values, holon_error* error);
  holon_status set(size_t index, std::string_view text, holon_error* error);

  // Fails if a parameter has neither a default nor a value.
  holon_status require_values(holon_error* error) const;

  // Puts the given values where init expects them. False if there is no room.
  [[nodiscard]] bool install(float* globals, Heap& heap) const;

 private:
  // Their values lie end to end, in this order.
  struct Given {
    uint32_t parameter;
    size_t size;
  };

  template <class Values>
  holon_status keep(size_t index, const Values& values, holon_error* error);

  const flatbuffers::Vector<flatbuffers::Offset<file::Parameter>>& declared_;
  Buffer<Given> given_;
  Buffer<float> values_;
};

}  // namespace holon
