// From a unit to bytecode.
#pragma once

#include <cstdint>

#include "compiler/emit/assembler.hpp"
#include "compiler/ir/ir.hpp"

namespace holon::compiler {

// The first `host_globals` globals are those of the scene's parameters.
Bytecode emit(const ir::Unit& unit, uint32_t host_globals);

}  // namespace holon::compiler
