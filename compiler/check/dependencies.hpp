// What shows only in the whole graph of definitions and their uses.
#pragma once

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

// Reports a constant that needs itself by way of a function, and a chain of uses too deep for later passes to follow.
void check_dependencies(Checker& checker);

}  // namespace holon::compiler::checking
