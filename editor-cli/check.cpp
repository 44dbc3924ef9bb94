#include <algorithm>

#include "editor-cli/commands.hpp"

namespace holon::cli {

int check(const Input& input, const host::Program& program, const host::SceneOptions& options) {
  const auto check_scene = [&](const host::SceneOptions& scene) {
    const auto report_failure = [&](const host::Failure& failure) { report(input, failure); };
    return host::run_reporting(input.path, report_failure, [&] {
      host::Scene(program, scene).evaluate(0);
      return 0;
    });
  };
  const std::vector<std::string> names = program.scene_names();
  if (!options.name.empty() || (names.empty() && !options.settings.empty())) return check_scene(options);

  int exit_code = 0;
  for (size_t index = 0; index < names.size(); index++) {
    const bool is_default = index + 1 == names.size();
    // Such a scene gets its values from the scenes that place it.
    if (!is_default && program.needs_settings(names[index])) continue;
    host::SceneOptions scene = options;
    scene.name = names[index];
    // As in every command, settings are for the last scene unless another is named.
    if (!is_default) scene.settings.clear();
    exit_code = std::max(exit_code, check_scene(scene));
  }
  return exit_code;
}

}  // namespace holon::cli
