#include "tests/draw/frame.hpp"

#include <stdexcept>

#include "compiler/compiler.hpp"
#include "player/host/files.hpp"
#include "tests/draw/reference.hpp"

namespace holon::test {
namespace {

std::string compile(const std::string& source) {
  const compiler::Compilation compilation = compiler::compile("test.holon", source);
  if (compilation.holc.empty()) throw std::invalid_argument(compilation.diagnostics.front().message);
  return {compilation.holc.begin(), compilation.holc.end()};
}

}  // namespace

Frame::Frame(const std::string& source, double time, host::Size size, const host::SceneOptions& options)
    : program_(compile(source)), scene_(program_, options) {
  scene_.evaluate(time, size);
}

Picture Frame::pixels() {
  Picture picture(view().width, view().height);
  scene_.pixels(picture.bytes(), picture.stride());
  return picture;
}

Picture Frame::reference() const { return reference_picture(holon_scene_paths(scene_.get()), view()); }

std::string flat_scene(const std::string& statements) {
  const std::string side = std::to_string(flat_side);
  return "scene Flat { canvas(size: (" + side + ", " + side + ")); camera(eye: (0, 0, 500), ortho: " + side + ")\n" +
         statements + "\n}";
}

std::string example_source(const std::string& name) {
  return host::read_file(std::filesystem::path(HOLON_SOURCE_DIR) / "examples" / (name + ".holon"));
}

}  // namespace holon::test
