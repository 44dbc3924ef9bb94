#include "player/host/scene.hpp"

#include <algorithm>
#include <utility>

#include "player/host/failure.hpp"
#include "player/host/values.hpp"

namespace holon::host {
namespace {

// The index of `wanted` among the `names` that `owner` has of that `kind`.
size_t find_name(const std::string& wanted, const std::vector<std::string>& names, const std::string& owner,
                 const std::string& kind) {
  const auto found = std::ranges::find(names, wanted);
  if (found != names.end()) return found - names.begin();
  std::string choices;
  for (const std::string& name : names) choices += (choices.empty() ? "" : ", ") + name;
  Failure failure(owner + " has no " + kind + " '" + wanted + "'; it has " + (names.empty() ? "none" : choices));
  failure.notes = suggestion_note(wanted, names);
  throw Failure(std::move(failure));
}

std::vector<std::string> parameter_names(const holon_scene* scene) {
  std::vector<std::string> names(holon_scene_parameter_count(scene));
  for (size_t index = 0; index < names.size(); index++) names[index] = holon_scene_parameter(scene, index).name;
  return names;
}

std::vector<size_t> required_parameters(const holon_scene* scene) {
  std::vector<size_t> required;
  for (size_t index = 0; index < holon_scene_parameter_count(scene); index++) {
    if (holon_scene_parameter(scene, index).is_required != 0) required.push_back(index);
  }
  return required;
}

ScenePointer create_scene(const holon_program* program, const holon_scene_def& def) {
  holon_scene* scene = nullptr;
  holon_error error{};
  require(holon_scene_create(program, &def, &scene, &error), error);
  return {scene, holon_scene_destroy};
}

}  // namespace

Program::Program(std::string_view holc) {
  holon_program* program = nullptr;
  holon_error error{};
  require(holon_program_load(holc.data(), holc.size(), nullptr, &program, &error), error);
  program_.reset(program);
}

bool Program::needs_settings(const std::string& scene_name) const {
  holon_scene_def def = holon_default_scene_def();
  def.name = scene_name.c_str();
  const ScenePointer scene = create_scene(get(), def);
  return !required_parameters(scene.get()).empty();
}

std::vector<std::string> Program::scene_names() const {
  std::vector<std::string> names(holon_program_scene_count(get()));
  for (size_t index = 0; index < names.size(); index++) names[index] = holon_program_scene_name(get(), index);
  return names;
}

void Program::require_a_scene() const {
  if (holon_program_scene_count(get()) > 0) return;
  throw Failure("the file has no scene; add one, such as 'scene Main { circle(1) }'");
}

Scene::Scene(const Program& program, const SceneOptions& options) : pool_(options.threads) {
  program.require_a_scene();
  const std::vector<std::string> names = program.scene_names();
  const size_t chosen = options.name.empty() ? names.size() - 1 : find_name(options.name, names, "the file", "scene");

  holon_scene_def def = holon_default_scene_def();
  def.name = names[chosen].c_str();
  def.walker = options.walker;
  def.limits = options.limits;
  def.parallel_for = pool_.parallel_for();

  scene_ = create_scene(program.get(), def);
  for (const Setting& setting : options.settings) set(setting);
  for (const size_t index : required_parameters(get())) require_setting(index, options.settings);
}

void Scene::require_setting(size_t index, const std::vector<Setting>& settings) const {
  const holon_parameter parameter = holon_scene_parameter(get(), index);
  const std::string name = parameter.name;
  if (std::ranges::find(settings, name, &Setting::name) != settings.end()) return;
  Failure failure("the parameter '" + name + "' of scene " + holon_scene_name(get()) + " has no default");
  failure.notes = parameter.type == HOLON_TYPE_OTHER
                      ? "  give it one, as --set cannot give its type\n"
                      : "  give it one, or add --set " + name + "=VALUE with " +
                            describe_type(parameter.type, parameter.is_array != 0) + "\n";
  throw Failure(std::move(failure));
}

void Scene::set(const Setting& setting) {
  const size_t index = find_name(setting.name, parameter_names(get()), holon_scene_name(get()), "parameter");
  const holon_parameter parameter = holon_scene_parameter(get(), index);
  if (parameter.type == HOLON_TYPE_OTHER) throw Failure("'" + setting.name + "' has a type that --set cannot give");

  holon_error error{};
  if (parameter.type == HOLON_TYPE_STRING) {
    const std::string text = parse_string(setting.value);
    require(holon_scene_set_string(get(), index, text.data(), text.size(), &error), error);
    return;
  }
  const bool is_array = parameter.is_array != 0;
  const auto numbers = parse_value(setting.value, parameter.type, is_array);
  if (!numbers) {
    throw Failure("cannot set '" + setting.name + "' to '" + setting.value + "': it takes " +
                  describe_type(parameter.type, is_array));
  }
  require(holon_scene_set(scene_.get(), index, numbers->data(), numbers->size(), &error), error);
}

holon_canvas Scene::canvas() const {
  holon_canvas canvas{};
  holon_error error{};
  require(holon_scene_canvas(get(), &canvas, &error), error);
  return canvas;
}

void Scene::evaluate(double time, Size size) {
  holon_error error{};
  require(holon_scene_evaluate(scene_.get(), time, size.width, size.height, &error), error);
}

holon_ribbons Scene::ribbons() {
  holon_ribbons ribbons{};
  holon_error error{};
  require(holon_scene_ribbons(scene_.get(), &ribbons, &error), error);
  return ribbons;
}

void Scene::pixels(uint8_t* rgba, size_t stride) {
  holon_error error{};
  require(holon_scene_pixels(scene_.get(), rgba, stride, &error), error);
}

}  // namespace holon::host
