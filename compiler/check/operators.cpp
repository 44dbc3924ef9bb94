#include "compiler/check/operators.hpp"

#include <fmt/core.h>

#include "compiler/check/conversions.hpp"
#include "compiler/check/expressions.hpp"

namespace holon::compiler::checking {
namespace {

using Kind = Type::Kind;
using syntax::TokenKind;
using typed::ExprPtr;
using typed::Operator;

Type refuse(const Type& left, const Type& right, Span op, std::string_view hint, const Scope& scope) {
  scope.error(op, fmt::format("'{}' cannot take {} and {}", op.text(), describe(left), describe(right)), hint);
  return {};
}

// Each of these gives the type that the operands are converted to.

Type ordered_type(const Type& left, const Type& right, Span op, const Scope& scope) {
  const Type number{Kind::number};
  if (left.is_error() || right.is_error()) return {};
  return left == number && right == number ? number : refuse(left, right, op, "only numbers have an order", scope);
}

Type compared_type(const Type& left, const Type& right, Span op, const Scope& scope) {
  const std::optional<Type> type = common_type(left, right);
  if (!type) return refuse(left, right, op, "both sides must have one type", scope);
  if (type->is_error() || component_count(*type) > 0 || type->is(Kind::boolean) || type->is(Kind::string)) return *type;
  return refuse(left, right, op, "only numbers, bools, vectors, colours and strings can be compared", scope);
}

ExprPtr check_logic(const syntax::Binary& binary, Span span, const Scope& scope) {
  const Type boolean{Kind::boolean};
  const std::string_view role = binary.op == TokenKind::and_word ? "each side of 'and'" : "each side of 'or'";
  return make(span, boolean,
              typed::Binary{operator_of(binary.op), check_as(*binary.left, boolean, role, scope),
                            check_as(*binary.right, boolean, role, scope)});
}

}  // namespace

Operator operator_of(TokenKind token) {
  switch (token) {
    case TokenKind::plus:
    case TokenKind::plus_assign: return Operator::add;
    case TokenKind::minus:
    case TokenKind::minus_assign: return Operator::subtract;
    case TokenKind::star:
    case TokenKind::star_assign: return Operator::multiply;
    case TokenKind::slash:
    case TokenKind::slash_assign: return Operator::divide;
    case TokenKind::percent:
    case TokenKind::percent_assign: return Operator::modulo;
    case TokenKind::caret:
    case TokenKind::caret_assign: return Operator::power;
    case TokenKind::less: return Operator::less;
    case TokenKind::less_equal: return Operator::less_equal;
    case TokenKind::greater: return Operator::greater;
    case TokenKind::greater_equal: return Operator::greater_equal;
    case TokenKind::equal: return Operator::equal;
    case TokenKind::not_equal: return Operator::not_equal;
    case TokenKind::and_word: return Operator::logical_and;
    default: return Operator::logical_or;
  }
}

Type arithmetic_type(const Type& left, const Type& right, Span op, const Scope& scope) {
  if (std::optional<Type> type = componentwise_type(left, right)) return std::move(*type);
  std::string_view hint;
  if (left.is(Kind::array) || right.is(Kind::array)) hint = "build a new array with 'array(n, i => ...)'";
  if (left.is(Kind::path) || right.is(Kind::path)) hint = "a path is moved and scaled by modifiers";
  if (left.is(Kind::function) || right.is(Kind::function)) hint = "to call a function, add its arguments in ( )";
  if (left.is(Kind::boolean) || right.is(Kind::boolean)) hint = "write 'if condition { 1 } else { 0 }'";
  return refuse(left, right, op, hint, scope);
}

ExprPtr check_unary(const syntax::Unary& unary, Span span, const Scope& scope) {
  if (unary.op == TokenKind::not_word) {
    const Type boolean{Kind::boolean};
    return make(span, boolean,
                typed::Unary{Operator::logical_not, check_as(*unary.operand, boolean, "what follows 'not'", scope)});
  }
  ExprPtr operand = check_expression(*unary.operand, scope);
  const Type type = operand->type;
  if (type.is_error()) return operand;
  if (component_count(type) == 0) return fail(scope, span, fmt::format("'-' cannot take {}", describe(type)));
  auto* literal = std::get_if<typed::Literal>(&operand->node);
  if (literal == nullptr) return make(span, type, typed::Unary{Operator::negate, std::move(operand)});
  // A negative number is a literal too, for the rule on fractions.
  for (float& component : literal->components) component = -component;
  operand->span = span;
  return operand;
}

ExprPtr check_binary(const syntax::Binary& binary, Span span, const Scope& scope) {
  const Operator op = operator_of(binary.op);
  if (op >= Operator::logical_and) return check_logic(binary, span, scope);
  ExprPtr left = check_expression(*binary.left, scope);
  ExprPtr right = check_expression(*binary.right, scope);
  const bool is_arithmetic = op < Operator::less;
  const auto comparison_rule = op < Operator::equal ? ordered_type : compared_type;
  const Type type = (is_arithmetic ? arithmetic_type : comparison_rule)(left->type, right->type, binary.op_span, scope);
  return make(
      span, is_arithmetic ? type : Type{Kind::boolean},
      typed::Binary{op, convert_operand(std::move(left), type, scope), convert_operand(std::move(right), type, scope)});
}

}  // namespace holon::compiler::checking
