// Fills in the forms of grammar.hpp, keeping track of what is visible and allowed at each hole.
#include "tests/property/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <random>
#include <sstream>

#include "tests/property/grammar.hpp"

namespace holon::property {
namespace {

constexpr int scene_budget = 6000;
constexpr int expression_depth = 3;
constexpr int names_observed = 4;

// Both sides of each vector width, and of the walker's batch.
constexpr int counts[] = {0, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 17, 33, 64, 130, 257, 511, 512, 513, 1100};
constexpr int crowds[] = {3, 9, 20, 40, 70, 257, 512, 513, largest_crowd};

struct Name {
  std::string text;
  std::string type;
  int owner;  // The `Context::body` that may assign it, or 0.
  const Name* previous;
};

struct Context {
  const Name* names = nullptr;
  int budget = 1;   // How many times a statement here may still be repeated.
  int depth = 0;    // Levels of expression left.
  int nesting = 0;  // Levels of block left.
  int body = 1;     // Changes at a poly, a lambda or a block handed to a holon, which cannot assign outer vars.
  bool is_live = false;
  bool is_drawing = false;
  bool is_looping = false;
  bool may_return = false;
  std::string_view result;  // The symbol of what `return` gives.
};

// The state of one form while it is filled in.
struct Filling {
  Context here;
  Context inner;  // For the next block or lambda.
  std::vector<Context> outer;
  std::string it;
};

using Text = std::optional<std::string>;

Text nothing_if(bool allowed) { return allowed ? Text("") : std::nullopt; }

std::string replace_all(std::string text, std::string_view old, std::string_view replacement) {
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at)) {
    text.replace(at, old.size(), replacement);
  }
  return text;
}

std::string indent(const std::string& source) {
  std::istringstream lines(source);
  std::string result;
  ptrdiff_t level = 0;
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find_first_not_of(' '));
    result.append(2 * (line.starts_with('}') ? level - 1 : level), ' ').append(line).push_back('\n');
    level += std::ranges::count(line, '{') - std::ranges::count(line, '}');
  }
  return result;
}

class Generator {
 public:
  explicit Generator(uint32_t seed) : dice_(seed), may_fault_(one_in(6)) { rules_.merge(statement_rules()); }

  std::string program() {
    std::string source = prelude();
    Context top{.budget = 300, .depth = 2};
    for (int round = 0; round < 2; round++) {
      source += define(pick(functions()), top);
      source += choose(constants(), top).value() + "\n";
    }
    // Constants come first, so that none calls a function that needs the clock or an instance.
    top.is_live = true;
    for (int count = below(3); count > 0; count--) source += define(pick(functions()), top);
    for (int count = 1 + below(3); count > 0; count--) source += define(pick(holons()), top);
    Context root = body_context(top, "placement", scene_budget);
    root.names = &names_.emplace_back(Name{"amount", "int", 0, root.names});
    root.nesting = 3;
    root.may_return = false;
    return indent(source + fill({scene()}, root).value());
  }

 private:
  // The standard's distributions differ between libraries, but its engines do not.
  int below(size_t limit) { return static_cast<int>(dice_() % limit); }
  bool one_in(size_t times) { return below(times) == 0; }

  template <class Choices>
  std::ranges::range_value_t<Choices> pick(const Choices& choices) {
    return choices[below(std::size(choices))];
  }

  static Context body_context(Context context, std::string_view symbol, int budget) {
    context.budget = budget;
    context.nesting = 2;
    context.is_drawing = symbol == "placement";
    context.may_return = true;
    context.result = context.is_drawing ? "" : symbol;
    return context;
  }

  std::string define(const Definition& definition, const Context& top) {
    const std::string name = fmt::format("{}{}", definition.symbol == "placement" ? "Part" : "work", ++serial_);
    const int budget = definition.runs > 1 ? pick(std::array{1, 1, 6}) : pick(std::array{1, 3, 8, 20});
    Context context = body_context(top, definition.symbol, budget);
    const std::string text = fill({replace_all(definition.text, "$self", name)}, context).value();
    const Form use{replace_all(definition.use, "$self", name), 8, budget * definition.runs};
    Rule& rule = rules_.at(definition.symbol);
    (definition.symbol == "placement" ? rule.leaves : rule.branches).push_back(use);
    return text + "\n";
  }

  // Tries the forms in a random order, the weightier ones sooner.
  Text choose(const std::vector<Form>& forms, Context& context) {
    std::vector<const Form*> tickets;
    for (const Form& form : forms) tickets.insert(tickets.end(), form.weight, &form);
    while (!tickets.empty()) {
      const Form* form = pick(tickets);
      if (Text text = fill(*form, context)) return text;
      std::erase(tickets, form);
    }
    return {};
  }

  Text expand(const std::string& symbol, Context& context) {
    const Rule& rule = rules_.at(symbol);
    const bool may_branch = symbol == "statement" ? context.nesting > 0 && one_in(2) : context.depth > 0 && !one_in(4);
    Context child = context;
    if (!rule.branches.empty()) child.depth--;
    Text text = may_branch ? choose(rule.branches, child) : std::nullopt;
    if (!text) text = choose(rule.leaves, child);
    if (symbol == "statement" || symbol == "binding") context.names = child.names;
    return text;
  }

