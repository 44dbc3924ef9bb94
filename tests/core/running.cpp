#include "tests/core/running.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "compiler/compiler.hpp"

namespace holon::test {

Bytes compile(const std::string& source, bool optimise) {
  compiler::Compilation compilation = compiler::compile("test.holon", source, {.optimise = optimise});
  std::string messages;
  for (const compiler::Diagnostic& diagnostic : compilation.diagnostics) messages += render(diagnostic);
  if (compilation.holc.empty()) throw std::runtime_error(messages);
  return std::move(compilation.holc);
}

std::string read_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(HOLON_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

Running::Running(std::span<const uint8_t> holc, const holon_scene_def& def)
    : status(holon_program_load(holc.data(), holc.size(), &def.allocator, &program, &error)) {
  if (status == HOLON_OK) status = holon_scene_create(program, &def, &scene, &error);
}

Running::~Running() {
  holon_scene_destroy(scene);
  holon_program_destroy(program);
}

holon_status Running::set(size_t parameter, const std::vector<float>& values) {
  return holon_scene_set(scene, parameter, values.data(), values.size(), &error);
}

holon_status Running::evaluate(double time) {
  return status == HOLON_OK ? holon_scene_evaluate(scene, time, 0, 0, &error) : status;
}

std::vector<holon_stroke> Running::strokes() const {
  std::vector<holon_stroke> all;
  const holon_paths paths = holon_scene_paths(scene);
  for (const holon_run& run : std::span(paths.runs, paths.run_count)) {
    all.insert(all.end(), run.strokes, run.strokes + run.stroke_count);
  }
  return all;
}

std::vector<float> Running::coordinates() const {
  std::vector<float> all;
  for (const holon_stroke& stroke : strokes()) {
    for (const holon_vec3& point : std::span(stroke.points, stroke.point_count)) {
      all.insert(all.end(), {point.x, point.y, point.z});
    }
  }
  return all;
}

}  // namespace holon::test
