// The types of operators.
#pragma once

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

typed::ExprPtr check_unary(const syntax::Unary& unary, Span span, const Scope& scope);
typed::ExprPtr check_binary(const syntax::Binary& binary, Span span, const Scope& scope);

// Of a binary operator's token, or of the one within an assignment such as `+=`.
typed::Operator operator_of(syntax::TokenKind token);

// The type of the result. Reports operands that the operator written at `op` cannot take.
Type arithmetic_type(const Type& left, const Type& right, Span op, const Scope& scope);

}  // namespace holon::compiler::checking
