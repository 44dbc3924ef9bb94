// Functions as values, and the `let`s that take their type from each use.
#pragma once

#include "compiler/check/names.hpp"

namespace holon::compiler::checking {

// A parameter that has no type, and of which nothing is expected, is a float.
typed::ExprPtr check_lambda(const syntax::Lambda& lambda, Span span, const Scope& scope, const Type& expected);

// A lambda that calls the function, so that overloads, defaults and `int`s work as in any call.
typed::ExprPtr function_as_value(const Meaning& function, Span span, const Scope& scope, const Type& expected);

// Whether it is a lambda, `[]`, or the name of a function or of an open value.
bool is_open(const syntax::Expr& value, const Scope& scope);

// Null unless the binding of `name` to `value` in `scope` takes its type from each use.
std::unique_ptr<OpenValue> make_open(const syntax::Name& name, const syntax::Expr& value, const Scope& scope);

// Reads the value, after checking it for `expected` if that is new.
typed::ExprPtr instantiate(OpenValue& open, Span span, const Scope& scope, const Type& expected);

// Reports what would be wrong with any use, if there has been none.
void check_unused(const OpenValue& open, Checker& checker);
void check_unused(const Scope& scope);

}  // namespace holon::compiler::checking
