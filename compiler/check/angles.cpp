#include "compiler/check/angles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compiler/check/names.hpp"

namespace holon::compiler::checking {
namespace {

using syntax::TokenKind;

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
// A smaller factor, as in `8 * time`, is as likely a speed in radians.
constexpr float least_factor_in_degrees = 10;
// Waves take large arguments all the time, so only a constant such as `sin(30)` or `cos(45)` is suspect.
constexpr float step_of_common_angles = 15;

bool is_common_angle(float degrees) { return std::fmod(degrees, step_of_common_angles) == 0; }

// Degrees are written whole or in halves, unlike 0.1, 3.14159 or 12.566.
bool may_be_radians(float number) { return std::fmod(number, number < full_turn ? 1.0F : 0.5F) != 0; }

// What the numbers in a product come to.
struct Product {
  float factor = 1;
  bool is_constant = false;
  const syntax::Expr* largest = nullptr;
  float largest_value = 0;
};

Product product_of(const syntax::Expr& expr) {
  if (const auto* number = expr.as<syntax::Number>()) return {number->value, true, &expr, number->value};
  if (const auto* unary = expr.as<syntax::Unary>()) return product_of(*unary->operand);
  const auto* binary = expr.as<syntax::Binary>();
  if (binary == nullptr || (binary->op != TokenKind::star && binary->op != TokenKind::slash)) return {};
  const Product left = product_of(*binary->left);
  const Product right = product_of(*binary->right);
  const bool divides = binary->op == TokenKind::slash;
  Product product = divides || left.largest_value >= right.largest_value ? left : right;
  product.factor = divides ? left.factor / std::max(right.factor, 1.0F) : left.factor * right.factor;
  // Names divide a whole angle, as in `360 * i / n`, but also a speed, as in `20 * time / radius`.
  if (divides && !right.is_constant && !is_common_angle(product.factor)) product.factor = 1;
  product.is_constant = left.is_constant && right.is_constant;
  return product;
}

bool looks_like_degrees(const Product& product, bool is_wave) {
  if (product.factor <= full_turn || product.largest == nullptr) return false;
  if (is_wave) return product.is_constant && is_common_angle(product.factor);
  return product.is_constant || product.factor >= least_factor_in_degrees;
}

void warn_of_terms(const syntax::Expr& expr, bool is_wave, const Scope& scope) {
  const auto* sum = expr.as<syntax::Binary>();
  if (sum != nullptr && (sum->op == TokenKind::plus || sum->op == TokenKind::minus) && !is_wave) {
    warn_of_terms(*sum->left, is_wave, scope);
    warn_of_terms(*sum->right, is_wave, scope);
    return;
  }
  const Product product = product_of(expr);
  if (!looks_like_degrees(product, is_wave) || may_be_in_radians(expr, scope)) return;
  scope.checker.diagnostics.warning(product.largest->span, "this angle has no unit, so it is in radians",
                                    fmt::format("did you mean '{}deg'?", product.largest_value));
}

// The number that a `let` holds, if `expr` names such a one. Otherwise `expr` itself.
const syntax::Expr& see_through_name(const syntax::Expr& expr, const Scope& scope) {
  const Meaning meaning = look_up(expr, scope, Want::value);
  const syntax::Expr* value = meaning.variable != nullptr ? meaning.variable->value : nullptr;
  if (meaning.kind == Meaning::Kind::constant) value = meaning.entity().syntax->value.get();
  return value != nullptr && product_of(*value).is_constant ? *value : expr;
}

}  // namespace

bool takes_angle(const syntax::Parameter& parameter) {
  if (parameter.type && parameter.type->span.text() == "angle") return true;
  const syntax::Expr* value = parameter.default_value.get();
  if (value != nullptr && value->as<syntax::Unary>() != nullptr) value = value->as<syntax::Unary>()->operand.get();
  return value != nullptr && value->as<syntax::Number>() != nullptr && value->as<syntax::Number>()->is_angle;
}

bool may_be_in_radians(const syntax::Expr& expr, const Scope& scope) {
  if (const auto* number = expr.as<syntax::Number>()) return number->is_angle || may_be_radians(number->value);
  if (const auto* unary = expr.as<syntax::Unary>()) return may_be_in_radians(*unary->operand, scope);
  if (const auto* binary = expr.as<syntax::Binary>()) {
    return may_be_in_radians(*binary->left, scope) || may_be_in_radians(*binary->right, scope);
  }
  const Meaning meaning = look_up(expr, scope, Want::value);
  if (meaning.kind == Meaning::Kind::variable) return meaning.variable->is_angle;
  if (meaning.kind == Meaning::Kind::constant) return meaning.entity().is_angle;
  return meaning.kind == Meaning::Kind::expression;
}

void warn_of_degrees(const syntax::Expr& argument, const syntax::Parameter& parameter, const Entity& callee,
                     const Scope& scope) {
  if (!takes_angle(parameter)) return;
  const bool is_wave = callee.has("each");
  warn_of_terms(is_wave ? argument : see_through_name(argument, scope), is_wave, scope);
}

}  // namespace holon::compiler::checking
