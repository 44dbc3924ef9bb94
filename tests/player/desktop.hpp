// A private X server, and the player's window on it as a user sees and works it.
#pragma once

#include <sys/types.h>

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "tests/draw/picture.hpp"
#include "tests/support/process.hpp"

namespace holon::test {

// Runs Xvfb, and has DISPLAY name it for as long as this lives.
class Desktop {
 public:
  Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

 private:
  pid_t server_ = 0;
};

// Whatever waits here throws if it waits for long.
class PlayerWindow {
 public:
  // Runs the command on a desktop of its own and waits for its window.
  explicit PlayerWindow(const std::vector<std::string>& command);

  // Takes X key names.
  void press(const std::string& key) const;
  void resize(uint32_t width, uint32_t height) const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] Picture screenshot() const;

  Outcome wait_for_exit();

 private:
  // The desktop goes first, which ends a player that a failed test has left running.
  std::future<Outcome> outcome_;
  Desktop desktop_;
  std::string window_;
};

// Whether the condition comes true within a generous time.
bool eventually(const std::function<bool()>& condition);

}  // namespace holon::test
