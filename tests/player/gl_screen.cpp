#include "tests/player/gl_screen.hpp"

#include <cstdlib>

namespace holon::test {
namespace {

player::Display offscreen_display() {
  setenv("SDL_VIDEODRIVER", "offscreen", 1);
  return {};
}

}  // namespace

GlScreen::GlScreen(player::GlApi api, uint32_t width, uint32_t height)
    : display_(offscreen_display()),
      window_("", {static_cast<int>(width), static_cast<int>(height)}, {api}),
      renderer_(api) {}

Picture GlScreen::draw(const holon_ribbons& ribbons, const holon_view& view) {
  renderer_.draw(ribbons, view);
  Picture picture(view.width, view.height);
  for (uint32_t y = 0; y < view.height; ++y) {
    renderer_.gl().ReadPixels(0, static_cast<GLint>(view.height - 1 - y), static_cast<GLsizei>(view.width), 1, GL_RGBA,
                              GL_UNSIGNED_BYTE, picture.at(0, y).data());
  }
  return picture;
}

}  // namespace holon::test
