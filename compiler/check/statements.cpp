#include "compiler/check/statements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/check/agreements.hpp"
#include "compiler/check/angles.hpp"
#include "compiler/check/conversions.hpp"
#include "compiler/check/drawing.hpp"
#include "compiler/check/expressions.hpp"
#include "compiler/check/functions.hpp"
#include "compiler/check/operators.hpp"

namespace holon::compiler::checking {
namespace {

using syntax::TokenKind;
using typed::ExprPtr;
using Node = decltype(typed::Statement::node);

// What a scope is called, if it runs apart from the code around it: it can neither assign its vars nor jump there.
std::string_view enclosure_of(const Scope& scope) {
  switch (scope.kind) {
    case Scope::Kind::poly: return "a 'poly' body";
    case Scope::Kind::handed: return "a block that is handed to a holon";
    case Scope::Kind::lambda: return "a lambda";
    default: return {};
  }
}

typed::Let check_let(const syntax::Let& let, Scope& scope) {
  std::unique_ptr<OpenValue> open = let.is_var || let.type ? nullptr : make_open(let.name, *let.value, scope);
  if (open) {
    typed::Let result{open->bindings};
    Variable& variable = scope.bind(let.name, nullptr);
    if (!variable.open) variable.open = std::move(open);
    return result;
  }
  ExprPtr value = let.type ? check_as(*let.value, *let.type, "the value", scope) : check_expression(*let.value, scope);
  if (let.is_var && let.type && mentions_int(*let.type)) {
    scope.error(let.type->span, "a 'var' cannot be an int", "write 'float', which holds whole numbers too");
  }
  const bool is_angle = let.is_var || may_be_in_radians(*let.value, scope);
  typed::Local* local = scope.make_local(let.name.text, value->type, let.is_var);
  Variable& variable = scope.bind(let.name, local);
  variable.is_angle = is_angle;
  if (!let.is_var) variable.value = let.value.get();
  if (!let.type && syntax::is_empty_array(*let.value)) variable.undecided = {local, value.get()};
  typed::Let result{std::make_shared<std::vector<typed::Binding>>()};
  result.bindings->push_back({local, std::move(value)});
  return result;
}

// Null after an error.
const typed::Local* find_var(const syntax::Expr& target, const Scope& scope) {
  const Meaning meaning = look_up(target, scope, Want::value);
  const std::string_view name = meaning.name.text;
  if (meaning.variable != nullptr) meaning.variable->decide({});
  if (meaning.kind == Meaning::Kind::expression) {
    scope.error(target.span, "only a 'var', or an element or component of one, can be assigned");
  } else if (meaning.kind == Meaning::Kind::unknown) {
    report_unknown(meaning, scope);
  } else if (meaning.variable == nullptr || meaning.variable->local == nullptr || !meaning.variable->local->is_var) {
    const bool is_let = meaning.home != nullptr &&
                        (meaning.home->kind == Scope::Kind::body || meaning.home->kind == Scope::Kind::block);
    if (meaning.kind == Meaning::Kind::invalid) return nullptr;
    scope.error(target.span, fmt::format("'{}' is not a 'var', so it cannot be assigned", name),
                is_let ? "declare it with 'var'" : fmt::format("make a copy first: 'var {0} = {0}'", name));
  } else {
    const Scope* inner = &scope;
    while (inner != meaning.home && enclosure_of(*inner).empty()) inner = inner->parent;
    if (inner == meaning.home) return meaning.variable->local;
    scope.error(target.span, fmt::format("{} cannot assign the outer var '{}'", enclosure_of(*inner), name),
                inner->kind == Scope::Kind::poly ? "its instances are independent; 'repeat' runs in order" : "");
  }
  return nullptr;
}

// Fills in the place of `assign`, and returns its type.
Type check_target(const syntax::Expr& target, typed::Assign& assign, const Scope& scope) {
  if (const auto* index = target.as<syntax::Index>()) {
    const typed::Expr array{.span = index->array->span, .type = check_target(*index->array, assign, scope)};
    assign.indices.push_back(require_whole(check_expression(*index->index, scope), "an index", scope));
    return element_type(array, "what is indexed", scope);
  }
  const auto* field = target.as<syntax::Field>();
  if (field == nullptr || look_up(target, scope, Want::value).kind != Meaning::Kind::expression) {
    assign.var = find_var(target, scope);
    return assign.var != nullptr ? assign.var->type : Type{};
  }
  const Type whole = check_target(*field->value, assign, scope);
  if (whole.is(Type::Kind::record)) {
    scope.error(field->name.span, "the fields that 'children' hands over cannot be assigned");
    return {};
  }
  assign.component = find_field(whole, field->name, scope);
  return assign.component ? Type{Type::Kind::number} : Type{};
}

typed::Assign check_assign(const syntax::Assign& assign, const Scope& scope) {
  constexpr std::string_view role = "what is assigned here";
  const bool is_plain = assign.op == TokenKind::assign;
  const Variable* undecided = undecided_array(*assign.target, scope);
  ExprPtr value = undecided != nullptr || !is_plain ? check_expression(*assign.value, scope) : nullptr;
  if (undecided != nullptr) undecided->decide(value->type);

  typed::Assign result{};
  const Type type = check_target(*assign.target, result, scope);
  if (is_plain) {
    result.value = value ? require(std::move(value), type, role, scope) : check_as(*assign.value, type, role, scope);
    return result;
  }
  result.op = operator_of(assign.op);
  const Type outcome = arithmetic_type(type, value->type, assign.op_span, scope);
  if (!fits(outcome, type)) report_misfit(*value, type, role, scope);
  result.value = convert_operand(std::move(value), outcome, scope);
  return result;
}

typed::While check_while(const syntax::Loop& loop, const Scope& scope) {
  return {check_as(*loop.subject, Type{Type::Kind::boolean}, "a condition", scope),
          check_block(loop.body, scope.nested(Scope::Kind::loop))};
}

const typed::Local* bind_name(const syntax::Loop& loop, Type type, Scope& inner) {
  return loop.name ? inner.bind_new(*loop.name, std::move(type)) : nullptr;
}

typed::For check_for(const syntax::Loop& loop, const Scope& scope) {
  ExprPtr array = check_expression(*loop.subject, scope);
  if (array->type.is(Type::Kind::number)) {
    array = fail(scope, array->span, "what 'for' walks must be an array, not a float",
                 "to count from 0, write 'repeat n as i'");
  }
  Scope inner = scope.nested(Scope::Kind::loop);
  const typed::Local* element = bind_name(loop, element_type(*array, "what 'for' walks", scope), inner);
  if (loop.name) inner.variables.at(loop.name->text).is_angle = true;
  return {element, std::move(array), check_block(loop.body, inner)};
}

typed::Repeat check_repeat(const syntax::Loop& loop, Span span, const Scope& scope) {
  const bool is_poly = loop.word == TokenKind::poly_word;
  if (is_poly) require_drawing("'poly'", {span.source, span.begin, loop.subject->span.end}, scope);
  Scope inner = scope.nested(is_poly ? Scope::Kind::poly : Scope::Kind::loop);
  return {is_poly, require_whole(check_expression(*loop.subject, scope), "a count", scope),
          bind_name(loop, {Type::Kind::number}, inner), check_block(loop.body, inner)};
}

// Whether nothing is in the way of the jump. Reports what is.
bool can_jump(const syntax::Jump& jump, Span span, const Scope& scope) {
  const std::string_view word = span.text().substr(0, span.text().find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  const bool is_return = jump.word == TokenKind::return_word;
  for (const Scope* inner = &scope; inner != nullptr; inner = inner->parent) {
    if (inner->kind == Scope::Kind::loop && !is_return) return true;
    const bool is_value = inner->kind == Scope::Kind::value;
    if (!is_value && enclosure_of(*inner).empty()) continue;
    scope.error(
        span, fmt::format("'{}' cannot leave {}", word, is_value ? "a block that gives a value" : enclosure_of(*inner)),
        is_value ? "its last line is its value" : "put the rest of it under an 'if'");
    return false;
  }
  if (!is_return) scope.error(span, fmt::format("'{}' stands outside any loop", word));
  return is_return;
}

// Each `return` of a function that declares no type has a say in it.
ExprPtr infer_result(const syntax::Expr& expr, const Scope& scope) {
  Agreements& agreements = scope.checker.agreements;
  ExprPtr value = agreements.check(Agreements::result, expr, "to match the other results, this", scope);
  scope.owner.checked->result = agreements.type_of(scope.owner, Agreements::result);
  scope.owner.returns_value = true;
  return value;
}

typed::Return check_return(const syntax::Jump& jump, Span span, const Scope& scope) {
  const syntax::Definition& owner = *scope.owner.syntax;
  const bool is_function = owner.kind == syntax::Definition::Kind::function;
  if (is_function && !jump.value) {
    scope.error(span, "a function's 'return' needs a value", "the value starts on the same line");
  } else if (!is_function && jump.value) {
    scope.error(jump.value->span, "a holon returns no value", "to draw a path, write it as a statement");
  } else if (jump.value) {
    return {owner.type ? check_as(*jump.value, *owner.type, "the result", scope) : infer_result(*jump.value, scope)};
  }
  return {};
}

Node check_control(const syntax::Expr& expr, const Scope& scope);

typed::Block check_branch(const syntax::Expr* branch, const Scope& scope) {
  if (branch == nullptr) return {};
  if (const auto* block = branch->as<syntax::Block>()) return check_block(*block, scope);
  typed::Block chained;
  const Level level(scope, branch->span);
  if (!level.is_too_deep()) chained.push_back({branch->span, check_control(*branch, scope)});
  return chained;
}

// An `if` or a block that stands as a statement.
Node check_control(const syntax::Expr& expr, const Scope& scope) {
  const auto* choice = expr.as<syntax::If>();
  if (choice == nullptr) return typed::Group{check_branch(&expr, scope)};
  return typed::If{check_as(*choice->condition, Type{Type::Kind::boolean}, "a condition", scope),
                   check_branch(choice->then_branch.get(), scope), check_branch(choice->else_branch.get(), scope)};
}

struct Visitor {
  Span span;
  Scope& scope;

  Node operator()(const syntax::Invalid& /*node*/) const { return typed::Group{}; }
  Node operator()(const syntax::Let& node) const { return check_let(node, scope); }
  Node operator()(const syntax::Assign& node) const { return check_assign(node, scope); }

  Node operator()(const syntax::Loop& node) const {
    if (node.word == TokenKind::while_word) return check_while(node, scope);
    if (node.word == TokenKind::for_word) return check_for(node, scope);
    return check_repeat(node, span, scope);
  }

  Node operator()(const syntax::Jump& node) const {
    if (!can_jump(node, span, scope)) return typed::Group{};
    if (node.word == TokenKind::break_word) return typed::Break{};
    if (node.word == TokenKind::continue_word) return typed::Continue{};
    return check_return(node, span, scope);
  }

  Node operator()(const syntax::Chain& node) const {
    const bool is_control = node.head->as<syntax::If>() != nullptr || node.head->as<syntax::Block>() != nullptr;
    return is_control ? check_control(*node.head, scope) : check_chain(node, scope);
  }
};

}  // namespace

typed::Block check_statements(std::span<const syntax::Statement> statements, Scope& scope) {
  typed::Block block;
  block.reserve(statements.size());
  for (const syntax::Statement& statement : statements) {
    const Level level(scope, statement.span);
    if (!level.is_too_deep()) {
      block.push_back({statement.span, std::visit(Visitor{statement.span, scope}, statement.node)});
    }
  }
  return block;
}

typed::Block check_block(const syntax::Block& block, const Scope& outer, Scope::Kind kind) {
  Scope scope = outer.nested(kind);
  typed::Block result = check_statements(block.statements, scope);
  check_unused(scope);
  return result;
}

}  // namespace holon::compiler::checking
