// Checks top-level definitions, each when it is first needed.
//
// A call needs only its callee's signature, and the body waits its turn. A body is checked on the spot when a type
// depends on it: a constant's, an inferred result, or the record that `children` hands over. Asking again for what is
// running or done does nothing, so a caller that still finds it running has met a cycle.
#pragma once

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

void check_signature(Entity& entity, Checker& checker);
void check_body(Entity& entity, Checker& checker);

typed::Definition* define_constant(const Entity& entity, typed::ExprPtr value, Checker& checker);

void note_use(const Entity& entity, Span span, const Scope& scope);

// For a use of a constant, or of a callee's defaults, from within the same.
void report_cycle(const Entity& entity, Span span, const Scope& scope);

}  // namespace holon::compiler::checking
