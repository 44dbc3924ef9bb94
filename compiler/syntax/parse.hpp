// Turns a source into a syntax tree.
#pragma once

#include "compiler/diagnostic.hpp"
#include "compiler/syntax/tree.hpp"

namespace holon::compiler::syntax {

// Always gives a tree. What could not be read is reported, and stands in the tree as invalid.
File parse(const Source& source, Diagnostics& diagnostics);

}  // namespace holon::compiler::syntax
