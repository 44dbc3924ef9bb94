#include "compiler/check/check.hpp"

#include "compiler/check/definitions.hpp"
#include "compiler/check/dependencies.hpp"
#include "compiler/check/functions.hpp"

namespace holon::compiler {
namespace {

using checking::Checker;
using checking::Entity;
using Declared = syntax::Definition::Kind;

// Checks `entities`, and whatever they use.
void check_all(const std::vector<Entity*>& entities, Checker& checker) {
  const auto check_bodies = [&checker] {
    // The list grows as the bodies use more.
    for (size_t i = 0; i < checker.unchecked_bodies.size(); ++i) check_body(*checker.unchecked_bodies[i], checker);
    checker.unchecked_bodies.clear();
  };
  for (Entity* entity : entities) {
    if (entity->is(Declared::constant)) {
      check_body(*entity, checker);
    } else if (!entity->is(Declared::import) && !entity->is(Declared::invalid)) {
      check_signature(*entity, checker);
    }
  }
  check_bodies();
  for (const Entity* entity : entities) {
    if (entity->open) check_unused(*entity->open, checker);
  }
  check_bodies();
  check_dependencies(checker);
}

}  // namespace

typed::Program check(const std::filesystem::path& path, std::string text, Diagnostics& diagnostics) {
  typed::Program program;
  Checker checker{program, diagnostics};
  load_program(path, std::move(text), checker.modules, program.sources, diagnostics);
  std::vector<Entity*> roots;
  roots.reserve(checker.modules.entities.size());
  for (Entity& entity : checker.modules.entities) roots.push_back(&entity);
  load_library(checker.modules, program.sources, diagnostics);
  Entity* canvas = checker.modules.library.names.at("canvas").front();
  Entity* camera = checker.modules.library.names.at("camera").front();
  roots.insert(roots.end(), {canvas, camera});
  check_all(roots, checker);
  program.default_canvas = canvas->checked;
  program.default_camera = camera->checked;
  for (const Entity* entity : checker.modules.of_user.front().entities) {
    if (entity->is(Declared::scene)) program.scenes.push_back(entity->checked);
  }
  return program;
}

typed::Program check_library(Diagnostics& diagnostics) {
  typed::Program program;
  Checker checker{program, diagnostics};
  load_library(checker.modules, program.sources, diagnostics);
  check_all(checker.modules.library.entities, checker);
  return program;
}

}  // namespace holon::compiler