  // On success, `context` gains the names that the form has declared outside any braces.
  Text fill(const Form& form, Context& context) {
    if (form.cost > context.budget) return {};
    Filling filling{context, context};
    filling.inner.budget /= form.cost;
    std::string result;
    const std::string& text = form.text;
    for (size_t at = 0; at < text.size();) {
      const size_t word = text.find_first_not_of("$@&", at);
      if (word == at) {
        follow(std::string_view(text).substr(at), filling);
        result += text[at++];
        continue;
      }
      const size_t end = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz23", word), text.size());
      const Text hole = fill_hole(text.substr(at, word - at), text.substr(word, end - word), filling);
      if (!hole) return {};
      result += *hole;
      at = hole->empty() && text[end] == ' ' ? end + 1 : end;
    }
    context.names = filling.inner.names;
    return result;
  }

  // Opens and closes scopes as the form's own text does.
  void follow(std::string_view text, Filling& filling) {
    auto& [here, inner, outer, it] = filling;
    if (text.starts_with('{')) {
      outer.push_back(here);
      here = inner;
    } else if (text.starts_with('}')) {
      here = inner = outer.back();
      outer.pop_back();
    } else if (text.starts_with("=>")) {
      here = sealed(inner);
      here.budget = 1;  // A closure can be called from anywhere.
    } else if (text.starts_with('\n') || text.starts_with(';')) {
      here.names = inner.names;
    }
  }

  Context sealed(Context context) {
    context.body = ++serial_;
    context.is_looping = false;
    context.may_return = false;
    return context;
  }

  Text fill_hole(const std::string& mark, const std::string& word, Filling& filling) {
    if (mark == "$") return fill_symbol(word, filling);
    const bool is_var = mark.size() == 2;
    if (mark.front() == '@') {
      filling.it = fmt::format("{}_{}", word, ++serial_);
      filling.inner.names =
          &names_.emplace_back(Name{filling.it, word, is_var ? filling.here.body : 0, filling.inner.names});
      return filling.it;
    }
    std::vector<const Name*> visible;
    for (const Name* name = filling.here.names; name != nullptr; name = name->previous) {
      if (name->type == word && (!is_var || name->owner == filling.here.body)) visible.push_back(name);
    }
    if (visible.empty()) return {};
    // The nearest names are the ones that differ most between instances.
    const int first = below(visible.size());
    filling.it = visible[std::min(first, below(visible.size()))]->text;
    return filling.it;
  }

  Text fill_symbol(const std::string& symbol, Filling& filling) {
    auto& [here, inner, outer, it] = filling;
    if (symbol == "it") return it;
    if (symbol == "live") return nothing_if(here.is_live);
    if (symbol == "drawing") return nothing_if(here.is_drawing);
    if (symbol == "looping") return nothing_if(here.is_looping);
    if (symbol == "returning") return nothing_if(here.may_return);
    if (symbol == "faulty") return nothing_if(may_fault_);
    if (symbol == "result") return here.result.empty() ? "" : expand(std::string(here.result), here);
    if (symbol == "count") return count(filling);
    if (symbol == "crowd") return crowd(inner);
    if (symbol == "block") return block(filling);
    if (symbol == "loop" || symbol == "sealed") {
      inner = symbol == "sealed" ? sealed(inner) : inner;
      inner.is_looping = symbol == "loop";
      return "";
    }
    Text text = expand(symbol, here);
    if (symbol == "binding") inner.names = here.names;
    return text;
  }

  // A count that the budget allows. It may differ by instance, and be fractional or negative.
  Text count(Filling& filling) {
    const int most = counts[below(std::ranges::upper_bound(counts, filling.inner.budget) - std::begin(counts))];
    filling.inner.budget /= std::max(most, 1);
    const auto forms =
        std::array{"{0}", "{0}", "&int % ({0} + 1)", "pick($float, {0} + 1)", "{0} * $share", "{0} * cos($float)"};
    Context context = filling.here;
    return fill({fmt::format(fmt::runtime(pick(forms)), most)}, context);
  }

  Text crowd(Context& inner) {
    const int most = pick(crowds);
    inner.budget /= most;
    return most == largest_crowd ? "amount" : std::to_string(most);
  }

  Text block(Filling& filling) {
    Context context = filling.here;
    context.nesting--;
    std::string text;
    for (int statements = 1 + below(4); statements > 0; statements--) {
      context.depth = 1 + below(expression_depth);
      text += expand("statement", context).value() + "\n";
    }
    if (!one_in(5)) text += observe(context);
    filling.here.names = filling.inner.names = context.names;
    return text;
  }

  // A statement that lets the nearest names reach the picture.
  std::string observe(const Context& context) const {
    std::string sum = "0";
    const Name* name = context.names;
    for (int count = 0; count < names_observed && name != nullptr; count++, name = name->previous) {
      const auto digest = digests_.find(name->type);
      if (digest != digests_.end()) sum.append(" + ").append(replace_all(digest->second, "$it", name->text));
    }
    if (context.is_drawing) return fmt::format("line((0, 0), (1, sin({})))\n", sum);
    return fmt::format("tally = sin(tally + {})\n", sum);
  }

  std::mt19937 dice_;
  bool may_fault_;
  Grammar rules_ = expression_rules();
  std::map<std::string, std::string> digests_ = digests();
  std::deque<Name> names_;
  int serial_ = 1;
};

}  // namespace

std::string random_program(uint32_t seed) { return Generator(seed).program(); }

}  // namespace holon::property
