// Spots angles that were meant in degrees but lack the unit.
#pragma once

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

// Declared `angle`, or with a default such as `30deg`.
bool takes_angle(const syntax::Parameter& parameter);

// False only for arithmetic on plain numbers, and names for it. A false warning is worse than a missed one.
bool may_be_in_radians(const syntax::Expr& expr, const Scope& scope);

// `argument` has been checked, and is for `parameter` of `callee`.
void warn_of_degrees(const syntax::Expr& argument, const syntax::Parameter& parameter, const Entity& callee,
                     const Scope& scope);

}  // namespace holon::compiler::checking
