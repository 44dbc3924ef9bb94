#include "compiler/check/modules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <map>

#include "compiler/syntax/parse.hpp"

namespace holon::compiler::checking {
namespace {

namespace fs = std::filesystem;

constexpr auto library_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "library_files.inc"
});

// The earlier definition that would hide `entity` from some use. A value and a callable can share a name.
const Entity* find_rival(const Entity& entity, const Module& module) {
  for (const Module::Names* names : {&module.values, &module.callables}) {
    const auto found = names->find(entity.name());
    if (found == names->end()) continue;
    const Entity* other = found->second.front();
    if (other->is_value() == entity.is_value() || (other->is_plainly_callable() && entity.is_plainly_callable())) {
      return other;
    }
  }
  return nullptr;
}

void declare(const Source& source, Module& module, Modules& modules, Diagnostics& diagnostics) {
  const syntax::File& file = modules.files.emplace_back(syntax::parse(source, diagnostics));
  module.has_errors = module.has_errors || file.has_errors;
  for (const syntax::Definition& definition : file.definitions) {
    Entity& entity = modules.entities.emplace_back();
    entity.syntax = &definition;
    entity.module = &module;
    entity.number = modules.entities.size() - 1;
    entity.has_errors = definition.has_errors;
    module.entities.push_back(&entity);

    const Entity* rival = source.is_library() ? nullptr : find_rival(entity, module);
    if (rival == nullptr) {
      (entity.is_value() ? module.values : module.callables)[entity.name()].push_back(&entity);
    } else if (!entity.is(syntax::Definition::Kind::invalid)) {
      const uint32_t line = source.position(rival->syntax->name.span.begin).line;
      diagnostics.error(definition.name.span, fmt::format("'{}' is defined twice", entity.name()),
                        fmt::format("the first is on line {}", line));
    }
  }
}

// Reads just enough of a file that is too large for the lexer to say so. Only a regular file has a size.
std::string read_source(const fs::path& path, std::error_code& error) {
  const uintmax_t size = fs::file_size(path, error);
  if (error) return {};
  std::string text(std::min<uintmax_t>(size, max_source_bytes + 1), '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    error.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  return text;
}

class Loader {
 public:
  Loader(Modules& modules, std::deque<Source>& sources, Diagnostics& diagnostics)
      : modules_(modules), sources_(sources), diagnostics_(diagnostics) {}

  // Works through a list, so that a long chain of imports takes no stack.
  void load(const fs::path& path, std::string text) {
    add(path, std::move(text));
    for (size_t i = 0; i < modules_.of_user.size(); ++i) {
      for (Entity* entity : modules_.of_user[i].entities) {
        if (entity->is(syntax::Definition::Kind::import)) entity->imported = import(*entity->syntax->value, paths_[i]);
      }
    }
  }

 private:
  // The same for every way to name a file.
  static fs::path identity(const fs::path& path) {
    std::error_code error;
    const fs::path canonical = fs::canonical(path, error);
    return error ? path : canonical;
  }

  const Module* add(const fs::path& path, std::string text) {
    const bool is_main = paths_.empty();
    const Source& source = sources_.emplace_back((is_main ? path : path.lexically_normal()).string(), std::move(text));
    Module& module = modules_.of_user.emplace_back();
    paths_.push_back(path);
    loaded_[identity(path)] = &module;
    declare(source, module, modules_, diagnostics_);
    return &module;
  }

  const Module* import(const syntax::Expr& name, const fs::path& importer) {
    const auto* string = name.as<syntax::String>();
    if (string == nullptr) {
      if (name.as<syntax::Invalid>() == nullptr) diagnostics_.error(name.span, "expected only a file's name in quotes");
      return nullptr;
    }
    const fs::path path = importer.parent_path() / string->text;
    if (const auto found = loaded_.find(identity(path)); found != loaded_.end()) return found->second;
    std::error_code error;
    std::string text = read_source(path, error);
    if (!error) return add(path, std::move(text));
    diagnostics_.error(name.span,
                       fmt::format("cannot read '{}': {}", path.lexically_normal().string(), error.message()),
                       path.has_extension() ? "" : "the name includes '.holon'");
    return nullptr;
  }

  Modules& modules_;
  std::deque<Source>& sources_;
  Diagnostics& diagnostics_;
  std::deque<fs::path> paths_;  // One for each of the user's modules.
  std::map<fs::path, const Module*> loaded_;
};

}  // namespace

const syntax::Attribute* Entity::attribute(std::string_view name) const {
  for (const syntax::Attribute& attribute : syntax->attributes) {
    if (attribute.name.text == name) return &attribute;
  }
  return nullptr;
}

bool Entity::is_value() const {
  return is(syntax::Definition::Kind::constant) || is(syntax::Definition::Kind::import) || has("value");
}

bool Entity::is_plainly_callable() const {
  return !is_value() || (is(syntax::Definition::Kind::constant) && syntax->value->as<syntax::Lambda>() != nullptr);
}

void load_library(Modules& modules, std::deque<Source>& sources, Diagnostics& diagnostics) {
  for (const auto& [name, text] : library_files) {
    declare(sources.emplace_back(std::string(name), std::string(text), true), modules.library, modules, diagnostics);
  }
}

void load_program(const fs::path& path, std::string text, Modules& modules, std::deque<Source>& sources,
                  Diagnostics& diagnostics) {
  Loader(modules, sources, diagnostics).load(path, std::move(text));
}

}  // namespace holon::compiler::checking
