// Reads an untrusted .holc file.
#pragma once

#include <cstdint>
#include <span>

#include "holon.h"
#include "spec/format.hpp"
#include "vm/memory.hpp"
#include "vm/program.hpp"

namespace holon {

struct LoadedScene {
  const file::Scene* file;
  Program program;
  uint32_t stack_size;
};

// The numbers in one value of a parameter's type, or in one element if it is an array.
uint32_t component_count(file::Type type);

// Strings are arrays of bytes.
inline bool is_held_by_handle(const file::Parameter& parameter) {
  return parameter.is_array() || parameter.type() == file::Type::String;
}

}  // namespace holon

struct holon_program {
  explicit holon_program(const holon_allocator& lent)
      : allocator(lent), memory(lent.resize, lent.user), bytes(memory), scenes(memory) {}

  // Every table is sound afterwards, except that the source map's indices are checked as they are used.
  holon_status load(std::span<const uint8_t> file, holon_error* error);

  holon_allocator allocator;
  holon::Memory memory;
  holon::Buffer<uint8_t> bytes;
  holon::Buffer<holon::LoadedScene> scenes;
};
