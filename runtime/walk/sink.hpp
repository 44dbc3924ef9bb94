// Where a Tracer puts what it makes.
#pragma once

#include <cstdint>

#include "runtime/walk/walk.hpp"

namespace holon {

struct Sink {
  const holon_view& view;
  Workspace& workspace;
  Meter& meter;

  [[nodiscard]] holon_vec3* make_points(uint64_t count) const { return workspace.log.geometry.make<holon_vec3>(count); }
  [[nodiscard]] holon_style* make_styles(uint32_t count) const {
    return workspace.log.geometry.make<holon_style>(count);
  }
  [[nodiscard]] float* scratch(uint32_t count) const {
    return workspace.scratch.resize(size_t{count} + 1) ? workspace.scratch.data() : nullptr;
  }
  void spend(uint64_t work) const { meter.spend(work); }
};

}  // namespace holon
