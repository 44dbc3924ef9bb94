// Checks the statements that draw: paths, holons, modifiers, `children` and a scene's settings.
#pragma once

#include "compiler/check/scope.hpp"

namespace holon::compiler::checking {

decltype(typed::Statement::node) check_chain(const syntax::Chain& chain, const Scope& scope);

// Whether anything can be drawn here. If not, reports `what` as out of place.
bool require_drawing(std::string_view what, Span span, const Scope& scope);

}  // namespace holon::compiler::checking
