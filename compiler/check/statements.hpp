// Checks blocks, bindings, assignments, loops and jumps.
#pragma once

#include <span>

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

// Binds their names in `scope`. The caller ends with `check_unused`.
typed::Block check_statements(std::span<const syntax::Statement> statements, Scope& scope);

// In a scope of its own.
typed::Block check_block(const syntax::Block& block, const Scope& outer, Scope::Kind kind = Scope::Kind::block);

}  // namespace holon::compiler::checking
