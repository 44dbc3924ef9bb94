// Matches a call's arguments to the parameters of the first definition that fits them.
#pragma once

#include <optional>

#include "compiler/check/names.hpp"

namespace holon::compiler::checking {

// An argument is checked as late as can be, so that it knows what is expected of it.
struct Argument {
  std::optional<syntax::Name> name;
  Span span;
  const syntax::Expr* syntax = nullptr;  // Null if the checker made the argument up.
  typed::ExprPtr value;                  // Null until it is checked.

  typed::ExprPtr& check(const Scope& scope, const Type& expected = {});
};
using Arguments = std::vector<Argument>;

Arguments arguments_of(const syntax::Call& call);

// For a call that has failed.
void discard(const Arguments& arguments, const Scope& scope);

// "1 argument", "2 arguments"
std::string count_arguments(size_t count);

struct Match {
  Entity* callee;
  typed::Call call;
  Type shape;  // What an `@each` function works on: a number, a vector or a colour.
};

// Gives nothing after an error, which is one message for each mistake however many overloads there are.
std::optional<Match> match_call(const Meaning& callee, Arguments arguments, Span span, const Scope& scope);

}  // namespace holon::compiler::checking
