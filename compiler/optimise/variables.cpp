// What is known about variables, so that reading one can give the value that it was given.
#include <algorithm>
#include <map>

#include "compiler/optimise/builder.hpp"

namespace holon::compiler {

using ir::Kind;
using ir::Value;

void Builder::know(ir::Id variable, std::optional<Value> value) {
  if (is_optimising_) undo_.emplace_back(variable, std::exchange(facts_[variable].current, value));
}

void Builder::undo(size_t size) {
  for (; undo_.size() > size; undo_.pop_back()) facts_[undo_.back().first].current = undo_.back().second;
}

ir::Id Builder::declare(Value value) {
  const ir::Id variable = fresh();
  add({Kind::declare, variable, {value}});
  know(variable, value);
  return variable;
}

void Builder::assign(ir::Id variable, Value value) {
  if (speculations_.empty()) {
    add({Kind::assign, variable, {value}});
  } else {
    speculations_.back().assigned.emplace_back(variable, value);
  }
  know(variable, value);
}

Value Builder::get(ir::Id variable) {
  if (const std::optional<Value> value = facts_[variable].current) return *value;
  const Value value = add({Kind::get, variable}, 1)[0];
  know(variable, value);
  return value;
}

void Builder::forget(ir::Id variable) { know(variable, std::nullopt); }

void Builder::forget_assigned(const ir::Instruction& instruction) {
  ir::for_each_within(instruction, [this](const ir::Instruction& inner) {
    if (inner.kind == Kind::assign) forget(inner.subject);
  });
}

void Builder::begin_speculation() { speculations_.push_back({undo_.size(), {}}); }

Builder::Knowledge Builder::end_speculation() {
  Knowledge knowledge = std::move(speculations_.back().assigned);
  undo(speculations_.back().undo_size);
  speculations_.pop_back();
  return knowledge;
}

void Builder::select(Value condition, const Knowledge& then_side, const Knowledge& else_side) {
  std::map<ir::Id, std::pair<std::optional<Value>, std::optional<Value>>> sides;
  for (const auto& [variable, value] : then_side) sides[variable].first = value;
  for (const auto& [variable, value] : else_side) sides[variable].second = value;
  for (const auto& [variable, values] : sides) {
    const Value if_true = values.first ? *values.first : get(variable);
    const Value if_false = values.second ? *values.second : get(variable);
    assign(variable, op(Op::select, {condition, if_true, if_false}));
  }
}

}  // namespace holon::compiler
