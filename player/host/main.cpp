// holon-player: plays compiled scenes, and has no compiler.
#include "player/host/arguments.hpp"
#include "player/host/files.hpp"

int main(int argc, char** argv) {
  using namespace holon::host;

  std::string file;
  SceneOptions scene;
  WindowOptions window;

  CLI::App app("Plays a compiled Holon scene in a window.", "holon-player");
  set_up_help(app);
  app.add_option("FILE", file, "A .holc file, made by 'holon build'")->required()->type_name("");
  add_window_options(app, window);
  add_scene_options(app, scene);
  if (const std::optional<int> exit_code = parse_arguments(app, argc, argv)) return *exit_code;

  return run_reporting(file, print, [&] {
    if (extension_of(file) == ".holon") {
      throw Failure("holon-player plays only .holc files; use 'holon play', or compile it with 'holon build'");
    }
    play_in_window(Program(read_file(file)), scene, window);
    return 0;
  });
}
