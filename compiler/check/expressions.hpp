// Gives expressions their types.
#pragma once

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

// `expected` only helps what cannot tell its own type, such as a lambda or `[]`. The caller sees to it that the result
// fits. The error type stands for no expectation, also as a function's result.
typed::ExprPtr check_expression(const syntax::Expr& expr, const Scope& scope, const Type& expected = {});

// Checks, and requires the type. `role` says what the value is for, as in "a condition".
typed::ExprPtr check_as(const syntax::Expr& expr, const Type& type, std::string_view role, const Scope& scope);

// The same for a type that the program spells out, which may hold an `int`.
typed::ExprPtr check_as(const syntax::Expr& expr, const syntax::TypeName& type, std::string_view role,
                        const Scope& scope);

// Reports only what would be wrong in any context.
void check_and_discard(const syntax::Expr& expr, const Scope& scope);

// Whether its type depends on what is expected of it.
bool needs_context(const syntax::Expr& expr, const Scope& scope);

// The place of a component or field in a value of this type. Gives nothing after an error.
std::optional<uint32_t> find_field(const Type& type, const syntax::Name& name, const Scope& scope);

// The type of an array's elements. Reports any other value.
Type element_type(const typed::Expr& array, std::string_view role, const Scope& scope);

}  // namespace holon::compiler::checking
