// From the checked program to instructions. Lowering always runs, so every choice that changes rounding is made here.
#pragma once

#include "compiler/check/typed.hpp"
#include "compiler/ir/ir.hpp"

namespace holon::compiler {

ir::Module lower(const typed::Program& program);

}  // namespace holon::compiler
