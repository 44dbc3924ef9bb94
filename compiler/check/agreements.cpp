#include "compiler/check/agreements.hpp"

#include "compiler/check/conversions.hpp"
#include "compiler/check/expressions.hpp"
#include "compiler/check/functions.hpp"
#include "compiler/check/names.hpp"

namespace holon::compiler::checking {

typed::ExprPtr Agreements::check(std::string_view name, const syntax::Expr& expr, std::string_view role,
                                 const Scope& scope) {
  Agreement& agreement = all_[{scope.owner.number, std::string(name)}];
  const bool is_firm = !needs_context(expr, scope) && !is_open(expr, scope) && undecided_array(expr, scope) == nullptr;
  typed::ExprPtr value = check_expression(expr, scope, agreement.type);
  if (value->type.is_error()) return value;

  const bool has_last_word = agreement.type.is_error() || (is_firm && !agreement.is_firm);
  const Type type = (agreement.type.is_error() ? std::nullopt : common_type(agreement.type, value->type))
                        .value_or(has_last_word ? value->type : agreement.type);
  if (agreement.is_relied_on && type != agreement.type) unsettled_ = scope.owner.number;
  agreement = {.type = type, .is_firm = agreement.is_firm || is_firm, .is_relied_on = true};
  return require(std::move(value), type, role, scope);
}

Type Agreements::type_of(const Entity& entity, std::string_view name) {
  Agreement& agreement = all_[{entity.number, std::string(name)}];
  agreement.is_relied_on = true;
  return agreement.type;
}

std::optional<size_t> Agreements::take_unsettled(bool has_errors) {
  if (!unsettled_ && !has_errors) {
    // What is still unknown only goes round a cycle, and never gets a value. Any type will do.
    for (auto& [key, agreement] : all_) {
      if (!agreement.type.is_error()) continue;
      agreement.type = {Type::Kind::number};
      unsettled_ = key.first;
    }
  }
  return std::exchange(unsettled_, std::nullopt);
}

}  // namespace holon::compiler::checking
