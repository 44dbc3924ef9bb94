// The runtime's programs and scenes, opened as a command line asks. Everything here throws a Failure when it fails.
#pragma once

#include <holon.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "player/host/thread_pool.hpp"

namespace holon::host {

using ScenePointer = std::unique_ptr<holon_scene, decltype(&holon_scene_destroy)>;

class Program {
 public:
  explicit Program(std::string_view holc);

  [[nodiscard]] const holon_program* get() const { return program_.get(); }
  [[nodiscard]] std::vector<std::string> scene_names() const;
  void require_a_scene() const;
  // Whether that scene has a parameter with no default.
  [[nodiscard]] bool needs_settings(const std::string& scene_name) const;

 private:
  std::unique_ptr<holon_program, decltype(&holon_program_destroy)> program_{nullptr, holon_program_destroy};
};

// One `--set NAME=VALUE`.
struct Setting {
  std::string name;
  std::string value;
};

struct SceneOptions {
  std::string name;  // Empty for the last scene.
  std::vector<Setting> settings;
  uint32_t threads = available_cores();
  holon_walker walker = HOLON_WALKER_WIDE;
  holon_limits limits = holon_default_scene_def().limits;
};

// In pixels. 0 x 0 stands for the canvas size.
struct Size {
  uint32_t width = 0;
  uint32_t height = 0;
};

class Scene {
 public:
  // `program` must outlive the scene.
  Scene(const Program& program, const SceneOptions& options);

  [[nodiscard]] holon_scene* get() const { return scene_.get(); }
  [[nodiscard]] holon_canvas canvas() const;
  void evaluate(double time, Size size = {});

  // These work on the frame that was evaluated last.
  holon_ribbons ribbons();
  void pixels(uint8_t* rgba, size_t stride);

 private:
  void set(const Setting& setting);
  void require_setting(size_t index, const std::vector<Setting>& settings) const;

  ThreadPool pool_;
  ScenePointer scene_{nullptr, holon_scene_destroy};
};

// Calls visit(stroke) for each stroke of the scene's frame, in draw order.
template <class Visit>
void for_each_stroke(const holon_scene* scene, Visit visit) {
  const holon_paths paths = holon_scene_paths(scene);
  for (const holon_run& run : std::span(paths.runs, paths.run_count)) {
    for (const holon_stroke& stroke : std::span(run.strokes, run.stroke_count)) visit(stroke);
  }
}

}  // namespace holon::host
