// Types that several places decide together: a function's inferred result, and each value that `children` hands over.
//
// A later place can change a type that an earlier one has relied on. The whole program is then checked again with what
// has been learnt, so the order of the places does not matter and holons can hand values round a cycle.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

class Agreements {
 public:
  // The name under which a function's result is kept.
  static constexpr std::string_view result = "return";

  // Checks one of the places of the scope's definition, and gives it a say. `role` is for a misfit's message.
  typed::ExprPtr check(std::string_view name, const syntax::Expr& expr, std::string_view role, const Scope& scope);

  // An error while no place has told it.
  Type type_of(const Entity& entity, std::string_view name);

  // Ends a pass, and gives a definition whose type makes another necessary.
  std::optional<size_t> take_unsettled(bool has_errors);

 private:
  struct Agreement {
    Type type;
    bool is_firm = false;  // Not just the guess of a value such as `[]`, which takes its type from its use.
    bool is_relied_on = false;
  };

  // Entities are made anew in each pass, but keep their numbers.
  std::map<std::pair<size_t, std::string>, Agreement> all_;
  std::optional<size_t> unsettled_;
};

}  // namespace holon::compiler::checking
