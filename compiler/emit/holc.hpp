// Writes the .holc file.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/emit/assembler.hpp"
#include "compiler/ir/ir.hpp"

namespace holon::compiler {

struct CompiledScene {
  const ir::Scene& scene;
  const ir::Unit& unit;
  Bytecode bytecode;
};

std::vector<uint8_t> write_holc(const ir::Module& module, std::span<const CompiledScene> scenes, bool has_source_map);

}  // namespace holon::compiler
