// The GL renderer in a window that needs no display.
#pragma once

#include <holon.h>

#include "player/renderer.hpp"
#include "player/window.hpp"
#include "tests/draw/picture.hpp"

namespace holon::test {

class GlScreen {
 public:
  GlScreen(player::GlApi api, uint32_t width, uint32_t height);

  // The view must be of the screen's size.
  Picture draw(const holon_ribbons& ribbons, const holon_view& view);

 private:
  player::Display display_;
  player::Window window_;
  player::Renderer renderer_;
};

}  // namespace holon::test
