// Plays a scene in a window.
#pragma once

#include <holon.h>

#include <cstdint>
#include <functional>
#include <string>

namespace holon::player {

struct PlayOptions {
  std::string title = "Holon";
  uint32_t width = 0;  // The window's first size. 0 x 0 fits the canvas to the display.
  uint32_t height = 0;
  double start_time = 0;  // Seconds.
  bool paused = false;
  uint64_t frames = 0;  // Quits after drawing this many, unless it is 0.

  // Must be set. Hears of a fault in the scene, or of a window that cannot be opened; the latter names no file.
  std::function<void(const holon_error&)> report;
};

// Loops the scene until the user quits. Returns the exit code: 0, or 1 after one call to `report`.
int play(holon_scene* scene, const PlayOptions& options);

}  // namespace holon::player
