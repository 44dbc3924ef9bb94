// Calls that give a value: of a `fn`, of a built-in function, or of a function value.
#pragma once

#include "compiler/check/overloads.hpp"

namespace holon::compiler::checking {

typed::ExprPtr check_call(const syntax::Call& call, Span span, const Scope& scope, const Type& expected);

// `function` is a `fn` or a built-in function.
typed::ExprPtr call_function(const Meaning& function, Arguments arguments, Span span, const Scope& scope,
                             const Type& expected = {});

}  // namespace holon::compiler::checking
