// The forms from which random programs are made.
//
// A form is Holon source with these holes:
//   $symbol   a form of that symbol, or one of the generator's directives
//   @type     a new name of that type; it can be used after the next `{`, `=>`, `;` or line end
//   @@type    the same, for a `var` that later statements may assign
//   &type     a visible name of that type
//   &&type    a `var` of that type that may be assigned here
//   $it       the name that this form made or chose last
// A lambda's scope runs to the end of its form.
// A form that cannot be filled in where it stands is dropped, and another is tried.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace holon::property {

struct Form {
  std::string text;
  int weight = 1;
  int cost = 1;  // How many times it may run its body. It needs that much of the budget.
};

struct Rule {
  std::vector<Form> leaves;  // These never lead back to their own symbol.
  std::vector<Form> branches;
};

// A top-level definition, and how later code uses it. `$self` is its name.
struct Definition {
  std::string text;
  std::string symbol;
  std::string use;
  int runs = 1;  // How many times one use may run its body.
};

using Grammar = std::map<std::string, Rule>;

Grammar expression_rules();
Grammar statement_rules();

// For each type, a float that shows the value of `$it`. Without these, most values would never reach a stroke.
std::map<std::string, std::string> digests();

// What the forms rely on, at the top of every program.
std::string prelude();

std::vector<Form> constants();
std::vector<Definition> functions();
std::vector<Definition> holons();

// Its parameters are an int of up to `largest_crowd`, a float, and an array of 1 to 6 floats.
std::string scene();
constexpr int largest_crowd = 1300;

}  // namespace holon::property
